/**
 * With a hook in the vault's settings and one in the user's, an agent sends each event to both. Neither can know that
 * the other will run, so the first to claim an event answers it.
 */
import { shortHash } from '../../core/text/hash.ts';
import { codeOf, ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { CLAIMS_FOLDER, userFolder } from './user-record.mts';

/** The two hooks of one event start together, and each has ten seconds. */
const CLAIM_MILLISECONDS = 10_000;

const claimsFolder = (): string => `${userFolder()}/${CLAIMS_FOLDER}`;

function isExpired(claim: string): boolean {
  return Date.now() - fs.statSync(claim).mtimeMs > CLAIM_MILLISECONDS;
}

/** False if the other hook has claimed this event. In any doubt it is true: twice does less harm than never. */
export function claimEvent(event: string, hook: 'user' | 'vault'): boolean {
  const claim = `${claimsFolder()}/${shortHash(event)}`;
  try {
    fs.mkdirSync(claimsFolder(), { recursive: true });
    fs.writeFileSync(claim, hook, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') return true;
  }
  // A claim of our own is from an equal event, which the other hook was not sent.
  const isTaken = ifPossible(() => fs.readFileSync(claim, 'utf8') !== hook && !isExpired(claim)) === true;
  ifPossible(() => (isTaken ? fs.unlinkSync(claim) : fs.writeFileSync(claim, hook)));
  return !isTaken;
}

/** Where only one of the hooks runs, nobody takes its claims away. */
export function removeExpiredClaims(): void {
  for (const name of ifPossible(() => fs.readdirSync(claimsFolder())) ?? []) {
    const claim = `${claimsFolder()}/${name}`;
    ifPossible(() => isExpired(claim) && fs.unlinkSync(claim));
  }
}
