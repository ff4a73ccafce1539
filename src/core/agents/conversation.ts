/** What one conversation has been told, so that each lesson comes once. It is safe to lose: lessons then come again. */
import type { Card } from '../recall/cards.ts';

/** What one hook adds. Lessons are named by the keys of their cards. */
export interface Note {
  /** The agent has lost our text, so the earlier notes no longer count. */
  isAfresh?: boolean;
  /** Where it has worked, or what it has named. */
  folders?: string[];
  /** Lessons that a folder's briefing covered, if only by a title or a count. */
  covered?: string[];
  /** Lessons that it was given in full. */
  told?: string[];
  /** Lessons that came with a prompt. */
  recalled?: Pick<Card, 'key' | 'file'>[];
  /** The folder on disk in which a `cd` left its shell, and the id of the agent's process. */
  shell?: { folder: string; process: number; isInherited?: true };
  /** Where the shell was for a call, by its hash. A warning that comes with the next prompt depends on that. */
  ran?: { call: string; folder: string };
}

/** Hooks of one conversation may run at once, so notes are only ever added, and their order settles who was first. */
export interface Notebook<Kind = Note> {
  read: () => Kind[];
  /** Gives the notes that stand before this one, or null if it could not be kept. */
  add: (note: Kind) => Kind[] | null;
}

export interface Conversation {
  hasStarted: boolean;
  /** The latest first. */
  folders: string[];
  recalled: Pick<Card, 'key' | 'file'>[];
  covered: Set<string>;
  told: Set<string>;
}

export function conversationFrom(all: readonly Note[]): Conversation {
  const start = all.map(({ isAfresh }) => isAfresh).lastIndexOf(true);
  const notes = all.slice(Math.max(start, 0)).reverse();
  return {
    hasStarted: start >= 0,
    folders: [...new Set(notes.flatMap(({ folders = [] }) => folders))],
    recalled: notes.flatMap(({ recalled = [] }) => recalled),
    covered: new Set(notes.flatMap(({ covered = [] }) => covered)),
    told: new Set(notes.flatMap(({ told = [] }) => told)),
  };
}

/** Composes a text for the conversation and notes it. If another hook got in first, its lessons are not repeated. */
export async function tellOnce<Told extends { note: Note | null }>(
  notebook: Notebook | null,
  compose: (conversation: Conversation) => Promise<Told>,
): Promise<Told> {
  const past = notebook?.read() ?? [];
  const told = await compose(conversationFrom(past));
  const before = told.note && notebook?.add(told.note);
  if (!before || before.length <= past.length || told.note?.isAfresh) return told;
  const rest = await compose(conversationFrom(before));
  if (rest.note) notebook?.add(rest.note);
  return rest;
}
