import { expect, it } from 'vitest';
import { entryEdit } from '../../../src/core/lessons/changes/checked-change.ts';
import { entriesEdits } from '../../../src/core/lessons/changes/many-entries.ts';
import { addHistory } from '../../../src/core/lessons/entries/edit-entry.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { ledger, parse, SAVED_AS, SHAPES } from '../../support/lessons.ts';

const LEDGER = 'MISTAKE_LEDGER.md';
const confirm = addHistory('confirmed', '2026-03-14');
const TEXTS = { ...SHAPES, [LEDGER]: ledger({}, { title: 'Other' }, {}, { fix: 'A namesake.' }) };

function together(text, lessons, steps = [confirm]) {
  const [edit] = entriesEdits(
    DEFAULT_SETTINGS,
    lessons.map((lesson) => ({ lesson, steps })),
  );
  return edit.change(text);
}

it.each(Object.keys(TEXTS))('writes the same bytes to %s as one edit after another', (path) => {
  for (const saved of Object.values(SAVED_AS)) {
    const text = saved(TEXTS[path]);
    const lessons = parse(path, text).lessons.filter(({ status }) => status === 'active');
    const inTurn = lessons.reduce(
      (result, lesson) => entryEdit(DEFAULT_SETTINGS, lesson, [confirm]).change(result),
      text,
    );
    expect(together(text, lessons)).toBe(inTurn);
  }
});

it('shows each step only its own entry of a long ledger', () => {
  const text = ledger(...Array.from({ length: 40 }, (_, at) => ({ title: `Entry ${at}` })));
  const seen = new Set();
  const step = (located) => (seen.add(located.file.entries.length), confirm(located));
  expect(together(text, parse(LEDGER, text).lessons, [step]).match(/Confirmed:/g)).toHaveLength(40);
  expect([...seen]).toEqual([1]);
});

it('refuses when one of the lessons has changed since it was shown', () => {
  const text = ledger({ title: 'One' }, { title: 'Two', fix: 'Old words.' });
  const edited = text.replace('Old words', 'New words');
  expect(() => together(edited, parse(LEDGER, text).lessons)).toThrow('"Two" has changed');
});
