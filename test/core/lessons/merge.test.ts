import { expect, it } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { editLesson, valuesOf } from '../../../src/core/lessons/changes/edit-fields.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import {
  hasLostSources,
  rulesLeftWithoutSource,
  sourcesOf,
  survivorOf,
} from '../../../src/core/lessons/catalog/provenance.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { SHAPES, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

async function merge(vault, from, into, wording = 'survivor') {
  const [[catalog, duplicate], [, survivor]] = [await look(vault, from), await look(vault, into)];
  return mergeLessons(vault, catalog, { duplicate, survivor, wording });
}
const promoteTo = async (vault, words, file, rule) =>
  promote(vault, { sources: [(await look(vault, words))[1]], file, rule });
const titles = (lessons) => lessons.map(({ title }) => title);
const OTHERS = { 'MISTAKE_LEDGER.md': ledger({ title: 'Elder' }, { title: 'Eldest' }) };

it.each(Object.keys(SHAPES))('keeps a rule tied to the survivors of its source in %s', async (path) => {
  const { vault } = makeVault({ [path]: SHAPES[path].replace('- **Tags:** #shell\n', ''), ...OTHERS });
  await promoteTo(vault, 'Quote paths', 'AGENTS.md', 'Mind spaces.');
  await merge(vault, 'Quote paths', 'Elder');
  await merge(vault, 'Elder', 'Eldest');
  expect(titles(sourcesOf(...(await look(vault, 'Mind'))))).toEqual([
    expect.stringContaining('Quote paths'),
    'Elder',
    'Eldest',
  ]);
  expect(hasLostSources(...(await look(vault, 'Mind')))).toBe(false);
  const [, { workflow }] = await look(vault, 'Quote paths');
  expect((await briefFolder(vault, { workflow })).text).not.toContain('Eldest');
  expect(titles(rulesLeftWithoutSource(...(await look(vault, 'Eldest'))))).toEqual(['Mind spaces.']);
  await retireLesson(vault, ...(await look(vault, 'Eldest')), 'Gone');
  expect(hasLostSources(...(await look(vault, 'Mind')))).toBe(true);
});

it.each(['AGENTS.md', 'MEMORY.md'])('gives a rule in %s the sources of one merged into it', async (file) => {
  const { vault } = makeVault(OTHERS);
  await promoteTo(vault, 'Elder', file, 'Mind spaces.');
  await promoteTo(vault, 'Eldest', file, 'Watch for gaps.');
  await merge(vault, 'Watch for', 'Mind');
  expect(titles(sourcesOf(...(await look(vault, 'Mind'))))).toEqual(['Elder', 'Eldest']);
  await merge(vault, 'Elder', 'Mind');
  await merge(vault, 'Eldest', 'Mind');
  expect(hasLostSources(...(await look(vault, 'Mind')))).toBe(false);
});

it.each(['Use quotes.', 'On 2026-03-05 it broke again.'])(
  'keeps a date that stood only in words which become: %s',
  async (text) => {
    const files = {
      'MEMORY.md': `## Hard-Won Lessons\n\n1. **Quote paths** — On 2026-02-01 a space split it.\n2. **Spaces** — ${text}\n`,
    };
    const expected = { date: '2026-02-01', text };
    expect(await merge(makeVault(files).vault, 'Spaces', 'Quote', 'duplicate')).toMatchObject(expected);
    const { vault } = makeVault(files);
    const [, lesson] = await look(vault, 'Quote');
    expect(await editLesson(vault, lesson, { ...valuesOf(lesson), text })).toMatchObject(expected);
  },
);

it.each(Object.keys(SHAPES))('keeps the words that a merge replaces in %s', async (path) => {
  const newer = { title: 'Newer', wentWrong: 'New story.', cause: 'New cause.', fix: 'New fix.' };
  const { vault, read } = makeVault({ [path]: SHAPES[path], 'Other/MISTAKE_LEDGER.md': ledger(newer) });
  const [, before] = await look(vault, 'Quote paths');
  const after = await merge(vault, 'Newer', 'Quote paths', 'duplicate');
  expect(after.fix).toBe('New fix.');
  for (const words of [before.fix, before.cause, before.wentWrong, before.text].filter(Boolean))
    expect(read(path).replace(/\s+/g, ' ')).toContain(words.replace(/\s+/g, ' '));
});

it('keeps the replaced words of a bare bullet, and out of the briefing', async () => {
  const { vault, read } = makeVault({
    'tasks/lessons.md': '- Use pnpm here, never npm.\n- Install with pnpm.\n',
  });
  await merge(vault, 'Install', 'Use pnpm', 'duplicate');
  expect(read('tasks/lessons.md')).toContain('**Earlier wording:** Use pnpm here, never npm.');
  expect((await briefFolder(vault, { workflow: '' })).text).not.toContain('never npm');
});

it('does not let a lesson that cannot block by tag replace one that does', async () => {
  const { vault, snapshot } = makeVault({ 'LESSONS.md': SHAPES['LESSONS.md'] });
  await expect(merge(vault, 'Quote paths', 'Last')).rejects.toThrow('the other way round');
  expect(snapshot()).toEqual({ 'LESSONS.md': SHAPES['LESSONS.md'] });
  expect(await merge(vault, 'Last', 'Quote paths')).toMatchObject({ section: 'do-not' });
});

it('follows a merged lesson to the one that stands for it now', async () => {
  const { vault } = makeVault({ ...OTHERS, 'A/MISTAKE_LEDGER.md': ledger({ title: 'Newest' }) });
  await merge(vault, 'Newest', 'Elder');
  await merge(vault, 'Elder', 'Eldest');
  for (const title of ['Newest', 'Eldest'])
    expect(survivorOf(...(await look(vault, title))).title).toBe('Eldest');
});

it('takes a prohibition along with the words that it forbids', async () => {
  const { vault } = makeVault({ ...OTHERS, 'lessons.md': '## Never\n\n- Force-push to main.\n- Guess.\n' });
  expect((await merge(vault, 'Force-push', 'Eldest', 'duplicate')).fix).toBe('Never: Force-push to main.');
});
