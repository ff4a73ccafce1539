/** LESSON rows: a keyword and `key: value` lines under it. They may stand anywhere in any lesson file. */
import { joinPath } from '../../files/paths.ts';
import { findRows, type KeywordRow } from '../../markdown/keyword-rows.ts';
import type { Outline } from '../../markdown/outline.ts';
import type { LineRange } from '../../markdown/sections.ts';
import type { Problem } from '../../refusal.ts';
import { firstSentence, oneLine, sameWords } from '../../text/sentences.ts';
import { addHistory, removeLastField, rowLabel, setHistory } from '../entries/edit-entry.ts';
import { fieldFor, toField, type Entry, type EntryField, type LessonDocument } from '../entries/entry.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { keyOfLabel } from '../entries/labels.ts';
import { readPassage } from '../entries/passage.ts';
import { readDatedNote, toEntry } from '../entries/read-entry.ts';
import { isRetiredStatus, RETIRED_STATUS, retiredLine } from '../entries/retirement.ts';
import { isTemplate } from '../entries/templates.ts';
import { addInOrder, fieldBlocks, fieldLines, ROW } from '../entries/write-entry.ts';
import { INPUTS, relabelled } from '../input.ts';
import { fleetFile } from './file-names.ts';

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

export const row: LessonFormat = {
  name: 'row',
  readBlocks: readRows,
  write: writeRow,
  promotedValues: (rule, { cause, wentWrong, applies }) => ({ ...rule, cause: cause || wentWrong, applies }),
  finishesOwnDrafts: true,
  kinds: [
    {
      id: 'row',
      name: 'LESSON row',
      fields: [
        INPUTS.date,
        relabelled('fix', 'Rule'),
        relabelled('cause', 'Why'),
        relabelled('applies', 'Trigger'),
        INPUTS.scope,
        INPUTS.source,
      ],
      file: (settings, workflow) =>
        workflow === '' ? fleetFile(settings) : joinPath(workflow, settings.ledgerFile),
    },
  ],
  reviewed: ['real-cause', 'unhedged'],
  retirement: {
    read(entry) {
      const status = entry.fields.find(isRetiredStatus);
      if (!status) return null;
      const { date } = readDatedNote(retiredLine(entry)?.value ?? status.value.replace(RETIRED_STATUS, ''));
      return { date, note: entry.fields.filter(({ key }) => key === 'note').at(-1)?.value ?? '' };
    },
    mark: (_entry, day, reason) => [
      setHistory('status', 'retired'),
      addHistory('note', reason),
      addHistory('retired', day),
    ],
    unmark: [
      setHistory('status', 'active'),
      removeLastField(({ key }) => key === 'note'),
      removeLastField(({ key }) => key === 'retired'),
    ],
  },
};

function readRows(
  path: string,
  outline: Outline,
): { ranges: LineRange[]; entries: Entry[]; problems: Problem[] } {
  const rows = findRows(outline, 'LESSON').filter(({ cells }) => cells.length > 0);
  const entries: Entry[] = [];
  const problems: Problem[] = [];
  for (const entry of rows.map((each) => rowEntry(outline, each))) {
    if (isTemplate(entry) || /[xn]{3}$/i.test(entry.ownId ?? '')) continue;
    if (fieldFor(entry.fields, 'fix')?.value) entries.push(entry);
    else
      problems.push({
        file: path,
        line: entry.start + 1,
        message: 'This LESSON row has no "rule:" line. Add one.',
      });
  }
  return { ranges: rows, entries, problems };
}

function rowEntry(outline: Outline, { start, end, cells }: KeywordRow): Entry {
  const fields = cells.map((cell): EntryField => {
    const key = cell.label.toLowerCase() === 'id' ? null : keyOfLabel(cell.label);
    return toField(readPassage(outline, cell, cell.valueAt, 2), cell.label, key, ROW);
  });
  const value = (key: 'title' | 'fix' | 'status'): string => fieldFor(fields, key)?.value ?? '';
  const title = { value: oneLine(value('title')) || firstSentence(value('fix')), span: null };
  const entry = toEntry(
    { format: row, dated: null },
    { shape: 'row', start, end, bodyStart: start + 1, heading: null },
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

function writeRow({ outline, entries }: LessonDocument, { values, day }: NewEntry): string {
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
