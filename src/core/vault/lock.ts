import { folderOf, joinPath, nameOf } from '../files/paths.ts';
import { Refusal } from '../refusal.ts';
import type { Files, VaultAccess } from './access.ts';
import { RECOVERY_COPY } from './unfinished-write.ts';

const LOCK_FOLDER = '.mistake-ledger/locks';
const DEAD_AFTER_MS = 5_000;
const RENEW_AFTER_MS = 1_000;
const GIVE_UP_AFTER_MS = 30_000;
/** A sleep cannot be cancelled, so the renewal loop takes short ones and ends soon after the work. */
const TICK_MS = 20;
const FAILURES_IN_A_ROW = 10;

/** For each other writer's claim: the time written in it, and when we first saw that time there. */
type SeenClaims = Map<string, { stamp: string; since: number }>;

/** Awaited just before each write. It refuses if the lock was lost, and waits for whoever has locked the file's folder. */
type Confirm = (file?: string) => Promise<void>;

/** No claim can be written where the lock is kept, as in an agent's sandbox that ends at a workflow's folder. */
export class LockUnwritable extends Refusal {}

/**
 * Runs `work` while no other writer, in this process or another, holds the vault's lock. The lock is not re-entrant.
 *
 * A claim is a uniquely named file that holds the time of its last renewal, by the real clock. Whoever
 * writes one and then finds it alone in the folder has the lock, so no exclusive create is needed.
 */
export async function withLock<T>(vault: VaultAccess, work: (confirm: Confirm) => Promise<T>): Promise<T> {
  const { files } = vault;
  const claim = newClaim(LOCK_FOLDER);
  const seen: SeenClaims = new Map();
  try {
    await waitFor(vault, LOCK_FOLDER, () => tryClaim(files, claim, seen));
    return await hold(vault, claim, async (confirm) => {
      // The work is planned from what the files hold, so they are first brought up to date.
      await files.mend?.();
      await files.saveTyping?.();
      return work(async (file) => {
        const beside = lockFolderBeside(file ?? '');
        if (beside !== LOCK_FOLDER) await waitFor(vault, beside, () => isFree(files, beside, seen));
        await confirm();
      });
    });
  } finally {
    await release(files, claim);
  }
}

/**
 * For a writer that cannot claim the vault's lock: runs `write` with a claim in the file's own folder. This writer
 * claims and then looks at the vault's lock, whose holder claimed and then looks here, so one always sees the other.
 */
export async function withFolderLock(
  vault: VaultAccess,
  file: string,
  write: () => Promise<void>,
): Promise<void> {
  const { files } = vault;
  const claim = newClaim(lockFolderBeside(file));
  const seen: SeenClaims = new Map();
  const isOurTurn = async (): Promise<boolean> => {
    if (!(await tryClaim(files, claim, seen))) return false;
    if (await isFree(files, LOCK_FOLDER, seen)) return true;
    await files.remove(claim);
    return false;
  };
  try {
    await waitFor(vault, folderOf(claim), isOurTurn);
    if ((await files.list(folderOf(RECOVERY_COPY))).files.includes(RECOVERY_COPY)) {
      throw new Refusal(
        `An earlier write was cut short, and mending it needs the vault's own folder, which cannot be written from here. Make any change from there, then try again.`,
      );
    }
    await hold(vault, claim, write);
  } finally {
    await release(files, claim);
  }
}

function lockFolderBeside(file: string): string {
  return joinPath(folderOf(file), LOCK_FOLDER);
}

function newClaim(lockFolder: string): string {
  return `${lockFolder}/${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

async function waitFor(
  { sleep }: VaultAccess,
  lockFolder: string,
  attempt: () => Promise<boolean>,
): Promise<void> {
  const started = Date.now();
  let failures = 0;
  for (let turn = 1; Date.now() - started < GIVE_UP_AFTER_MS; turn++) {
    try {
      if (await attempt()) return;
      failures = 0;
    } catch (error) {
      // A writer that leaves removes the empty folder, perhaps between two of our steps.
      if (++failures === FAILURES_IN_A_ROW)
        throw error instanceof Refusal ? new LockUnwritable(error.message) : error;
    }
    await sleep(Math.random() * Math.min(turn * 10, 100));
  }
  throw new Refusal(
    `Another writer has held the lock in ${lockFolder} for ${GIVE_UP_AFTER_MS / 1000} seconds, so nothing was written. Try again when it has finished.`,
  );
}

/**
 * A claim's name starts with the time at which its writer began to wait. We withdraw our claim only for an earlier
 * one, so that quick writers cannot keep a slow one, such as the plugin on a phone, waiting for ever.
 */
async function tryClaim(files: Files, claim: string, seen: SeenClaims): Promise<boolean> {
  const present = await claims(files, folderOf(claim));
  for (const rival of present.sort()) {
    if (rival === claim) continue;
    if (!(await isAlive(files, rival, seen))) await files.remove(rival);
    else if (rival < claim) {
      if (present.includes(claim)) await files.remove(claim);
      return false;
    }
  }
  await files.write(claim, String(Date.now()));
  return (await claims(files, folderOf(claim))).join() === claim;
}

async function isFree(files: Files, lockFolder: string, seen: SeenClaims): Promise<boolean> {
  for (const rival of await claims(files, lockFolder)) if (await isAlive(files, rival, seen)) return false;
  return true;
}

/** A dot file, such as the `.DS_Store` that Finder leaves, is nobody's claim. */
async function claims(files: Files, lockFolder: string): Promise<string[]> {
  return (await files.list(lockFolder)).files.filter((path) => !nameOf(path).startsWith('.'));
}

/** A claim that is unreadable, half written or dated in the future is timed from when we first saw it. */
async function isAlive(files: Files, rival: string, seen: SeenClaims): Promise<boolean> {
  const stamp = (await files.read(rival).catch(() => null)) ?? '';
  const earlier = seen.get(rival);
  const since = earlier?.stamp === stamp ? earlier.since : Date.now();
  seen.set(rival, { stamp, since });
  const renewed = /^\d{13}$/.test(stamp) ? Math.min(Number(stamp), since) : since;
  return Date.now() - renewed < DEAD_AFTER_MS;
}

async function hold<T>(
  { files, sleep }: VaultAccess,
  claim: string,
  work: (confirm: () => Promise<void>) => Promise<T>,
): Promise<T> {
  let working = true;
  let renewed = Date.now();
  let checks = Promise.resolve();

  const check = async (): Promise<void> => {
    if ((await files.read(claim)) === null) {
      throw new Refusal(
        'This change stalled, and another writer took over the lock. Run it again to finish it.',
      );
    }
    if (Date.now() - renewed < RENEW_AFTER_MS) return;
    renewed = Date.now();
    await files.write(claim, String(renewed));
  };
  // Checks run one after another, and once one has failed so do all that follow.
  const confirm = (): Promise<void> => (checks = checks.then(check));
  const keepAlive = async (): Promise<void> => {
    while (working) {
      if (Date.now() - renewed >= RENEW_AFTER_MS) await confirm();
      await sleep(TICK_MS);
    }
  };

  // A failed renewal reaches `work` through its next `confirm`.
  keepAlive().catch(() => undefined);
  try {
    return await work(confirm);
  } finally {
    working = false;
    // A renewal that landed after the release would bring the claim back.
    await Promise.allSettled([checks]);
  }
}

/** A claim that cannot be removed expires by itself, and must not make a finished write look failed. */
async function release(files: Files, claim: string): Promise<void> {
  await Promise.allSettled([files.remove(claim)]);
  await files.removeIfEmpty?.(folderOf(claim));
  await files.removeIfEmpty?.(folderOf(folderOf(claim)));
}
