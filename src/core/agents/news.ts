/** Tells, from the index alone, which folders have lessons that a conversation has yet to hear of. */
import { isWithin, reachesAny } from '../files/paths.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { cardsIn, type Card, type CardReader } from '../recall/cards.ts';
import type { VaultAccess } from '../vault/access.ts';

/** More briefings than this at once would each be too short to be of use. */
const MOST_FOLDERS = 3;

/** The cards of the lessons that apply to these paths. */
export async function cardsReaching(
  vault: VaultAccess,
  readCards: CardReader,
  paths: readonly string[],
): Promise<Card[]> {
  if (paths.length === 0) return [];
  const cards = await cardsIn(vault, readCards, await lessonFilesAbove(vault, paths));
  const reaching = new Set(
    [...new Set(cards.map(({ workflow }) => workflow))].filter((each) => reachesAny(each, paths)),
  );
  return cards.filter(({ workflow }) => reaching.has(workflow));
}

/** The workflows of these cards, in the order of the paths. A folder's briefing includes its parents' lessons. */
export function foldersToBrief(cards: readonly Card[], paths: readonly string[]): string[] {
  const all = [...new Set(cards.map(({ workflow }) => workflow))];
  const deepest = all.filter((folder) => !all.some((other) => other !== folder && isWithin(other, folder)));
  const place = (folder: string): number => paths.findIndex((path) => reachesAny(folder, [path]));
  return deepest.sort((one, other) => place(one) - place(other)).slice(0, MOST_FOLDERS);
}
