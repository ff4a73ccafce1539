/** Composes the lessons that prompts have called for, without those that the conversation has had. */
import { recalledText } from '../briefing/recalled.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { isRule, type Lesson } from '../lessons/lesson.ts';
import { lessonsOn } from '../recall/read-cards.ts';
import { MOST_LESSONS } from '../recall/recall.ts';
import type { VaultAccess } from '../vault/access.ts';
import { GAP, shrunk } from './capacity.ts';
import { sizeFor } from './definition/protocol.ts';
import type { Due, Listener } from './deliver.ts';
import { isTold, toldKeys } from './told.ts';

const PROMPT_CHARACTERS = 2500;
/** The matching is by words, so the agent has to judge. */
const WHERE_THEY_APPLY = 'Follow those that apply, and name each by its id.';
/** For an agent that counts bytes, 2,500 characters can be most of what it takes in. */
const RECALLED_SHARE = 0.4;

export interface Recollection {
  text: string;
  lessons: Lesson[];
}

export async function recollect(
  vault: VaultAccess,
  catalog: Catalog,
  listener: Listener,
  { forPrompt, lost }: Due,
  told: ReadonlySet<string>,
  allRoom: number,
): Promise<Recollection> {
  let left = allRoom;
  const all: Lesson[] = [];
  const texts: string[] = [];
  for (const [title, cards] of [
    ['Lessons for this request', forPrompt],
    ['Lessons for earlier requests', lost],
  ] as const) {
    const unheard = lessonsOn(catalog, cards).filter((each) => !isTold(told, each) && !all.includes(each));
    // A rule adds nothing to a source in the same words.
    const said = new Set(unheard.filter((each) => !isRule(each)).flatMap(toldKeys));
    const lessons = unheard.filter((each) => !isRule(each) || !isTold(said, each)).slice(0, MOST_LESSONS);
    const request = { heading: `# ${title}\n${WHERE_THEY_APPLY}`, workflow: listener.workflow, lessons };
    const room = Math.min(left, Math.floor(listener.briefingCap * RECALLED_SHARE));
    const { text } = await shrunk(listener, PROMPT_CHARACTERS, room, async (budget) => ({
      text: await recalledText(vault, catalog, { ...request, budget }),
    }));
    if (sizeFor(listener, text) > room) continue;
    left -= text === '' ? 0 : sizeFor(listener, text) + GAP.length;
    texts.push(text);
    all.push(...lessons);
  }
  return { text: texts.filter(Boolean).join(GAP), lessons: all };
}
