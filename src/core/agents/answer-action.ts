/** What a hook answers before an action: the guards' verdict, and the lessons of a workflow that the agent enters. */
import type { Action } from '../guards/action.ts';
import { checkIndexed, type GuardReader } from '../guards/indexed.ts';
import { guardMessages, idsCitedIn } from '../guards/message.ts';
import type { CardReader } from '../recall/cards.ts';
import type { VaultAccess } from '../vault/access.ts';
import { tellOnce, type Notebook } from './conversation.ts';
import { sizeFor, type AnswerWithProblems, type HookProtocol } from './definition/protocol.ts';
import type { deliver, Delivery, Listener } from './deliver.ts';
import { cardsReaching, foldersToBrief } from './news.ts';

/** What takes the lesson reader. Most actions need none of it, so it is asked for only when one does. */
export type LoadReader = () => Promise<GuardReader & { readCards: CardReader; deliver: typeof deliver }>;

/**
 * A block holds only its reason, which the model reads. An agent takes many actions, so file problems are repeated
 * with each only if one of them may hide a guard. The others are reported with a briefing.
 */
export async function answerGuards(
  vault: VaultAccess,
  reader: LoadReader,
  { reasonCap, isDeafAtActions }: HookProtocol,
  action: Action,
): Promise<AnswerWithProblems> {
  if (action.command === null && action.writes.length === 0) return { problems: [] };
  const { blocks, warnings, problems, mayMissGuards } = await checkIndexed(vault, reader, action);
  if (blocks.length > 0) {
    const block = guardMessages('Blocked by', blocks, reasonCap);
    return {
      block,
      problems: [],
      usage: { blocked: blocks.map(({ id }) => id), cited: idsCitedIn(block, blocks) },
    };
  }
  const context = guardMessages('Warning from', warnings, reasonCap);
  // An agent that is deaf now is warned later, and the warning counts then.
  const usage =
    warnings.length === 0 || isDeafAtActions
      ? undefined
      : { warned: warnings.map(({ id }) => id), cited: idsCitedIn(context, warnings) };
  return { context, problems: mayMissGuards ? problems : [], usage };
}

/** Adds the lessons that are due for these paths. Those of the whole vault come with a start or a prompt instead. */
export async function withEnteredLessons(
  vault: VaultAccess,
  reader: LoadReader,
  protocol: HookProtocol,
  listener: Listener,
  notebook: Notebook,
  entered: readonly string[],
  answer: AnswerWithProblems,
): Promise<AnswerWithProblems> {
  const paths = entered.filter((path) => path !== '');
  const readCards: CardReader = async (...read) => (await reader()).readCards(...read);
  const cards = (await cardsReaching(vault, readCards, paths)).filter(({ workflow }) => workflow !== '');
  if (cards.length === 0) return answer;
  const here = foldersToBrief(cards, paths);
  const briefingCap = listener.briefingCap - sizeFor(listener, `${answer.context ?? ''}\n\n`);

  const { text, problems, given } = await tellOnce(notebook, async (conversation): Promise<Delivery> => {
    const news = cards.filter(({ key }) => !conversation.covered.has(key));
    const folders = foldersToBrief(news, paths);
    const visited = [...new Set([...here, ...folders])];
    if (folders.length === 0 || protocol.isDeafAtActions) {
      const hasMoved = visited.some((folder, at) => conversation.folders[at] !== folder);
      return { text: '', lessons: [], problems: [], note: hasMoved ? { folders: visited } : null };
    }
    const due = { opens: false, folders, news, forPrompt: [], lost: [] };
    const delivery = await (await reader()).deliver(vault, { ...listener, briefingCap }, conversation, due);
    return { ...delivery, note: { ...delivery.note, folders: visited } };
  });
  return {
    context: [answer.context, text].filter(Boolean).join('\n\n'),
    problems: answer.problems.length > 0 ? answer.problems : problems,
    usage: given ? { ...answer.usage, given } : answer.usage,
  };
}
