/** Plays a start and one prompt through the hooks' own code, to show a person what the prompt brings and why. */
import type { Lesson } from '../lessons/lesson.ts';
import { getOrCreate } from '../maps.ts';
import { readPart } from '../recall/prompt.ts';
import { keyOf } from '../recall/read-cards.ts';
import { tellingTerms } from '../recall/terms.ts';
import type { VaultAccess } from '../vault/access.ts';
import { conversationFrom } from './conversation.ts';
import { AGENTS } from './supported/index.ts';
import { lessonsForTurn } from './turn.ts';

export interface PromptPreview {
  /** What the agent gets with the prompt. Empty for nothing. */
  text: string;
  /** The workflows that the prompt names. `text` has their lessons. */
  named: string[];
  /** The lessons that match it, the best first. */
  matches: {
    lesson: Lesson;
    /** The prompt's words that the lesson shares, and the tags asked for that it has. */
    words: string[];
    tags: string[];
    /** The start has brought it, so the prompt does not. */
    cameAtStart: boolean;
  }[];
}

export async function previewPrompt(
  vault: VaultAccess,
  workflow: string,
  prompt: string,
): Promise<PromptPreview> {
  const listener = { briefingCap: AGENTS[0].hooks.briefingCap, workflow };
  const start = await lessonsForTurn(vault, listener, conversationFrom([]), { start: 'new', prompt: '' });
  const told = conversationFrom([start.note ?? {}]);
  const { text, named, matches, lessons } = await lessonsForTurn(vault, listener, told, {
    start: null,
    prompt,
  });
  const typed = [...new Set(readPart(prompt).match(/[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*/gu))];
  return {
    text,
    named,
    matches: matches.flatMap(({ card, terms, tags }) => {
      const lesson = [...lessons, ...start.lessons].find((each) => keyOf(each) === card.key);
      const words = typed.filter((word) => tellingTerms(word).some((term) => terms.includes(term)));
      return lesson ? { lesson, words, tags, cameAtStart: told.told.has(card.key) } : [];
    }),
  };
}

/** The vault with an index in memory, so that typing reads each file once. Make a new one when a lesson changes. */
export function withIndex(vault: VaultAccess): VaultAccess {
  const values = new Map<string, Promise<unknown>>();
  return {
    ...vault,
    remember: <Value>(name: string, paths: readonly string[], compute: () => Promise<Value>) =>
      getOrCreate(values, JSON.stringify([name, paths]), compute) as Promise<Value>,
  };
}
