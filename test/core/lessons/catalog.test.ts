import { expect, it } from 'vitest';
import { findLesson, loadCatalog, loadFiles } from '../../../src/core/lessons/catalog/catalog.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { createLessonSearch, filterLessons } from '../../../src/core/search/search.ts';
import {
  defaultWorkflow,
  inheritedLessons,
  workflowTree,
} from '../../../src/core/lessons/catalog/workflows.ts';
import { SHAPES, ledger, parse } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const load = (files, options?) => loadCatalog(makeVault(files, options).vault);
const NESTED = {
  'MISTAKE_LEDGER.md': ledger({ title: 'Root' }),
  'Work/10.Blog/MISTAKE_LEDGER.md': ledger({ title: 'Blog' }, { title: 'Blog too' }),
  'Work/2.News/01.instructions.md': 'Steps.',
  'Work/2.News/Old/tasks/lessons.md': '- Old one.\n',
  'Work/Other/AGENTS.md': 'No lessons here.',
};

it('shows workflows as a tree with counts', async () => {
  const catalog = await load(NESTED);
  expect(
    workflowTree(catalog, catalog.lessons).map(({ name, depth, own, total }) => [name, depth, own, total]),
  ).toEqual([
    ['Whole vault', 0, 1, 4],
    ['Work', 1, 0, 3],
    ['2.News', 2, 0, 1],
    ['Old', 3, 1, 1],
    ['10.Blog', 2, 2, 2],
  ]);
  expect(inheritedLessons(catalog.lessons, 'Work/2.News').map(({ title }) => title)).toEqual(['Root']);
});

it("defaults to the note's workflow, then its folder, and never the whole vault", async () => {
  const catalog = await load(NESTED);
  const notes = ['Work/2.News/Drafts/a.md', 'Work/Other/a.md', 'a.md', null];
  expect(notes.map((note) => defaultWorkflow(catalog, note))).toEqual([
    'Work/2.News',
    'Work/Other',
    null,
    null,
  ]);
});

it('leaves out ignored and hidden paths, but reads any file that is named', async () => {
  const files = { 'Old/lessons.md': '- One.\n', '.trash/lessons.md': '- Two.\n', 'Notes.md': '- Three.\n' };
  const { vault } = makeVault(files, { settings: { ignoredPaths: ['Old'] } });
  expect((await loadCatalog(vault)).lessons).toEqual([]);
  expect((await loadFiles(vault, ['Notes.md'])).lessons).toMatchObject([{ title: 'Three' }]);
  await expect(loadFiles(vault, ['Absent.md'])).rejects.toThrow('no file Absent.md');
});

it('reports a conflict copy rather than double its lessons', async () => {
  const copy = 'MISTAKE_LEDGER.sync-conflict-20260314-101500-ABCDEFG.md';
  const catalog = await load({ 'MISTAKE_LEDGER.md': ledger({}), [copy]: ledger({}) });
  expect(catalog).toMatchObject({ lessons: [{ file: 'MISTAKE_LEDGER.md' }], problems: [{ file: copy }] });
});

it('keeps ids unique when a folder with stored ids is copied', async () => {
  const text = ledger({ lines: ['**Id:** abcdefghij'] });
  const { vault, read } = makeVault({ 'A/MISTAKE_LEDGER.md': text, 'B/MISTAKE_LEDGER.md': text });
  const catalog = await loadCatalog(vault);
  const [first, second] = catalog.lessons;
  expect(first.id).not.toBe(second.id);
  await retireLesson(vault, catalog, findLesson(catalog, second.id), 'A copy');
  expect(read('A/MISTAKE_LEDGER.md')).toBe(text);
  expect(findLesson(await loadCatalog(vault), second.id).status).toBe('retired');
});

it("accepts a row's own id only where it is unambiguous", async () => {
  const catalog = await load({
    'Fleet/lessons.md': SHAPES['Fleet/lessons.md'],
    'A/lessons.md': 'LESSON\nid: lesson-0001\nrule: Other.\n',
  });
  expect(findLesson(catalog, 'lesson-0004').title).toBe('Quote paths');
  expect(() => findLesson(catalog, 'lesson-0001')).toThrow('names 2 lessons');
  expect(() => findLesson(catalog, 'nope')).toThrow('No lesson');
});

it('searches by prefix, without accents, in Japanese and in any case, and follows changes', async () => {
  const { lessons } = parse(
    'lessons.md',
    '- Résumé uploads fail.\n- 請求書の金額を確認する。\n- Check invoices.\n  - Tags: money/out\n',
  );
  const { sync, search } = createLessonSearch();
  await sync(lessons, () => undefined);
  expect(['resume upl', '金額', 'INVOICE'].map(search)).toEqual(lessons.map(({ id }) => [id]));
  await sync(lessons.slice(1), () => undefined);
  expect(search('resume')).toEqual([]);
  expect(filterLessons(lessons, { tag: '#Money' })).toEqual([lessons[2]]);
});
