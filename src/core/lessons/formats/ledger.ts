/** MISTAKE_LEDGER.md, and the drafts beside it: a dated heading and six labelled paragraphs for each lesson. */
import { joinPath } from '../../files/paths.ts';
import type { LessonDocument } from '../entries/entry.ts';
import { escapeHeading } from '../entries/escape.ts';
import type { LessonFormat, NewEntry } from '../entries/format.ts';
import { MARK_IN_PLACE } from '../entries/retirement.ts';
import { addInOrder, fieldBlocks, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';
import { TEXT_KEYS } from '../fields.ts';
import { INPUTS } from '../input.ts';

export const LEDGER_TITLE = '# Mistake Ledger';
export const DRAFTS_TITLE = '# Mistake drafts';

/**
 * It has no reader of its own, because people edit ledgers by hand: it is read by its layout like any other
 * file.
 */
export const ledger: LessonFormat = {
  name: 'ledger',
  recognizesEntry: ({ fields }) => fields.some(({ label }) => /^verified\sfix$/i.test(label)),
  isStrict: true,
  write: writeLedgerEntry,
  opening: ({ role }) => [role === 'drafts' ? DRAFTS_TITLE : LEDGER_TITLE],
  kinds: [
    {
      id: 'ledger',
      name: 'Ledger entry',
      fields: (['title', 'date', ...TEXT_KEYS, 'tags'] as const).map((key) => INPUTS[key]),
      file: ({ ledgerFile }, workflow) => joinPath(workflow, ledgerFile),
    },
  ],
  reviewed: ['confirmed', 'complete', 'real-cause', 'unhedged'],
  retirement: MARK_IN_PLACE,
};

export function writeLedgerEntry({ outline, entries }: LessonDocument, { values, day }: NewEntry): string {
  const sections = entries.filter(({ heading }) => heading !== null);
  const level = outline.lines[sections[0]?.start ?? -1]?.level ?? 2;
  const heading = `${'#'.repeat(level)} ${day}: ${escapeHeading(values.title)}`;
  return addInOrder(
    outline,
    sections,
    day,
    spaced([[heading], ...fieldBlocks(without(values, 'date'), PARAGRAPH)]),
  );
}
