/** Decides which lessons are due at the start of a conversation, or with a prompt. */
import { reachesAny } from '../files/paths.ts';
import { readCards } from '../recall/read-cards.ts';
import { MOST_LESSONS, recall, type Recalled } from '../recall/recall.ts';
import type { VaultAccess } from '../vault/access.ts';
import { conversationFrom, type Conversation } from './conversation.ts';
import type { Turn } from './definition/protocol.ts';
import { deliver, type Delivery, type Listener } from './deliver.ts';
import { cardsReaching, foldersToBrief } from './news.ts';

export interface TurnDelivery extends Delivery {
  named: string[];
  /** The lessons that match the prompt, with those that the conversation has had. */
  matches: Recalled[];
  /** The agent held no lesson before. */
  startsEmpty: boolean;
}

export async function lessonsForTurn(
  vault: VaultAccess,
  listener: Listener,
  past: Conversation,
  { start, prompt }: Pick<Turn, 'start' | 'prompt'>,
): Promise<TurnDelivery> {
  const { workflow, role } = listener;
  const isAfresh = start !== null && (start !== 'resumed' || !past.hasStarted);
  const { folders: visited, recalled } = start === 'new' ? conversationFrom([]) : past;
  const held = isAfresh ? conversationFrom([]) : past;

  const { named, matches: all } = await recall(vault, { workflow, prompt, visited, role });
  // A repeated prompt must not go on to ever weaker matches, so what a prompt has brought keeps its place.
  const brought = new Set(held.recalled.map(({ key }) => key));
  const placed = all
    .filter(({ card, tags }) => !held.told.has(card.key) || (tags.length === 0 && brought.has(card.key)))
    // A briefing that comes with this prompt may take some of them.
    .slice(0, isAfresh ? undefined : MOST_LESSONS);
  const forPrompt = placed.map(({ card }) => card).filter(({ key }) => !held.told.has(key));
  const matches = all.filter((match, at) => at < MOST_LESSONS || placed.includes(match));
  const lost = isAfresh ? recalled.slice(0, MOST_LESSONS) : [];

  // A role's messages and tasks are news at every start.
  const opens = isAfresh || (start !== null && Boolean(role));
  const paths = [...named, ...visited, ...(start === null ? [] : [workflow])];
  const news = (await cardsReaching(vault, readCards, paths)).filter(
    // Without a start on record, the agent has had the lessons of its own folder, or else nobody asked for them.
    (card) =>
      !held.covered.has(card.key) && (isAfresh || past.hasStarted || !reachesAny(card.workflow, [workflow])),
  );
  const folders = foldersToBrief(
    opens ? news.filter((card) => !reachesAny(card.workflow, [workflow])) : news,
    paths,
  );
  const startsEmpty = held.told.size === 0;
  if (!opens && folders.length + forPrompt.length === 0)
    return { text: '', lessons: [], problems: [], note: null, named, matches, startsEmpty };

  const delivery = await deliver(vault, listener, held, { opens, folders, news, forPrompt, lost });
  return { ...delivery, note: { ...delivery.note, isAfresh }, named, matches, startsEmpty };
}
