import { describe, expect, it } from 'vitest';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { editLesson, editableFields, valuesOf } from '../../../src/core/lessons/changes/edit-fields.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { SAVED_AS, SHAPES, ledger, look, withoutIds } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const retire = async (vault, words, reason = 'Fixed upstream') =>
  retireLesson(vault, ...(await look(vault, words)), reason);
const restore = async (vault, words) => restoreLesson(vault, ...(await look(vault, words)));

describe('retiring', () => {
  it.each([
    [
      'News/MISTAKE_LEDGER.md',
      '## 2026-02-01: Quote paths\n\n**Status:** retired 2026-03-14: Fixed upstream\n\n**Task:**',
    ],
    [
      'LESSONS.md',
      '## SUCCESS PATTERNS\n\n## RETIRED\n\n### DO NOT skip Quote paths\n\n- **Status:** retired 2026-03-14: Fixed upstream\n- **Why:**',
    ],
    ['MEMORY.md', '7. (Retired 2026-03-14: Fixed upstream) **Quote paths** — On'],
    ['Fleet/lessons.md', 'status: retired\nnote: Fixed upstream\nretired: 2026-03-14\n```'],
    [
      'App/.learnings/LEARNINGS.md',
      '**Retired**: 2026-03-14: Fixed upstream\n**Logged**: 2026-02-01T08:00:00Z\n**Status**: pending',
    ],
    [
      'Plain/MISTAKES.md',
      '## [2026-02-01] Quote paths\n- Status: retired 2026-03-14: Fixed upstream\n- Mistake:',
    ],
  ])('marks the lesson in %s as that format does', async (path, expected) => {
    const { vault, read } = makeVault({ [path]: SHAPES[path] });
    await retire(vault, 'Quote paths');
    expect(withoutIds(read(path))).toContain(expected);
  });

  describe.each(Object.entries(SAVED_AS))('a file %s', (_, save) => {
    it.each(Object.keys(SHAPES))('is undone to the byte, but for the stored id, in %s', async (path) => {
      const { vault, read } = makeVault({ [path]: save(SHAPES[path]) });
      for (const { title, id } of (await loadCatalog(vault)).lessons) {
        expect(await retire(vault, title)).toMatchObject({ id, status: 'retired' });
        expect(await restore(vault, title)).toMatchObject({ id, status: 'active' });
        expect(withoutIds(read(path))).toBe(save(SHAPES[path]));
      }
    });
  });

  it('brings an entry back to its section even when its wording does not say which', async () => {
    const text = '## DO NOT\n\n### Guessing\n\nIt fails.\n\n## PITFALLS\n';
    const { vault, read } = makeVault({ 'LESSONS.md': text });
    await retire(vault, 'Guessing');
    await restore(vault, 'Guessing');
    expect(withoutIds(read('LESSONS.md'))).toBe(text);
  });

  it.each(['-', '---'])('keeps a title that has %s straight below it', async (dashes) => {
    const text = `## [LRN-20260101-001] a\nQuote paths\n${dashes}`;
    const { vault, read } = makeVault({ '.learnings/LEARNINGS.md': text });
    expect(await retire(vault, 'Quote')).toMatchObject({ title: 'Quote paths', status: 'retired' });
    await restore(vault, 'Quote');
    expect(withoutIds(read('.learnings/LEARNINGS.md'))).toBe(text);
  });

  it('keeps the ids of twins when one of them moves', async () => {
    const { vault } = makeVault({
      'LESSONS.md': '## DO NOT\n\n### DO NOT guess\n- **Why:** A\n\n### DO NOT guess\n- **Why:** B\n',
    });
    const catalog = await loadCatalog(vault);
    await retireLesson(vault, catalog, catalog.lessons[0], 'Twin');
    const after = await loadCatalog(vault);
    expect(catalog.lessons.map(({ id }) => findLesson(after, id).cause)).toEqual(['A', 'B']);
  });

  it('restores from an archive into LESSONS.md', async () => {
    const { vault } = makeVault({
      'LESSONS_ARCHIVE.md': '## DO NOT\n\n### DO NOT hurry\n\n- **Why:** Slips.\n',
      'LESSONS.md': SHAPES['LESSONS.md'],
    });
    const [, { id }] = await look(vault, 'hurry');
    await restore(vault, 'hurry');
    expect((await look(vault, 'hurry'))[1]).toMatchObject({
      id,
      status: 'active',
      file: 'LESSONS.md',
      section: 'do-not',
    });
  });

  it('refuses an empty reason, a second retirement and a lesson that has changed', async () => {
    const { vault, write, read } = makeVault({ 'MISTAKE_LEDGER.md': ledger({}) });
    const shown = await look(vault, 'stale');
    await expect(retire(vault, 'stale', ' ')).rejects.toMatchObject({ field: 'reason' });
    await expect(restore(vault, 'stale')).rejects.toThrow('not retired');
    write('MISTAKE_LEDGER.md', ledger({ fix: 'Edited by hand.' }));
    await expect(retireLesson(vault, ...shown, 'Old')).rejects.toThrow('has changed');
    expect(read('MISTAKE_LEDGER.md')).toBe(ledger({ fix: 'Edited by hand.' }));
    await retire(vault, 'stale');
    await expect(retire(vault, 'stale')).rejects.toThrow('already retired');
  });

  it('finds the lesson again after lines were added above it', async () => {
    const { vault, write } = makeVault({ 'MISTAKE_LEDGER.md': ledger({}) });
    const shown = await look(vault, 'stale');
    write('MISTAKE_LEDGER.md', ledger({ title: 'Newcomer' }, {}));
    await retireLesson(vault, ...shown, 'Old');
    expect((await loadCatalog(vault)).lessons.map(({ status }) => status)).toEqual(['active', 'retired']);
  });
});

describe.each(Object.keys(SHAPES))('editing in %s', (path) => {
  it('changes nothing when every field comes back as it was', async () => {
    const { vault, read } = makeVault({ [path]: SHAPES[path] });
    const [, lesson] = await look(vault, 'Quote paths');
    await editLesson(vault, lesson, valuesOf(lesson));
    expect(read(path)).toBe(SHAPES[path]);
  });

  it('changes every field that it offers, and keeps the id', async () => {
    const { vault } = makeVault({ [path]: SHAPES[path] });
    const [, lesson] = await look(vault, 'Quote paths');
    const special = { date: '2026-02-20', tags: '#one #two' };
    const values = Object.fromEntries(
      editableFields(lesson).map(({ key }) => [key, special[key] ?? `New ${key}`]),
    );
    await editLesson(vault, lesson, values);
    expect(valuesOf(findLesson(await loadCatalog(vault), lesson.id))).toMatchObject(values);
  });
});

it('takes no date from its own status line', async () => {
  const { vault } = makeVault({
    'LESSONS.md': '## DO NOT\n\n### DO NOT use npm\n- **Why:** It breaks the lock file.\n',
  });
  expect(await retire(vault, 'npm')).toMatchObject({ status: 'retired', date: null });
});

it('a lesson that is marked retired twice is not reported as restored, and stays where it is', async () => {
  const path = 'News/MISTAKE_LEDGER.md';
  const text = ledger({
    lines: ['**Status:** retired 2026-04-01: old', '**Status:** retired 2026-05-01: again'],
  });
  const { vault, read } = makeVault({ [path]: text });
  await expect(restoreLesson(vault, ...(await look(vault, 'stale')))).rejects.toThrow('by hand');
  expect(read(path)).toBe(text);
});

it('an entry with more fields than a call takes arguments is read and edited', async () => {
  const fields = 'Why: a\n'.repeat(130_000);
  const { vault } = makeVault({ '.learnings/ERRORS.md': `## [ERR-20260314-001] a\n### Metadata\n${fields}` });
  const catalog = await loadCatalog(vault);
  expect(catalog.problems).toEqual([]);
  expect((await retireLesson(vault, catalog, catalog.lessons[0], 'Old')).status).toBe('retired');
});

it('retiring is refused when an unclosed fence would hide the mark', async () => {
  const files = { 'MISTAKE_LEDGER.md': '**Fix:** a\n```\n' };
  const { vault, snapshot } = makeVault(files);
  const catalog = await loadCatalog(vault);
  await expect(retireLesson(vault, catalog, catalog.lessons[0], 'Old')).rejects.toThrow('never closed');
  expect(snapshot()).toEqual(files);
});
