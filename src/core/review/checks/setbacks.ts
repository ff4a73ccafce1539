/** The times that a lesson did not work, as far as nobody has answered them. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { testsIn } from '../../lessons/changes/history.ts';
import { duplicatesOf, fieldsSinceMerge, keptFor, ownFields } from '../../lessons/changes/merge-history.ts';
import { checkedOn, lastCheckIn } from '../../lessons/changes/revise.ts';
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
  wasPromotedSince: boolean;
}

/**
 * The recurrences and failed tests that nobody has answered by confirming, guarding, passing a later test or
 * retiring. A merge is no answer: what was open on the duplicate is open on the lesson that was kept. Only a wider
 * reach answers a recurrence that was out of reach, and only its rule answers one that was recorded against a rule.
 */
export function openSetbacks(catalog: Catalog, lesson: Lesson): Setback[] {
  const setbacks: Setback[] = [];
  for (const field of unanswered(catalog, lesson, [])) {
    const place = {
      earlierThatDay: placeInDay(lesson, field),
      wasPromotedSince: lesson.fields.some(({ key, line }) => key === 'promoted' && line > field.line),
    };
    const setback: Setback =
      field.key === 'nextRun'
        ? { kind: 'nextRun', ...place, ...readDatedNote(field.value) }
        : { kind: 'seenAgain', ...place, ...readRecurrence(field.value) };
    const rule = setback.kind === 'seenAgain' ? ruleToBlame(catalog, lesson, setback) : undefined;
    if (isSettledByRetiring(catalog, lesson, setback) || isSettledByRule(setback, rule)) continue;
    if (setback.wasOutOfReach && reaches(catalog, lesson, setback.workflow ?? '')) continue;
    setbacks.push({ ...setback, rule });
  }
  return setbacks.sort((a, b) => (a.date ?? '').localeCompare(b.date ?? ''));
}

/** Retiring a source does not answer for its rule. After a merge, the kept lesson carries that setback. */
function isSettledByRetiring(catalog: Catalog, lesson: Lesson, { date, against }: Setback): boolean {
  const { retired } = lesson;
  if (!retired || (against && !keptFor(catalog, lesson))) return false;
  return (date ?? '') <= (retired.date ?? '');
}

/** If a line names a rule and none is active, that rule has been retired. */
function isSettledByRule({ date, against }: Setback, rule: Lesson | undefined): boolean {
  if (against) return !rule || stateOf(rule) !== against.state;
  return (rule?.confirmed ?? '') > (date ?? '');
}

/** 0 for a field that a merged duplicate holds. */
function placeInDay({ fields }: Lesson, field: Field): number {
  const day = field.value.slice(0, 'YYYY-MM-DD'.length);
  const ofDay = fields.filter(
    ({ key, value }) => (key === 'seenAgain' || key === 'nextRun') && value.startsWith(day),
  );
  return Math.max(0, ofDay.indexOf(field));
}

/** `mergedInto` holds the lessons that led here, in case hand-written links run in a circle. */
function unanswered(catalog: Catalog, lesson: Lesson, mergedInto: readonly Lesson[]): Field[] {
  const inherited = duplicatesOf(catalog, lesson)
    .filter((duplicate) => !mergedInto.includes(duplicate))
    .flatMap((duplicate) => {
      const theirs = unanswered(catalog, duplicate, [...mergedInto, lesson]).filter(
        (field) => dayOf(field) <= (duplicate.retired?.date ?? ''),
      );
      const open = stillOpen([...theirs, ...fieldsSinceMerge(catalog, lesson, duplicate)]);
      return theirs.filter((field) => open.includes(field));
    });
  return [...inherited, ...stillOpen(ownFields(catalog, lesson))];
}

/** The day from which a reviewer could know of it. */
function dayOf({ key, value }: Field): string {
  if (key === 'seenAgain') {
    const { reportedOn, date } = readRecurrence(value);
    return reportedOn ?? date ?? '';
  }
  return (key === 'confirmed' ? checkedOn(value) : readDatedNote(value).date) ?? '';
}

/** Whether no line in the lesson's own history can answer it. */
function needsOtherAnswer({ key, value }: Field): boolean {
  if (key !== 'seenAgain') return false;
  const { wasOutOfReach, against } = readRecurrence(value);
  return wasOutOfReach ?? against !== undefined;
}

/** The setbacks among one run of history lines that have no answer below them, and no confirmation on a later day. */
function stillOpen(fields: readonly Field[]): Field[] {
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
  const lastConfirmed = lastCheckIn(fields);
  return fields.filter(
    (field) => needsOtherAnswer(field) || (open.has(field) && dayOf(field) >= lastConfirmed),
  );
}
