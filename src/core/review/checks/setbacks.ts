/** The times that a lesson did not work, as far as nobody has answered them. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { testsIn } from '../../lessons/changes/history.ts';
import { duplicatesOf, fieldsSinceMerge, ownFields } from '../../lessons/changes/merge-history.ts';
import { checkedOn } from '../../lessons/changes/revise.ts';
import { readDatedNote, readRecurrence } from '../../lessons/entries/read-entry.ts';
import type { DatedNote, Field, Lesson } from '../../lessons/lesson.ts';
import type { Circumstances } from '../../lessons/recurrence.ts';
import { reaches, ruleToBlame, stateOf } from './promoted.ts';

export interface Setback extends DatedNote, Circumstances {
  kind: 'seenAgain' | 'nextRun';
  /** The rule that it counts against, since it came after the lesson was promoted. */
  rule?: Lesson;
  /** How many of the lesson's recurrences and tests of that day stand above it. */
  earlierThatDay: number;
}

/**
 * The recurrences and failed tests that nobody has answered by confirming, guarding, passing a later test or
 * retiring. A merge is no answer: what was open on the duplicate is open on the lesson that was kept. Only a wider
 * reach answers a recurrence that was out of reach, and only its rule answers one that was recorded against a rule.
 */
export function openSetbacks(catalog: Catalog, lesson: Lesson): Setback[] {
  const { retired } = lesson;
  const needsOtherAnswer = ({ key, value }: Field): boolean => {
    if (key !== 'seenAgain') return false;
    const recurrence = readRecurrence(value);
    if (recurrence.wasOutOfReach) return true;
    return recurrence.ruleState !== undefined && ruleToBlame(catalog, lesson, recurrence) !== undefined;
  };
  return unanswered(catalog, lesson, needsOtherAnswer, [])
    .flatMap((field): Setback | [] =>
      field.key === 'nextRun'
        ? { kind: 'nextRun', earlierThatDay: placeInDay(lesson, field), ...readDatedNote(field.value) }
        : (openRecurrence(catalog, lesson, field) ?? []),
    )
    .filter(({ date }) => !retired || (date ?? '') > (retired.date ?? ''))
    .sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
}

/** Null if it has been answered outside the lesson: by a wider reach, or by a change to its rule. */
function openRecurrence(catalog: Catalog, lesson: Lesson, field: Field): Setback | null {
  const earlierThatDay = placeInDay(lesson, field);
  const setback: Setback = { kind: 'seenAgain', earlierThatDay, ...readRecurrence(field.value) };
  const { workflow = '', date, ruleState } = setback;
  if (setback.wasOutOfReach) {
    // The line keeps the folder's name of that day, so after a rename only the promotion can be seen.
    const wasPromotedSince = lesson.fields.some(({ key, line }) => key === 'promoted' && line > field.line);
    const isWidened =
      reaches(catalog, lesson, workflow) || (wasPromotedSince && !catalog.workflows.includes(workflow));
    return isWidened ? null : setback;
  }
  const rule = ruleToBlame(catalog, lesson, setback);
  if (!rule) return setback;
  const isAnswered = ruleState ? ruleState !== stateOf(rule) : (rule.confirmed ?? '') > (date ?? '');
  return isAnswered ? null : { ...setback, rule };
}

/** 0 for a field that a merged duplicate holds. */
function placeInDay({ fields }: Lesson, field: Field): number {
  const day = field.value.slice(0, 'YYYY-MM-DD'.length);
  const ofDay = fields.filter(
    ({ key, value }) => (key === 'seenAgain' || key === 'nextRun') && value.startsWith(day),
  );
  return Math.max(0, ofDay.indexOf(field));
}

type FieldTest = (field: Field) => boolean;

/** `mergedInto` holds the lessons that led here, in case hand-written links run in a circle. */
function unanswered(
  catalog: Catalog,
  lesson: Lesson,
  staysOpen: FieldTest,
  mergedInto: readonly Lesson[],
): Field[] {
  const inherited = duplicatesOf(catalog, lesson)
    .filter((duplicate) => !mergedInto.includes(duplicate))
    .flatMap((duplicate) => {
      const theirs = unanswered(catalog, duplicate, staysOpen, [...mergedInto, lesson]).filter(
        (field) => dayOf(field) <= (duplicate.retired?.date ?? ''),
      );
      const open = stillOpen([...theirs, ...fieldsSinceMerge(catalog, lesson, duplicate)], staysOpen);
      return theirs.filter((field) => open.includes(field));
    });
  return [...inherited, ...stillOpen(ownFields(catalog, lesson), staysOpen)];
}

/** The day from which a reviewer could know of it. */
function dayOf({ key, value }: Field): string {
  if (key === 'seenAgain') {
    const { reportedOn, date } = readRecurrence(value);
    return reportedOn ?? date ?? '';
  }
  return (key === 'confirmed' ? checkedOn(value) : readDatedNote(value).date) ?? '';
}

/** The setbacks among one run of history lines that have no answer below them, and no confirmation on a later day. */
function stillOpen(fields: readonly Field[], staysOpen: FieldTest): Field[] {
  const open = new Set<Field>();
  /** The fields are read from the last to the first. This is the day of the latest answer seen so far. */
  let answered: string | null = null;
  for (const field of [...fields].reverse()) {
    const { key } = field;
    if (key === 'guard') break;
    if (key !== 'seenAgain' && key !== 'nextRun' && key !== 'confirmed') continue;
    if (answered !== null && dayOf(field) <= answered) continue;
    if (key === 'seenAgain' || testsIn([field]).some(({ hasPassed }) => !hasPassed)) open.add(field);
    else answered = dayOf(field);
  }
  const confirmations = fields.filter(({ key }) => key === 'confirmed').map(dayOf);
  const lastConfirmed = confirmations.sort().at(-1) ?? '';
  return fields.filter((field) => staysOpen(field) || (open.has(field) && dayOf(field) >= lastConfirmed));
}
