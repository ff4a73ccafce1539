import type { Document } from '../entries/entry.ts';
import { escapeHeading } from '../entries/escape.ts';
import { addInOrder, fieldBlocks, PARAGRAPH, spaced, without } from '../entries/write-entry.ts';
import type { NewEntry } from './format.ts';

export const LEDGER_TITLE = '# Mistake Ledger';
export const DRAFTS_TITLE = '# Mistake drafts';

/** A ledger is read like any other file of headings; only its writing is fixed. */
export function writeLedgerEntry({ outline, entries }: Document, { values, day }: NewEntry): string {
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
