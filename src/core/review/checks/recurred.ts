/** Lessons whose mistake came back, each with why. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { isMergedInCircle } from '../../lessons/changes/merge-history.ts';
import { failedAnswer } from '../../lessons/changes/history.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { sharedFolder } from '../../files/paths.ts';
import { addTo } from '../../maps.ts';
import { countOf } from '../../text/sentences.ts';
import {
  explain,
  explainDiagnosis,
  outOfReach,
  sightingOn,
  type Explanation,
} from '../../usage/diagnosis.ts';
import type { Usage } from '../../usage/usage.ts';
import type { ReviewCheck, ReviewContext, ReviewItem } from './item.ts';
import { withoutReached } from './renamed-folders.ts';
import { openSetbacks, type Setback } from './setbacks.ts';

const WRONG_FILE =
  /\b(?:wrong|incorrect|other|another) (?:\w+ )?(?:file|folder|directory|note|path)\b|\b(?:not|n't|never) (?:find|locate) (?:\w+ ){0,3}(?:file|folder|note)\b/i;

const IN_CIRCLE =
  'It and its duplicate were each merged into the other, so neither is briefed. Restore the one to keep.';
export const RETIRED = 'It is retired: restore it if it holds again.';

export const recurred: ReviewCheck = async (context) => {
  const { vault, catalog } = context;
  const items: ReviewItem[] = [];
  const blamed = new Map<Lesson, Setback[]>();
  for (const lesson of catalog.lessons) {
    if (isMergedInCircle(catalog, lesson))
      items.push({ kind: 'recurred', lessons: [lesson], reason: IN_CIRCLE });
    else if (lesson.status !== 'draft') {
      const setbacks = await withoutReached(vault.files, lesson, openSetbacks(catalog, lesson));
      const beyond = setbacks.filter(({ wasOutOfReach }) => wasOutOfReach && lesson.status === 'active');
      if (beyond.length > 0) items.push(scopeItem(lesson, beyond));
      for (const setback of setbacks)
        if (!beyond.includes(setback)) addTo(blamed, setback.rule ?? lesson, setback);
    }
  }
  for (const [lesson, setbacks] of blamed) {
    setbacks.sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
    const latest = setbacks.at(-1);
    const { diagnosis, why } = await explanationOf(context, lesson, latest);
    const after = latest?.rule ? ', after it became a rule' : '';
    const reason = `${whatHappened(setbacks)}${after}. ${why}`;
    items.push({ kind: 'recurred', lessons: [lesson], reason, diagnosis, state: stateOf(setbacks) });
  }
  return items;
};

function scopeItem(lesson: Lesson, setbacks: readonly Setback[]): ReviewItem {
  const workflows = [...new Set(setbacks.map(({ workflow = '' }) => workflow))];
  const { diagnosis, why } = outOfReach(workflows);
  const reason = `${whatHappened(setbacks)}. ${why}`;
  const folder = sharedFolder(workflows);
  return { kind: 'scope', lessons: [lesson], reason, diagnosis, folder, state: stateOf(setbacks) };
}

/** A day's settled setbacks count too, or a dismissal of the first would hide one that came after its answer. */
function stateOf(setbacks: readonly Setback[]): string {
  const day = setbacks.at(-1)?.date;
  const settled = setbacks.find(({ date }) => date === day)?.earlierThatDay;
  return `${setbacks.length} ${day ?? ''}${settled ? ` after ${settled}` : ''}`;
}

function whatHappened(setbacks: readonly Setback[]): string {
  const latest = setbacks.at(-1);
  const repeats = setbacks.filter(({ kind }) => kind === 'seenAgain').length;
  const what =
    latest?.kind === 'nextRun'
      ? 'It failed its next-run test'
      : `It happened again${repeats > 1 ? ` ${countOf(repeats, 'time')}, last` : ''}`;
  return latest?.date ? `${what} on ${latest.date}` : what;
}

/** For a line that holds no diagnosis. On the hooks' first day, it may be older than all that they saw. */
function explainDay(
  usage: Usage,
  catalog: Catalog,
  lesson: Lesson,
  setback: Setback | undefined,
  today: string,
): Explanation {
  const day = setback?.date ?? '';
  const found = explain(sightingOn(usage, catalog, lesson, day, today, setback?.workflow));
  const wasWatchedBefore = usage.devices.some(({ days }) => [...days.keys()].some((each) => each < day));
  return wasWatchedBefore || found.diagnosis === 'not-known' ? found : explainDiagnosis('not-known');
}

const DIAGNOSIS_OF_TEST = { read: 'not-delivered', named: 'not-named', changed: 'named' } as const;

async function explanationOf(
  { catalog, usage, today }: ReviewContext,
  lesson: Lesson,
  latest: Setback | undefined,
): Promise<Partial<Explanation> & { why: string }> {
  if (lesson.status === 'retired') return { why: RETIRED };
  const answer = latest?.kind === 'nextRun' ? failedAnswer(latest.note) : undefined;
  const known = answer ? DIAGNOSIS_OF_TEST[answer] : latest?.diagnosis;
  const { diagnosis, why } = known
    ? explainDiagnosis(known)
    : explainDay(await usage(), catalog, lesson, latest, today);
  const isAboutFiles = WRONG_FILE.test(
    [lesson.title, lesson.wentWrong, lesson.cause, lesson.text].join('\n'),
  );
  const hint =
    ' It is about finding the right file, which sharper words seldom fix: tidy the folders or the index.';
  return { diagnosis, why: isAboutFiles && diagnosis !== 'not-delivered' ? why + hint : why };
}
