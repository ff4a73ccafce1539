/** Gives every line that is in no lesson a reason. */
import type { Line, Outline } from '../../markdown/outline.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import type { LessonDocument } from '../entries/entry.ts';
import { rowNotesOf } from '../entries/row-notes.ts';
import { tablesIn } from '../entries/table-rows.ts';
import { gatherLeftOut, type LeftOut, type Reason } from '../left-out.ts';

/** Lines that the reading passed over, and why. */
export interface Passed extends LineRange {
  reason: Reason;
}

const BY_KIND: Partial<Record<Line['kind'], Reason>> = {
  heading: 'heading',
  underline: 'heading',
  frontmatter: 'properties',
  comment: 'comment',
  rule: 'divider',
};

/** Of two reasons for one line, the earlier holds, except that an introduction gives way to any other. */
export function accountFor(
  { outline, entries }: LessonDocument,
  passed: readonly Passed[],
  otherwise: Reason,
): LeftOut[] {
  const reasons = new Array<Reason | null>(outline.lines.length).fill(otherwise);
  const isIntroduction = ({ reason }: Passed): boolean => reason === 'introduction';
  const weakestFirst = [
    ...passed.filter(isIntroduction),
    ...tableReasons(outline),
    ...passed.filter((each) => !isIntroduction(each)).reverse(),
    ...rowNotesOf(outline).map(({ start, end }): Passed => ({ start, end, reason: 'row-notes' })),
  ];
  for (const { start, end, reason } of weakestFirst) reasons.fill(reason, start, end);
  for (const { start, end } of entries) reasons.fill(null, start, end);

  const { lines, unclosed } = outline;
  return gatherLeftOut(
    lines.map(({ text }) => text),
    (index) => {
      const given = reasons[index] ?? null;
      if (given === null || given === 'other-section') return given;
      return unclosed && index >= unclosed.index
        ? 'unclosed'
        : (BY_KIND[lineAt(outline, index).kind] ?? given);
    },
  );
}

/** A row of a table that is read is left out only if it was never filled in. */
function tableReasons(outline: Outline): Passed[] {
  return tablesIn(outline, { start: 0, end: outline.lines.length }).flatMap(
    ({ start, rows, isRead }): Passed[] => [
      { start, end: start + 2, reason: 'table-header' },
      ...rows.map((row): Passed => ({ start: row, end: row + 1, reason: isRead ? 'template' : 'table' })),
    ],
  );
}
