import { join } from 'node:path/posix';
import { describe, expect, it } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { guardRecords } from '../../../src/core/guards/guard.ts';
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
import { guardLines, ledger, look, SAVED_AS, SHAPES } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

async function merge(vault, from, into, wording = 'survivor') {
  const [[catalog, duplicate], [, survivor]] = [await look(vault, from), await look(vault, into)];
  return (await mergeLessons(vault, catalog, { duplicate, survivor, wording })).kept;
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
  expect((await briefFolder(vault, { workflow })).text).toContain('Eldest');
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

const SCRIPT =
  'Run this:\n\n```sh\n# list the links\n\ncheck-links issue.md\n  --strict\n```\n\n- then read\n- and send';

it.each(Object.keys(SHAPES).flatMap((path) => Object.keys(SAVED_AS).map((saved) => [path, saved])))(
  'keeps every line that a merge replaces in %s, saved %s',
  async (path, saved) => {
    const newer = { title: 'Newer', wentWrong: 'New story.', cause: 'New cause.', fix: 'New fix.' };
    const { vault, write } = makeVault({ [path]: SAVED_AS[saved](SHAPES[path]) });
    const [, plain] = await look(vault, 'Quote paths');
    const { id, workflow } = plain;
    // A title that is read from the fix has to stay recognisable.
    const before = await editLesson(vault, plain, { fix: `Quote paths.\n${SCRIPT}` });
    write(join(workflow, 'Below/MISTAKE_LEDGER.md'), ledger({ ...newer, lines: [guardLines()] }));

    const after = await merge(vault, 'Newer', 'Quote paths', 'duplicate');
    expect(after).toMatchObject({ id, fix: 'New fix.', cause: 'New cause.' });
    const earlier = after.fields.filter(({ key }) => key === 'earlier').map(({ value }) => value);
    expect(earlier).toContain(`Verified fix:\nQuote paths.\n${SCRIPT}`);
    for (const words of [before.cause, before.wentWrong].filter(Boolean))
      expect(earlier.join()).toContain(words);
    expect(guardRecords(after)).toHaveLength(1);
    expect((await briefFolder(vault, { workflow })).text).not.toContain('check-links');
  },
);

it('puts advice that has no label where the kept lesson gives its own', async () => {
  const { vault } = makeVault({
    'lessons.md': '## Paths\n\nSeen in March.\n\n**Fix:** Escape spaces.\n',
    'A/lessons.md': '- Quote every path.\n',
  });
  await merge(vault, 'Quote every', 'Paths', 'duplicate');
  expect((await briefFolder(vault, { workflow: '' })).text).toContain('Do: Quote every path.');
});

it.each([
  ['a pitfall under a DO NOT heading', { 'LESSONS.md': SHAPES['LESSONS.md'] }, 'Last', 'Quote paths'],
  ['advice under "Never"', { ...OTHERS, 'lessons.md': '## Never\n\n- Push.\n- Guess.\n' }, 'Elder', 'Push'],
  ['a lesson in a rule', { ...OTHERS, 'AGENTS.md': '## Rules from lessons\n\n- Push.\n' }, 'Elder', 'Push'],
])('does not put the words of %s', async (_, files, from, into) => {
  const { vault, snapshot } = makeVault(files);
  await expect(merge(vault, from, into, 'duplicate')).rejects.toThrow('Keep its wording');
  expect(snapshot()).toEqual(files);
});

it('refuses a merge by which a workflow would lose the lesson', async () => {
  const files = { ...OTHERS, 'A/MISTAKE_LEDGER.md': ledger({ title: 'Local' }) };
  const { vault, snapshot } = makeVault(files);
  await expect(merge(vault, 'Elder', 'Local')).rejects.toThrow('Whole vault would lose this lesson');
  expect(snapshot()).toEqual(files);
});

it('briefs new wording that a rule from the kept lesson does not have', async () => {
  const { vault } = makeVault({
    'MISTAKE_LEDGER.md': ledger({ title: 'Elder' }, { title: 'Newer', fix: 'Follow each redirect.' }),
  });
  await promoteTo(vault, 'Elder', 'AGENTS.md', 'Mind the links.');
  await merge(vault, 'Newer', 'Elder', 'duplicate');
  expect((await briefFolder(vault, { workflow: '' })).text).toMatch(/Follow each redirect/);
});

it('briefs the advice that a promoted bullet takes over', async () => {
  const { vault } = makeVault({
    'LESSONS.md': '- Elder links go stale.\n',
    'MISTAKE_LEDGER.md': ledger({ title: 'Newer', fix: 'Follow each redirect.' }),
  });
  await promoteTo(vault, 'Elder', 'AGENTS.md', 'Mind the links.');
  await merge(vault, 'Newer', 'Elder', 'duplicate');
  expect((await briefFolder(vault, { workflow: '' })).text).toMatch(/Follow each redirect/);
});

describe('a secret', () => {
  const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
  const RULES = '## Rules from lessons\n\n- Mind the links.\n';

  it('stays as it was written in the words that are replaced', async () => {
    const elder = { title: 'Elder', fix: `Log in with ${TOKEN} first.`, task: `Use ${TOKEN}.` };
    const { vault, read } = makeVault({ 'MISTAKE_LEDGER.md': ledger(elder, { title: 'Newer', task: '' }) });
    await merge(vault, 'Newer', 'Elder', 'duplicate');
    expect(read('MISTAKE_LEDGER.md')).toContain(`**Earlier wording:** Verified fix: ${elder.fix}`);
    expect(read('MISTAKE_LEDGER.md')).toContain(`**Task:** ${elder.task}`);
    expect(read('MISTAKE_LEDGER.md')).not.toContain('[redacted]');
  });

  it.each([
    ['wording', { fix: `Log in with ${TOKEN}.` }, 'duplicate'],
    ['a guard', { lines: [guardLines('block command `ghp_`', `echo ${TOKEN}`)] }, 'survivor'],
  ])('in %s is not copied, masked or whole', async (_, values, wording) => {
    const files = { 'MISTAKE_LEDGER.md': ledger({ title: 'Elder' }, { title: 'Newer', ...values }) };
    const { vault, snapshot } = makeVault(files);
    await expect(merge(vault, 'Newer', 'Elder', wording)).rejects.toThrow('seems to hold a secret');
    expect(snapshot()).toEqual(files);
  });

  it('in a title, a tag or a note does not reach an instruction file', async () => {
    const lines = [`**Tags:** #${TOKEN} #mail`, `**Seen again:** 2026-03-14: with ${TOKEN}`];
    const { vault, read } = makeVault({
      'AGENTS.md': RULES,
      'MISTAKE_LEDGER.md': ledger({ title: `Leaked ${TOKEN}`, lines }),
    });
    expect((await merge(vault, 'Leaked', 'Mind')).tags).toEqual(['mail']);
    expect(read('AGENTS.md')).not.toContain('a1B2');
    expect(read('MISTAKE_LEDGER.md')).toContain(lines.join('\n\n'));
  });

  it("in the kept lesson's tags is not written over", async () => {
    const { vault, read } = makeVault({
      'MISTAKE_LEDGER.md': ledger(
        { title: 'Elder', lines: [`**Tags:** #${TOKEN}`] },
        { title: 'Newer', lines: ['**Tags:** #mail'] },
      ),
    });
    await merge(vault, 'Newer', 'Elder');
    expect(read('MISTAKE_LEDGER.md')).toContain(`**Tags:** #${TOKEN} #mail`);
  });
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
