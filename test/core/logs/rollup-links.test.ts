import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { rollUp } from '../../../src/core/logs/memory/rollup.ts';
import { dailyNotes } from '../../support/logs.ts';
import { makeVault } from '../../support/vault.ts';

/** Sixteen days, so that the first is rolled up. */
const DAYS = dailyNotes(
  Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`2026-02-${10 + at}`, 'complete'])),
);
const [OLD, NEW] = ['Logs/memory/2026-02-10', 'Logs/memory/archive/2026-02-10'];

const LINKS = [
  ['Note.md', `Then -> [[${OLD}]]`, `Then -> [[${NEW}]]`],
  ['Embed.md', `![[${OLD}#SYNTHESIS-AGENT|that day]]`, `![[${NEW}#SYNTHESIS-AGENT|that day]]`],
  ['Partial.md', '[[MEMORY/2026-02-10.md]]', `[[${NEW}.md]]`],
  ['Shortest.md', '[[2026-02-10]]', '[[2026-02-10]]'],
  ['A/B/Relative.md', `[[../../${OLD}]]`, `[[../../${NEW}]]`],
  ['A/Markdown.md', `[day](../${OLD}.md#SYNTHESIS-AGENT "T")`, `[day](../${NEW}.md#SYNTHESIS-AGENT "T")`],
  ['A/Slash.md', `[day](</${OLD}.md>)`, `[day](</${NEW}.md>)`],
  ['A/Nested.md', `[![a](${OLD}.md)](${OLD}.md)`, `[![a](${NEW}.md)](${NEW}.md)`],
  ['Logs/Index.md', '[a](memory/2026-02-10.md)', '[a](memory/archive/2026-02-10.md)'],
  ['Logs/Dots.md', '[[./memory/2026-02-10]]', '[[./memory/archive/2026-02-10]]'],
  ['Table.md', `| a |\n|---|\n| [[${OLD}\\|b]] |`, `| a |\n|---|\n| [[${NEW}\\|b]] |`],
  ['Property.md', `\ufeff---\r\nup: "[[${OLD}]]"\r\n---\r\n`, `\ufeff---\r\nup: "[[${NEW}]]"\r\n---\r\n`],
  ['Code.md', `\`[[${OLD}]]\``, `\`[[${OLD}]]\``],
  ['A/.learnings/LEARNINGS.md', `[[${OLD}]]`, `[[${NEW}]]`],
  [
    'Conflict.md',
    `<<<<<<< a\n[[${OLD}]]\n=======\n[[${OLD}|b]]\n>>>>>>> b\n`,
    `<<<<<<< a\n[[${NEW}]]\n=======\n[[${NEW}|b]]\n>>>>>>> b\n`,
  ],
  ['Board.canvas', `{"nodes":[{"file": "${OLD}.md"}]}`, `{"nodes":[{"file": "${NEW}.md"}]}`],
];
const BEFORE = { ...DAYS, ...Object.fromEntries(LINKS.map(([path, text]) => [path, text])) };
const AFTER = Object.fromEntries(LINKS.map(([path, , text]) => [path, text]));

it('updates every kind of link from another note, in the form that it has', async () => {
  const { vault, snapshot } = makeVault(BEFORE);
  const plan = await rollUp(vault, true);
  expect(snapshot()).toEqual(BEFORE);
  expect(await rollUp(vault)).toEqual(plan);
  expect(snapshot()).toMatchObject(AFTER);
  expect(await lintVault(vault, { only: ['broken-wikilink', 'broken-heading'] })).toEqual([]);
});

it('finishes the links when it is cut off at any write or move and run again', async () => {
  const whole = makeVault(BEFORE);
  const { written, moved } = await rollUp(whole.vault);
  for (let cut = 0; cut < written.length + moved.length; cut++) {
    const { vault, snapshot } = makeVault(BEFORE);
    let left = cut;
    const failing =
      (name) =>
      (...args) =>
        left-- === 0 ? Promise.reject(new Error('Cut off')) : vault.files[name](...args);
    const files = { ...vault.files, update: failing('update'), move: failing('move') };
    await expect(rollUp({ ...vault, files })).rejects.toThrow('Cut off');
    await rollUp(vault);
    expect(snapshot()).toEqual(whole.snapshot());
  }
});

it('keeps a link by name with its file where another has that name', async () => {
  const { vault, snapshot } = makeVault({
    ...DAYS,
    [`${NEW}.md`]: 'An older file.',
    'Work/2026-02-10.md': 'My own day.',
    'Work/Note.md': '[[2026-02-10]]',
    'Logs/Note.md': '[[2026-02-10]] ![[2026-02-10]]',
  });
  await rollUp(vault);
  expect(snapshot()).toMatchObject({
    'Work/Note.md': '[[2026-02-10]]',
    'Logs/Note.md': '[[2026-02-10 (2)]] ![[2026-02-10 (2)]]',
  });
});

it('gives a link by name its path when a namesake would take it over', async () => {
  const { vault, read } = makeVault({
    ...DAYS,
    'Private/Journal/2026-02-10.md': 'Mine.',
    'Note.md': '[[2026-02-10]]',
  });
  await rollUp(vault);
  expect(read('Note.md')).toBe(`[[${NEW}|2026-02-10]]`);
});

it('reads no ignored note, but follows the links in memory that is ignored', async () => {
  const later = 'Logs/memory/2026-02-20.md';
  const { vault, read } = makeVault(
    { ...DAYS, [later]: `${DAYS[later]}[[${OLD}]]`, 'Private/Note.md': `[[${OLD}]]` },
    { settings: { ignoredPaths: ['Private', 'Logs'] } },
  );
  await rollUp(vault);
  expect([read('Private/Note.md'), read(later)]).toEqual([`[[${OLD}]]`, `${DAYS[later]}[[${NEW}]]`]);
});

it('moves nothing while a linking note is read-only, or the day is in conflict', async () => {
  const locked = makeVault(BEFORE);
  chmodSync(join(locked.root, 'Note.md'), 0o444);
  await expect(rollUp(locked.vault)).rejects.toThrow('Note.md is read-only');
  expect(locked.snapshot()).toEqual(BEFORE);

  const files = { ...DAYS, [`${OLD}.md`]: `${DAYS[`${OLD}.md`]}<<<<<<< a\n- A\n=======\n- B\n>>>>>>> b\n` };
  const conflicted = makeVault(files);
  await expect(rollUp(conflicted.vault)).rejects.toThrow(`${OLD}.md:10 has git conflict markers`);
  expect(conflicted.snapshot()).toEqual(files);
});
