import { isMergedInCircle } from '../../lessons/changes/merge-history.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { countOf } from '../../text/sentences.ts';
import type { ReviewCheck, ReviewItem } from './item.ts';
import { openSetbacks } from './setbacks.ts';

const WRONG_FILE =
  /\b(?:wrong|incorrect|other|another) (?:\w+ )?(?:file|folder|directory|note|path)\b|\b(?:not|n't|never) (?:find|locate) (?:\w+ ){0,3}(?:file|folder|note)\b/i;

const IN_CIRCLE =
  'It and its duplicate were each merged into the other, so neither is briefed. Restore the one to keep.';

function remedyFor({ status, title, wentWrong, cause, text }: Lesson): string {
  if (status === 'retired') return 'It is retired: restore it if it holds again.';
  return WRONG_FILE.test([title, wentWrong, cause, text].join('\n'))
    ? 'It is about finding the right file, which sharper words seldom fix: tidy the folders or the index instead.'
    : 'Sharpen it, or add a guard.';
}

export const recurred: ReviewCheck = ({ catalog }) =>
  catalog.lessons.flatMap((lesson): ReviewItem | [] => {
    if (isMergedInCircle(catalog, lesson)) return { kind: 'recurred', lessons: [lesson], reason: IN_CIRCLE };
    const setbacks = lesson.status === 'draft' ? [] : openSetbacks(catalog, lesson);
    const latest = setbacks.at(-1);
    if (!latest) return [];
    const repeats = setbacks.filter(({ kind }) => kind === 'seenAgain').length;
    const what =
      latest.kind === 'nextRun'
        ? 'It failed its next-run test'
        : `It happened again${repeats > 1 ? ` ${countOf(repeats, 'time')}, last` : ''}`;
    const reason = `${what}${latest.date ? ` on ${latest.date}` : ''}. ${remedyFor(lesson)}`;
    return { kind: 'recurred', lessons: [lesson], reason, state: `${setbacks.length} ${latest.date ?? ''}` };
  });
