import type { Action } from '../../guards/action.ts';
import { checkAction } from '../../guards/check.ts';
import { guardMessages } from '../../guards/message.ts';
import type { Problem } from '../../refusal.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Answer, HookContract } from './contract.ts';

/** What an event comes to. The problems have yet to be put into words for the user. */
export type Outcome = Omit<Answer, 'notice'> & { problems: Problem[] };

/** A block holds nothing but its reason, which the model reads. */
export async function answerAction(
  vault: VaultAccess,
  { reasonCap }: HookContract,
  action: Action,
): Promise<Outcome> {
  const { blocks, warnings, problems } = await checkAction(vault, action);
  return blocks.length > 0
    ? { block: guardMessages('Blocked by', blocks, reasonCap), problems: [] }
    : { context: guardMessages('Warning from', warnings, reasonCap), problems };
}
