/**
 * The history of a lesson that a merge kept. It gains a "Merged" line, and below that a copy of the duplicate's
 * history and guards. The copies are for whoever reads the lesson. Counting and reviewing go by the originals, so
 * that nothing counts twice, and so that a guard which only moved is not taken for an answer.
 */
import { addTo, cached } from '../../maps.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { followLinks, linkedSources, wasMerged } from '../catalog/provenance.ts';
import { readDatedNote } from '../entries/read-entry.ts';
import type { HistoryKey } from '../fields.ts';
import { isRule, type Field, type Lesson } from '../lesson.ts';
import { readLinks } from '../links.ts';

export interface HistoryLine {
  key: HistoryKey;
  value: string;
}

/** A "Confirmed" line is not among them: it was the duplicate that a person checked. */
const CARRIED: readonly HistoryKey[] = ['seenAgain', 'nextRun', 'guard'];

/** The note of the "Seen again" line that stands for the duplicate itself. */
const LOGGED_TWICE = 'Logged as a lesson of its own, then merged.';

/** The lesson that this one was merged into directly. */
export function keptFor(catalog: Catalog, duplicate: Lesson): Lesson | undefined {
  if (!wasMerged(duplicate)) return undefined;
  return followLinks(catalog, duplicate, readLinks(duplicate.retired?.note ?? ''))[0];
}

/** Whether its merges lead back to it, so that no lesson was kept. Opposite merges on two machines do that. */
export function isMergedInCircle(catalog: Catalog, lesson: Lesson): boolean {
  const passed = new Set<string>();
  for (let kept = keptFor(catalog, lesson); kept && !passed.has(kept.id); kept = keptFor(catalog, kept))
    passed.add(kept.id);
  return passed.has(lesson.id);
}

const duplicatesByKept = cached((catalog: Catalog): Map<string, Lesson[]> => {
  const index = new Map<string, Lesson[]>();
  for (const lesson of catalog.lessons) {
    const kept = keptFor(catalog, lesson);
    if (kept) addTo(index, kept.id, lesson);
  }
  return index;
});

/** The lessons that were merged into this one directly, and have not been restored. */
export function duplicatesOf(catalog: Catalog, kept: Lesson): Lesson[] {
  return duplicatesByKept(catalog).get(kept.id) ?? [];
}

/** The lesson, those that were merged into it, those that were merged into these, and so on. */
export function withDuplicates(catalog: Catalog, kept: Lesson): Lesson[] {
  const found = new Set([kept]);
  for (const each of found) for (const duplicate of duplicatesOf(catalog, each)) found.add(duplicate);
  return [...found];
}

/** Whether the duplicate tells of another time that the mistake was made. A rule only restates its sources. */
export function isRepeatOf(catalog: Catalog, duplicate: Lesson, kept: Lesson): boolean {
  return !isRule(duplicate) && linkedSources(catalog, kept).every(({ id }) => id !== duplicate.id);
}

/** The kept lesson's "Merged" lines, each with the duplicate that it names. */
function mergesOf(catalog: Catalog, kept: Lesson): { line: number; duplicate: Lesson }[] {
  return kept.fields.flatMap(({ key, value, line }) =>
    key === 'merged'
      ? followLinks(catalog, kept, readLinks(value)).map((duplicate) => ({ line, duplicate }))
      : [],
  );
}

/** Whether two lessons are one, or a rule and the copy that retiring it leaves in its workflow's ledger. */
export function isSameEntry(one: Lesson, other: Lesson): boolean {
  return one.id === other.id || (one.entryId === other.entryId && one.workflow === other.workflow);
}

/** The numbers of the "Merged" lines that name the duplicate. A merge made by version 0.1.0 has none. */
export function mergedLines(catalog: Catalog, kept: Lesson, duplicate: Lesson): number[] {
  return mergesOf(catalog, kept).flatMap((merge) =>
    isSameEntry(merge.duplicate, duplicate) ? merge.line : [],
  );
}

/** What the kept lesson should hold a copy of. */
function linesToCarry(catalog: Catalog, kept: Lesson, duplicate: Lesson): HistoryLine[] {
  const own = duplicate.fields.flatMap(({ key, value }) =>
    CARRIED.filter((each) => each === key).map((carried) => ({ key: carried, value })),
  );
  if (!isRepeatOf(catalog, duplicate, kept)) return own;
  return [{ key: 'seenAgain', value: [duplicate.date, LOGGED_TWICE].filter(Boolean).join(': ') }, ...own];
}

/** Takes the first copy of each line out of `fields`, and returns the lines that have none. */
function takeCopies(fields: Set<Field>, lines: readonly HistoryLine[], below: number): HistoryLine[] {
  return lines.filter(({ key, value }) => {
    const copy = [...fields].find(
      (field) => field.line > below && field.key === key && field.value === value,
    );
    return !(copy && fields.delete(copy));
  });
}

/** The lines that a merge has yet to add. An interrupted run may have added them all. */
export function missingCopies(catalog: Catalog, kept: Lesson, duplicate: Lesson): HistoryLine[] {
  const [first = Infinity] = mergedLines(catalog, kept, duplicate);
  const isHeld = ({ key, value }: HistoryLine): boolean =>
    key === 'guard' && kept.fields.some((field) => field.key === key && field.value === value);
  const lines = linesToCarry(catalog, kept, duplicate);
  return takeCopies(new Set(kept.fields), lines, first).filter((line) => !isHeld(line));
}

/** A lesson's fields without the copies that merges brought. */
export function ownFields(catalog: Catalog, lesson: Lesson): Field[] {
  const firstLines = new Map<Lesson, number>();
  for (const { line, duplicate } of mergesOf(catalog, lesson).reverse()) firstLines.set(duplicate, line);
  const unmarked = duplicatesOf(catalog, lesson).filter((duplicate) => !firstLines.has(duplicate));
  if (firstLines.size + unmarked.length === 0) return lesson.fields;

  const own = new Set(lesson.fields);
  for (const [duplicate, line] of firstLines) {
    takeCopies(own, linesToCarry(catalog, lesson, duplicate), line);
    // A retired rule that has no source is kept as plain text, its guards included.
    for (const field of own) {
      const [pattern = ''] = field.value.split('\n');
      if (field.key === 'guard' && field.line > line && duplicate.fix?.includes(pattern)) own.delete(field);
    }
  }
  // A merge that left no "Merged" line copied only the guards.
  for (const duplicate of unmarked) {
    const guards = linesToCarry(catalog, lesson, duplicate).filter(({ key }) => key === 'guard');
    takeCopies(own, guards, 0);
  }
  return [...own].filter(
    ({ key, value }) => key !== 'seenAgain' || readDatedNote(value).note !== LOGGED_TWICE,
  );
}

/**
 * The kept lesson's own fields that came after it took in the duplicate. Only these can answer a question about
 * the duplicate. A line with no date, such as a guard, is known to be later only by its place.
 */
export function fieldsSinceMerge(catalog: Catalog, kept: Lesson, duplicate: Lesson): Field[] {
  const mergedAt = mergedLines(catalog, kept, duplicate).at(-1) ?? 0;
  const mergedOn = duplicate.retired?.date ?? '';
  return ownFields(catalog, kept).filter(({ value, line }) => {
    const day = readDatedNote(value).date ?? mergedOn;
    return day > mergedOn || (day === mergedOn && line > mergedAt);
  });
}
