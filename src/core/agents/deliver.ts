/** Composes the lessons that are due at one moment of a conversation, within what the agent takes in. */
import { brief, type BriefingRequest } from '../briefing/briefing.ts';
import { briefRole } from '../briefing/role.ts';
import { reachesAny } from '../files/paths.ts';
import { idsIn, loadAbove, type Catalog } from '../lessons/catalog/catalog.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Card } from '../recall/cards.ts';
import { keyOf } from '../recall/read-cards.ts';
import { listWorkflows } from '../recall/workflows.ts';
import type { Problem } from '../refusal.ts';
import { wordsKey } from '../usage/record.ts';
import type { VaultAccess } from '../vault/access.ts';
import { GAP, shrunk } from './capacity.ts';
import type { Conversation, Note } from './conversation.ts';
import { sizeFor, type Capacity, type Given } from './definition/protocol.ts';
import { recollect, type Recollection } from './recollect.ts';
import { isTold, toldKeys } from './told.ts';

/** Who is told, and how much it takes in. */
export interface Listener extends Capacity {
  workflow: string;
  role?: string;
  /** How it can run the CLI. */
  command?: () => Promise<string>;
}

export interface Due {
  /** Whether the agent's own folder is briefed as at a start, with its role's sections and the list of workflows. */
  opens: boolean;
  /** Folders whose lessons are due, and the cards of those lessons. */
  folders: readonly string[];
  news: readonly Card[];
  /** Lessons for this prompt, and those of earlier prompts that the agent has lost. */
  forPrompt: readonly Pick<Card, 'key' | 'file'>[];
  lost: readonly Pick<Card, 'key' | 'file'>[];
}

export interface Delivery {
  text: string;
  /** The lessons that the text has in full. */
  lessons: Lesson[];
  /** Left out if the text is empty. */
  given?: Given;
  problems: Problem[];
  /** Null if nothing has changed for the conversation. */
  note: Note | null;
}

/** A briefing needs this much to say anything. A folder that gets less waits for the next event. */
const LEAST_ROOM = 600;

export async function deliver(
  vault: VaultAccess,
  listener: Listener,
  conversation: Pick<Conversation, 'told'>,
  due: Due,
): Promise<Delivery> {
  const { workflow, role } = listener;
  const folders = [...new Set([...(due.opens ? [workflow] : []), ...due.folders])];
  const found = [...due.forPrompt, ...due.lost];
  const catalog = await loadAbove(
    vault,
    folders,
    found.map(({ file }) => file),
  );
  const told = new Set(conversation.told);
  const recall = (room: number): Promise<Recollection> =>
    recollect(vault, catalog, listener, due, told, room);
  const [texts, lessons, covered]: [string[], Lesson[], string[]] = [[], [], []];
  const unheard = new Set(due.news.map(({ key }) => key));
  const command = folders.length > 0 ? await listener.command?.() : undefined;

  const reserved = sizeFor(listener, (await recall(listener.briefingCap)).text);
  let left = listener.briefingCap - reserved;
  for (const [at, folder] of folders.entries()) {
    const opens = due.opens && at === 0;
    const room = Math.floor(left / (folders.length - at)) - GAP.length;
    if (room < LEAST_ROOM && !opens) continue;
    const isDue = (lesson: Lesson): boolean => !isTold(told, lesson) && unheard.has(keyOf(lesson));
    const request: BriefingRequest = {
      workflow: folder,
      role,
      command,
      ...(opens && told.size === 0
        ? { workflows: folder === '' ? (await listWorkflows(vault)).workflows : [] }
        : { isDue }),
    };
    const { text, included } = await shrunk(listener, vault.settings.briefingBudget, room, (budget) =>
      (opens ? briefRole : brief)(vault, catalog, { ...request, budget }),
    );
    for (const lesson of catalog.lessons.filter(({ id }) => included.includes(id))) {
      lessons.push(lesson);
      for (const key of toldKeys(lesson)) told.add(key);
    }
    for (const { key } of due.news.filter((card) => reachesAny(card.workflow, [folder])))
      if (unheard.delete(key)) covered.push(key);
    texts.push(text);
    left -= sizeFor(listener, text) + GAP.length;
  }

  const recalled = await recall(reserved + left);
  lessons.push(...recalled.lessons);
  const text = [...texts, recalled.text].filter(Boolean).join(GAP);
  return {
    text,
    lessons,
    given: text === '' ? undefined : givenIn(text, lessons, catalog),
    problems: folders.length > 0 ? catalog.problems : [],
    note: {
      folders,
      covered,
      told: lessons.flatMap(toldKeys),
      recalled: recalled.lessons.map((lesson) => ({ key: keyOf(lesson), file: lesson.file })),
    },
  };
}

function givenIn(text: string, lessons: readonly Lesson[], catalog: Catalog): Given {
  const lines = [...text.matchAll(/^- \[(\w+)\] .*\n?/gm)];
  const sizes = new Map(lines.map(([line, id = '']) => [id, line.length]));
  const whole = new Map(lessons.map((lesson) => [lesson.id, wordsKey(lesson)]));
  // A role's tasks and incidents have ids too.
  const known = idsIn(catalog);
  return {
    lessons: [...whole].map(([id, key]) => ({ id, key, size: sizes.get(id) ?? 0 })),
    titled: [...sizes.keys()].filter((id) => known.has(id) && !whole.has(id)),
    size: text.length,
  };
}
