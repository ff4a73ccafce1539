/** A card is what it takes to find a lesson without reading its file again. The hooks keep cards in their index. */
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

export interface FileCards {
  /** One for each active lesson. A file with problems has one more, with no terms, so that it gets mentioned. */
  cards: Card[];
  /** Whether it has a lesson of any status. */
  hasLessons: boolean;
  isUnread: boolean;
}

/** `readCards` in read-cards.ts. It is passed in, so that a hook loads it only for a file that the index lacks. */
export type CardReader = (vault: VaultAccess, path: string) => Promise<FileCards>;

export function cardsOfFile(vault: VaultAccess, readCards: CardReader, path: string): Promise<FileCards> {
  const read = (): Promise<FileCards> => readCards(vault, path);
  return vault.remember?.('cards', [path], read, ({ isUnread }) => !isUnread) ?? read();
}

export async function cardsIn(
  vault: VaultAccess,
  readCards: CardReader,
  paths: readonly string[],
): Promise<Card[]> {
  const files: Card[][] = [];
  for (const path of paths) {
    files.push((await cardsOfFile(vault, readCards, path)).cards);
    await vault.yieldToUi();
  }
  return files.flat();
}
