/** Gives every line that is in no lesson a reason. */
import type { Line, Outline } from '../../markdown/outline.ts';
import type { LineRange } from '../../markdown/sections.ts';
import type { LessonDocument } from '../entries/entry.ts';
import { tablesIn } from '../entries/table-rows.ts';
import type { LeftOut, Reason } from '../left-out.ts';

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
export function accountFor({ outline, entries }: LessonDocument, passed: readonly Passed[], otherwise: Reason): LeftOut[] {
  const reasons = new Array<Reason | null>(outline.lines.length).fill(otherwise);
  const isIntroduction = ({ reason }: Passed): boolean => reason === 'introduction';
  const weakestFirst = [
    ...passed.filter(isIntroduction),
    ...tableReasons(outline),
    ...passed.filter((each) => !isIntroduction(each)).reverse(),
  ];
  for (const { start, end, reason } of weakestFirst) reasons.fill(reason, start, end);
  const hiddenFrom = outline.unclosed?.index ?? Infinity;
  for (const entry of entries)
    for (const { start, end } of [entry, ...(entry.beside ?? [])]) reasons.fill(null, start, end);

  const leftOut: LeftOut[] = [];
  let open: LeftOut | undefined;
  for (const [index, line] of outline.lines.entries()) {
    const given = reasons[index];
    if (!given) open = undefined;
    if (!given || line.text.trim() === '') continue;
    const reason = given === 'other-section' ? given : index >= hiddenFrom ? 'unclosed' : (BY_KIND[line.kind] ?? given);
    if (open?.reason === reason) [open.endLine, open.count] = [index + 1, open.count + 1];
    else leftOut.push((open = { line: index + 1, endLine: index + 1, count: 1, reason }));
  }
  return leftOut;
}

/** A row of a table that is read is left out only if it was never filled in. */
function tableReasons(outline: Outline): Passed[] {
  return tablesIn(outline, { start: 0, end: outline.lines.length }).flatMap(({ start, rows, isRead }): Passed[] => [
    { start, end: start + 2, reason: 'table-header' },
    ...rows.map((row): Passed => ({ start: row, end: row + 1, reason: isRead ? 'template' : 'table' })),
  ]);
}
