import type { Line, Outline } from './outline.ts';
import type { LineRange } from './sections.ts';

/** A `key: value` line and the indented lines that it wraps onto. */
interface RowCell extends LineRange {
  /** As written. */
  label: string;
  /** Where the value starts in the first line. */
  valueAt: number;
}

/** A keyword on a line of its own, such as `LESSON`, and the cells under it. */
export interface KeywordRow extends LineRange {
  cells: RowCell[];
}

const CELL = /^([a-z][\w\s-]{0,30})[:：][ \t\u00a0]*/i;

/** Rows count inside fenced code too, where people put them to keep their line breaks, but not in comments. */
export function findRows({ lines }: Outline, keyword: string): KeywordRow[] {
  const rows: KeywordRow[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!isKeyword(lines[index], keyword)) continue;
    const cells = readCells(lines, index + 1);
    const end = cells.at(-1)?.end ?? index + 1;
    rows.push({ start: index, end, cells });
    index = end - 1;
  }
  return rows;
}

function isKeyword(line: Line | undefined, keyword: string): boolean {
  if (!line || (line.kind !== 'text' && line.kind !== 'code')) return false;
  const text = line.text.trimEnd();
  return text.length === keyword.length && text.toUpperCase() === keyword;
}

function readCells(lines: readonly Line[], start: number): RowCell[] {
  const cells: RowCell[] = [];
  let afterGap = false;
  for (let index = start; index < lines.length; index++) {
    const text = lines[index]?.text ?? '';
    const last = cells.at(-1);
    if (text.trim() === '') {
      afterGap = true;
    } else if (last && /^\s/.test(text)) {
      last.end = index + 1;
      afterGap = false;
    } else {
      const match = afterGap && last ? null : CELL.exec(text);
      if (!match?.[1]) break;
      cells.push({ start: index, end: index + 1, label: match[1].trim(), valueAt: match[0].length });
      afterGap = false;
    }
  }
  return cells;
}
