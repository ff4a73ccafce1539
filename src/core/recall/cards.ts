/** A card is what it takes to find a lesson without reading its file again. The hooks keep cards in their index. */
import { workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import { withIndexesAndTopics } from '../lessons/catalog/topic-files.ts';
import { addTo } from '../maps.ts';
import type { VaultAccess } from '../vault/access.ts';

export interface Card {
  /** Stands for what the lesson tells an agent, so it changes when the lesson is sharpened. */
  key: string;
  file: string;
  workflow: string;
  tags: string[];
  scope: string | null;
  /** The terms of its title and tags, and of all its words, in order. Each has a space on both sides. */
  lead: string;
  body: string;
}

/** A card without its file, and without what most lessons lack. Reading the index costs in proportion to its size. */
export type StoredCard = [
  key: string,
  workflow: string,
  lead: string,
  body: string,
  tags?: string[],
  scope?: string | null,
];

export interface FileCards {
  /** One for each active lesson. A file with problems has one more, with no terms, so that it gets mentioned. */
  cards: StoredCard[];
  /** Whether it has a lesson of any status. */
  hasLessons: boolean;
  isUnread: boolean;
}

/** `readCards` in read-cards.ts. It is passed in, so that a hook loads it only for a file that the index lacks. */
export type CardReader = (vault: VaultAccess, path: string) => Promise<FileCards>;

export async function cardsOfFile(
  vault: VaultAccess,
  readCards: CardReader,
  path: string,
): Promise<FileCards> {
  const read = (): Promise<FileCards> => readCards(vault, path);
  return (
    vault.remember?.('cards', await withIndexesAndTopics(vault, [path]), read, ({ isUnread }) => !isUnread) ??
    read()
  );
}

/** A workflow with more files than this, such as one with a note for each lesson, gets one entry in the index. */
const MOST_ENTRIES = 20;

async function cardsOfWorkflow(
  vault: VaultAccess,
  readCards: CardReader,
  paths: readonly string[],
): Promise<FileCards[]> {
  const read = async (): Promise<FileCards[]> => {
    const each: FileCards[] = [];
    for (const path of paths) {
      each.push(await cardsOfFile(vault, readCards, path));
      await vault.yieldToUi();
    }
    return each;
  };
  if (paths.length <= MOST_ENTRIES || !vault.remember) return read();
  return vault.remember(
    `cards of ${paths.length}`,
    await withIndexesAndTopics(vault, paths),
    read,
    (each) => !each.some(({ isUnread }) => isUnread),
  );
}

export async function cardsIn(
  vault: VaultAccess,
  readCards: CardReader,
  paths: readonly string[],
): Promise<Card[]> {
  const all: Card[] = [];
  const [byWorkflow, byFile] = [new Map<string, string[]>(), new Map<string | undefined, FileCards>()];
  for (const path of [...paths].sort()) addTo(byWorkflow, workflowOfFile(vault.settings, path), path);
  for (const own of byWorkflow.values())
    (await cardsOfWorkflow(vault, readCards, own)).forEach((cards, at) => byFile.set(own[at], cards));
  for (const file of paths) {
    for (const card of byFile.get(file)?.cards ?? [])
      all.push({
        key: card[0],
        file,
        workflow: card[1],
        lead: card[2],
        body: card[3],
        tags: card[4] ?? [],
        scope: card[5] ?? null,
      });
  }
  return all;
}
