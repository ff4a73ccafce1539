import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editSteps } from '../../../src/core/lessons/changes/edit-fields.ts';
import { cleanValues } from '../../../src/core/lessons/input.ts';
import { insertEntry } from '../../../src/core/lessons/changes/insert.ts';
import { kindNamed } from '../../../src/core/lessons/formats/index.ts';
import { retireEdit } from '../../../src/core/lessons/changes/retire.ts';
import { entryEdit } from '../../../src/core/lessons/changes/checked-change.ts';
import { NOTES, SAVED_AS, SHAPES, TABLE, parse } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const RUNS = { seed: 20260314, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) };
const PIECES = [
  ...[
    'word',
    'Zwölf 日本語 🙂',
    '\n',
    '\n',
    '\n',
    '\n\n',
    ' ',
    '  ',
    '    ',
    '\t',
    '\\',
    '\\\\',
    '`',
    '(',
    ')',
    '*',
    '**',
    '#',
  ],
  ...[
    '## heading',
    '**Status:** retired',
    'Status: retired',
    '**Id:** abcdefghij',
    '**Odd**: x',
    'Fix: x',
    'rule: x',
  ],
  ...[
    '```',
    '\n```js\n',
    '\n```\n',
    '~~~',
    '<!--',
    '-->',
    '<script>',
    '%%',
    '$$',
    '---',
    '===',
    '- ',
    '1. ',
    '> ',
  ],
  ...[
    '\nLESSON\nrule: forged\n',
    '<<<<<<< a',
    '=======',
    '>>>>>>> b',
    '**Lesson #3 — X.**',
    '(Retired 2026-01-01: x)',
    '[[Note]]',
  ],
];
const typed = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join('').trim())
  .filter((text) => text !== '');
const saved = fc.constantFrom(...Object.values(SAVED_AS));

/** What is left of `after` once the bytes that it shares with `before` at both ends are set aside. */
function changedSpan(before, after) {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - start && before.at(-1 - tail) === after.at(-1 - tail))
    tail++;
  return {
    removed: before.slice(start, before.length - tail),
    added: after.slice(start, after.length - tail),
  };
}

describe.each([
  ['ledger', 'News/MISTAKE_LEDGER.md'],
  ['ledger', 'Tight/MISTAKE_LEDGER.md'],
  ['do-not', 'LESSONS.md'],
  ['pitfall', 'LESSONS.md'],
  ['success', 'LESSONS.md'],
  ['hard-won', 'MEMORY.md'],
  ['row', 'Fleet/lessons.md'],
  [null, 'Plain/MISTAKES.md'],
  [null, 'App/.learnings/LEARNINGS.md'],
])('a new %s entry in %s', (kind, path) => {
  const keys = kindNamed(kind ?? 'pitfall')
    .fields.filter(({ multiline }) => multiline)
    .map(({ key }) => key);

  it('reads back as typed, and only adds bytes', () => {
    const { vault } = makeVault();
    const fields = fc.record(Object.fromEntries(keys.map((key) => [key, typed])));
    const property = fc.property(typed, fields, saved, (words, values, save) => {
      const { title } = cleanValues({ title: `Title ${words}` });
      const before = save(SHAPES[path]);
      const after = insertEntry(vault, before, {
        path,
        kind,
        values: { ...values, title, date: '2026-02-15' },
      }).file.outline.text;

      const known = parse(path, before).lessons.map(({ id }) => id);
      const added = parse(path, after).lessons.filter(({ id }) => !known.includes(id));
      expect(added).toMatchObject([{ status: 'active', date: '2026-02-15' }]);
      if (kind === 'hard-won')
        for (const value of Object.values(values)) expect(added[0].text).toContain(value);
      else expect(added[0]).toMatchObject(values);
      expect(added[0].title.replace(/^DO NOT /, '').split(/\s+/)).toEqual(title.split(/\s+/));
      expect(changedSpan(before, after).removed).toBe('');
      expect(/[^\r]\n/.test(after)).toBe(!before.includes('\r'));
    });
    fc.assert(property, RUNS);
  });
});

describe.each(Object.keys(SHAPES))('in %s', (path) => {
  function expectOnlyEntryChanged(before, after, { line, endLine }) {
    const lines = before.split('\n');
    expect(after.startsWith(lines.slice(0, line - 1).join('\n'))).toBe(true);
    expect(after.endsWith(lines.slice(endLine).join('\n'))).toBe(true);
  }

  it('an edited field reads back as typed, and every other byte stays', () => {
    const { vault } = makeVault();
    const property = fc.property(fc.constantFrom('fix', 'applies'), typed, saved, (key, value, save) => {
      const before = save(SHAPES[path]);
      const lesson = parse(path, before).lessons[1];
      const after = entryEdit(vault.settings, lesson, editSteps(lesson, { [key]: value })).change(before);
      const { lessons } = parse(path, after);
      expect(lessons).toHaveLength(3);
      expect(lessons[1]).toMatchObject({
        id: lesson.id,
        status: 'active',
        text: lesson.text,
        cause: lesson.cause,
        [key]: value,
      });
      expectOnlyEntryChanged(before, after, lesson);
    });
    fc.assert(property, RUNS);
  });

  it('the reason for retiring reads back as typed', () => {
    const { vault } = makeVault();
    const property = fc.property(typed, saved, (words, save) => {
      const note = `Because ${words}`.replace(/\s+/g, ' ');
      const before = save(SHAPES[path]);
      const lesson = parse(path, before).lessons[1];
      const after = retireEdit(vault, lesson, note).change(before);
      const retired = parse(path, after).lessons.find(({ id }) => id === lesson.id);
      expect(retired).toMatchObject({
        title: lesson.title,
        text: lesson.text,
        retired: { date: '2026-03-14', note },
      });
      if (lesson.format !== 'lessons-md') expectOnlyEntryChanged(before, after, lesson);
    });
    fc.assert(property, RUNS);
  });
});

describe.each(Object.entries({ '.claude/napkin.md': TABLE, ...NOTES }))('in %s', (path, text) => {
  const lessonIn = (source, id = null) =>
    parse(path, source).lessons.find((each) => (id ? each.id === id : each.title.startsWith('Quote')));

  it('an edited field and the reason for retiring read back as typed', () => {
    const { vault } = makeVault();
    const keys = fc.constantFrom('fix', 'cause', 'applies');
    const property = fc.property(keys, typed, typed, saved, (key, words, reason, save) => {
      const [value, note] = [`Do ${words}`, `Because ${reason}`.replace(/\s+/g, ' ')];
      const before = lessonIn(save(text));
      const edited = entryEdit(vault.settings, before, editSteps(before, { [key]: value })).change(
        save(text),
      );
      const after = retireEdit(vault, lessonIn(edited, before.id), note).change(edited);
      const { title, date, wentWrong, fix, cause, text: prose } = before;
      expect(lessonIn(after, before.id)).toMatchObject({
        ...(date && { date }),
        ...{ title, wentWrong, fix, cause, text: prose, warnings: [] },
        [key]: value,
        retired: { date: '2026-03-14', note },
      });
      expect(parse(path, after).problems).toEqual([]);
      expect(/[^\r]\n/.test(after)).toBe(!save(text).includes('\r'));
    });
    fc.assert(property, RUNS);
  });
});

it('a new table row reads back as typed, and every line stays', () => {
  const { vault } = makeVault();
  const fields = fc.record({
    wentWrong: typed.map((words) => `Did ${words}`),
    cause: typed,
    fix: typed.map((words) => `Do ${words}`),
  });
  const property = fc.property(fields, saved, (values, save) => {
    const insertion = { path: '.claude/napkin.md', kind: null, values: { ...values, title: 'New' } };
    const { lesson, file } = insertEntry(vault, save(TABLE), insertion);
    expect(lesson).toMatchObject({ ...values, title: 'New', status: 'active', format: 'table' });
    expect(file.outline.text.startsWith(save(TABLE))).toBe(true);
  });
  fc.assert(property, RUNS);
});
