import type { Line, Outline } from '../../markdown/outline.ts';
import { contentColumn, contentOf } from '../../markdown/scan.ts';
import { isContent, lineAt, trimRange, type LineRange } from '../../markdown/sections.ts';
import { FIELDS, isHistoryKey, isStory } from '../fields.ts';
import { toField, type EntryField, type Passage } from './entry.ts';
import { keyOfLabel, matchLabel, type LabelMatch } from './labels.ts';
import { readPassage } from './passage.ts';

export interface Body {
  fields: EntryField[];
  prose: Passage[];
}

/** Where a list item's own words start in its first line, and the indent of the lines under it. */
export interface ItemStart {
  column: number;
  indent: number;
  /** False after a title: what follows it is text, whatever it looks like. */
  mayBeLabel: boolean;
}

interface LineRun extends LineRange {
  label: LabelMatch | null;
  column: number;
  indent: number;
  /** Lines at a lesser list depth are outside it. */
  depth: number;
}

const GUARD_EXAMPLE = /^\s*[-*+]\s+(?:stops|allows):/i;

/** Splits the lines of an entry into labelled fields and the prose around them. */
export function readBody(outline: Outline, range: LineRange, item: ItemStart | null = null): Body {
  const depth = item && item.indent > 0 ? 1 : 0;
  const labels = findLabels(outline, range, item, depth);
  const runs: LineRun[] = [];
  let run: LineRun | null = null;
  for (let index = range.start; index < range.end; index++) {
    const line = lineAt(outline, index);
    if (line.kind === 'blank') {
      // A Markdown formatter puts a blank line between a guard and its examples.
      const goesOn = run?.label?.key === 'guard' && GUARD_EXAMPLE.test(outline.lines[index + 1]?.text ?? '');
      if (run && isOneParagraph(run.label) && !goesOn) run = null;
      continue;
    }
    if (!isContent(line)) {
      run = null;
      continue;
    }
    const found = labels.get(index - range.start) ?? null;
    const label: LabelMatch | null = found && opensField(found, line, run) ? found : null;
    if (run && !label && line.depth >= run.depth) {
      run.end = index + 1;
      continue;
    }
    run = { start: index, end: index + 1, label, column: 0, indent: item?.indent ?? 0, depth };
    if (item && index === range.start) {
      run.column = item.column + (label?.length ?? 0);
    } else if (label) {
      run.column = line.contentAt + label.length;
      run.indent = contentColumn(line);
      if (line.kind === 'item') run.depth = line.depth + 1;
    } else {
      run.column = Math.min(run.indent, line.text.search(/\S|$/));
    }
    runs.push(run);
    // An id ends its entry, which is just where people add a line by hand.
    if (label?.key === 'id' && FIELDS.id.valuePattern?.test(line.text.slice(run.column).trim())) run = null;
  }
  return toBody(outline, runs, item ? range.start : -1);
}

/** The labels, by line within the range. If some are bold, a plain `Error:` is taken for wrapped text. */
function findLabels(
  outline: Outline,
  range: LineRange,
  item: ItemStart | null,
  depth: number,
): Map<number, LabelMatch> {
  const labels = new Map<number, LabelMatch>();
  let hasBold = false;
  for (let index = range.start; index < range.end; index++) {
    const line = lineAt(outline, index);
    const opensItem = item !== null && index === range.start;
    if ((line.kind !== 'text' && line.kind !== 'item') || (opensItem && !item.mayBeLabel)) continue;
    const label = matchLabel(line.text.slice(opensItem ? item.column : line.contentAt));
    if (!label || (line.contentAt > 0 && line.depth > depth + (label.key ? 1 : 0))) continue;
    labels.set(index - range.start, label);
    hasBold ||= label.open !== '' && isStory(label);
  }
  if (hasBold)
    labels.forEach(({ open, close }, offset) => open === '' && close !== '::' && labels.delete(offset));
  return labels;
}

/** Whether the label starts a new field. A bullet with an unknown label is part of the field above the list. */
function opensField(label: LabelMatch, line: Line, run: LineRun | null): boolean {
  if (label.key !== null || line.kind !== 'item' || !run?.label) return true;
  return run.depth > line.depth || run.indent > 0;
}

function isOneParagraph(label: LabelMatch | null): boolean {
  const key = label?.key ?? null;
  return key === 'tags' || key === 'date' || (isHistoryKey(key) && key !== 'note' && key !== 'earlier');
}

function toBody(outline: Outline, runs: readonly LineRun[], itemLine: number): Body {
  const body: Body = { fields: [], prose: [] };
  for (const run of runs) {
    const passage = readPassage(outline, run, run.column, run.indent);
    if (!run.label) {
      if (passage.value !== '') body.prose.push(passage);
      continue;
    }
    const { label, key, open, close } = run.label;
    const line = lineAt(outline, run.start);
    const lead = run.start === itemLine ? `${' '.repeat(run.indent)}- ` : line.text.slice(0, line.contentAt);
    const fits = key !== null && (FIELDS[key].valuePattern?.test(passage.value) ?? true);
    body.fields.push(toField(passage, label, fits ? key : null, { lead, open, close }));
  }
  return body;
}

/** A subheading as a label, with all the text under it as its value. */
export function readSubheading(outline: Outline, section: LineRange): EntryField {
  const heading = lineAt(outline, section.start);
  const label = contentOf(heading).replace(/[:：]$/, '');
  const key = keyOfLabel(label);
  const text = trimRange(outline, { start: section.start + 1, end: section.end });
  const passage =
    text.start < text.end
      ? readPassage(outline, text, 0, 0)
      : readPassage(outline, { start: section.start, end: section.start + 1 }, heading.text.length, 0);
  passage.start = section.start;
  return toField(passage, label, isHistoryKey(key) ? null : key, null);
}
