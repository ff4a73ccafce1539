import { expect, it } from 'vitest';
import { answerGuards } from '../../../src/core/agents/answer-action.ts';
import { codex } from '../../../src/core/agents/supported/codex.ts';
import { guardLines, ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'MISTAKE_LEDGER.md';
const CONFLICT_COPY = 'MISTAKE_LEDGER.sync-conflict-20260101-101010.md';
const GUARDED = ledger({ lines: [guardLines()] });

async function reportedFiles(files, command = 'ls') {
  const action = { places: [''], command, writes: [], tags: [] };
  const { problems } = await answerGuards(
    makeVault(files).vault,
    () => import('../../../src/cli/agents/reader.mts'),
    codex.hooks,
    action,
  );
  return problems.map(({ file }) => file);
}

it.each([
  ['a lesson file that holds only prose', { 'lessons.md': 'Be on your guard.\n' }],
  ['a guard that is only quoted', { 'lessons.md': `Like this:\n\n~~~\n${guardLines()}\n~~~\n` }],
  ['an unclosed fence in a file with no guard', { [LEDGER]: `${ledger({})}\n~~~\n` }],
  ['a conflict copy', { [LEDGER]: GUARDED, [CONFLICT_COPY]: GUARDED }],
])('an action that passes says nothing of %s', async (_, files) => {
  expect(await reportedFiles(files)).toEqual([]);
});

it.each([
  ['an unclosed fence above a guard', `~~~\n${GUARDED}`],
  ['a git conflict', `${ledger({})}\n<<<<<<< a\n=======\n>>>>>>> b\n`],
  ['bytes that are not UTF-8', Buffer.from([0x23, 0x20, 0xcd, 0xe5])],
])('every action reports a ledger with %s', async (_, text) => {
  expect(await reportedFiles({ [LEDGER]: text })).toContain(LEDGER);
});

it('an action reports a conflict copy whose guard would have stopped it', async () => {
  const files = { [LEDGER]: ledger({}), [CONFLICT_COPY]: GUARDED };
  expect(await reportedFiles(files, 'git push --force')).toEqual([CONFLICT_COPY]);
});

it('a block gives the advice at the end of a long story', async () => {
  const story = 'The push went out and took the work of a day with it. '.repeat(30);
  const { vault } = makeVault({
    'lessons.md': `## Forced a push\n\n${story}So push with a lease.\n\n${guardLines()}\n`,
  });
  const action = { places: [''], command: 'git push --force', writes: [], tags: [] };
  const { block } = await answerGuards(
    vault,
    () => import('../../../src/cli/agents/reader.mts'),
    codex.hooks,
    action,
  );
  expect(block).toContain('So push with a lease.');
});
