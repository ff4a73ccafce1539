import { findRows, type KeywordRow } from '../../markdown/keyword-rows.ts';
import type { Outline } from '../../markdown/outline.ts';
import type { Problem } from '../../refusal.ts';
import { firstSentence, oneLine, sameWords } from '../../text/sentences.ts';
import { rowLabel } from '../entries/edit-entry.ts';
import { fieldFor, toField, type Document, type Entry, type EntryField } from '../entries/entry.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { readPassage } from '../entries/passage.ts';
import { toEntry } from '../entries/read-entry.ts';
import { isTemplate } from '../entries/templates.ts';
import { addInOrder, fieldBlocks, fieldLines, ROW } from '../entries/write-entry.ts';
import type { NewEntry } from './format.ts';

const LABELS = {
  date: 'date',
  scope: 'scope',
  fix: 'rule',
  cause: 'why',
  applies: 'trigger',
  source: 'source',
  status: 'status',
  title: 'title',
} as const;

export function readRows(
  path: string,
  outline: Outline,
): { rows: KeywordRow[]; entries: Entry[]; problems: Problem[] } {
  const rows = findRows(outline, 'LESSON').filter(({ cells }) => cells.length > 0);
  const entries: Entry[] = [];
  const problems: Problem[] = [];
  for (const entry of rows.map((row) => rowEntry(outline, row))) {
    if (isTemplate(entry) || /[xn]{3}$/i.test(entry.ownId ?? '')) continue;
    if (fieldFor(entry.fields, 'fix')?.value) entries.push(entry);
    else
      problems.push({
        file: path,
        line: entry.start + 1,
        message: 'This LESSON row has no "rule:" line. Add one.',
      });
  }
  return { rows, entries, problems };
}

function rowEntry(outline: Outline, row: KeywordRow): Entry {
  const fields = row.cells.map((cell): EntryField => {
    const key = cell.label.toLowerCase() === 'id' ? null : keyOfLabel(cell.label);
    return toField(readPassage(outline, cell, cell.valueAt, 2), cell.label, key, ROW);
  });
  const value = (key: 'title' | 'fix' | 'status'): string => fieldFor(fields, key)?.value ?? '';
  const title = { value: oneLine(value('title')) || firstSentence(value('fix')), span: null };
  const entry = toEntry(
    { outline, format: 'row', dated: null },
    { shape: 'row', start: row.start, end: row.end, bodyStart: row.start + 1, heading: null },
    { fields, prose: [] },
    { title, dated: null },
  );
  if (!/^(?:$|active|retired)/i.test(value('status'))) {
    entry.warnings.push(
      `The status "${value('status')}" is neither active nor retired, so it counts as active.`,
    );
  }
  entry.ownId = fields.find(({ label }) => label.toLowerCase() === 'id')?.value ?? null;
  return entry;
}

export function writeRow({ outline, entries }: Document, { values, day }: NewEntry): string {
  const rows = entries.filter(({ shape }) => shape === 'row');
  const used = [...outline.text.matchAll(/^id\s?[:：]\s*lesson-(\d{1,9})\b/gim)].map((match) =>
    Number(match[1]),
  );
  const id = `lesson-${String(used.reduce((a, b) => Math.max(a, b), 0) + 1).padStart(4, '0')}`;
  const rule = values.fix ?? '';
  const title =
    sameWords(values.title, firstSentence(rule)) || sameWords(values.title, rule) ? '' : values.title;
  const all = { scope: 'all', status: 'active', ...values, date: day, title };
  // A draft has no status, and gets its number when it is finished.
  const lines = [
    'LESSON',
    ...(all.status ? fieldLines(ROW, 'id', id) : []),
    ...fieldBlocks(all, ROW, LABELS, rowLabel).flat(),
  ];
  return addInOrder(outline, rows, day, lines);
}
