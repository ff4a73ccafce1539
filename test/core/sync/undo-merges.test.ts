import { expect, it } from 'vitest';
import { checkAction } from '../../../src/core/guards/check.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { brokenGuards } from '../../../src/core/review/checks/guards.ts';
import { recurred } from '../../../src/core/review/checks/recurred.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { driveMerge } from '../../../src/core/sync/driver.ts';
import { kindOf } from '../../../src/core/sync/file-kinds.ts';
import { mergeText } from '../../../src/core/sync/merge-text.ts';
import { resolveConflicts } from '../../../src/core/sync/resolve.ts';
import { guardLines, ledger, look, parse } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'MISTAKE_LEDGER.md';
const GUARD = guardLines('block command `wipe`', 'wipe', 'ls');
const two = (beta = {}) => ledger({ title: 'Alpha' }, { title: 'Beta', ...beta });
const pitfall = (title) => `\n### ${title}\n\n- **What happens:** ${title}.\n- **Fix:** Fix ${title}.\n`;

const merging = (duplicate, survivor) => async (vault) => {
  const [[catalog, one], [, other]] = [await look(vault, duplicate), await look(vault, survivor)];
  await mergeLessons(vault, catalog, { duplicate: one, survivor: other, wording: 'survivor' });
};

async function changed(text, change, path = LEDGER) {
  const { vault, read } = makeVault({ [path]: text });
  await change(vault);
  return read(path);
}

function activeAfter(versions, path = LEDGER) {
  const { text, problems } = driveMerge(DEFAULT_SETTINGS, path, versions, null);
  const active = parse(path, text).lessons.filter(({ status }) => status === 'active');
  return [active.map(({ title }) => title).sort(), problems.length];
}

/** A vault with the result that git's own merge gives, which restores nothing. */
const mergedByGit = (versions) =>
  makeVault({ [LEDGER]: mergeText(LEDGER, kindOf(DEFAULT_SETTINGS, LEDGER), versions) }).vault;

async function opposite(base, path) {
  const ours = await changed(base, merging('Alpha', 'Beta'), path);
  return { base, ours, theirs: await changed(base, merging('Beta', 'Alpha'), path) };
}

it.each([
  [LEDGER, two()],
  ['LESSONS.md', `## DO NOT\n\n## PITFALLS\n${pitfall('Alpha')}${pitfall('Beta')}`],
])('keeps both lessons of %s after opposite merges', async (path, base) => {
  expect(activeAfter(await opposite(base, path), path)).toEqual([['Alpha', 'Beta'], 2]);
});

it('restores a duplicate only if the other side gave it a guard or new advice, or retired the kept lesson', async () => {
  const sides = { base: two(), ours: await changed(two(), merging('Beta', 'Alpha')) };
  const retired = await changed(two(), async (vault) =>
    retireLesson(vault, ...(await look(vault, 'Alpha')), 'Old'),
  );
  const others = [two({ lines: [GUARD] }), two({ fix: 'Better.' }), retired, two({ cause: 'Clearer.' })];
  expect(others.map((theirs) => activeAfter({ ...sides, theirs }))).toEqual([
    [['Alpha', 'Beta'], 1],
    [['Alpha', 'Beta'], 1],
    [['Beta'], 1],
    [['Alpha'], 0],
  ]);
});

it('still blocks after git itself has joined opposite merges, reports them, and resolves them', async () => {
  const vault = mergedByGit(await opposite(two({ lines: [GUARD] })));
  const { blocks } = await checkAction(vault, { places: [''], command: 'wipe', writes: [], tags: [] });
  expect(blocks.map(({ title }) => title)).toContain('Beta');
  expect(await recurred({ catalog: await loadCatalog(vault) })).toMatchObject(
    Array(2).fill({ reason: expect.stringContaining('each merged into the other') }),
  );
  await resolveConflicts(vault, []);
  expect((await loadCatalog(vault)).lessons.map(({ status }) => status)).toEqual(['active', 'active']);
});

it('reports a guard that git itself has added to a retired duplicate', async () => {
  const ours = await changed(two(), merging('Beta', 'Alpha'));
  const vault = mergedByGit({ base: two(), ours, theirs: two({ lines: [GUARD] }) });
  const [catalog, kept] = await look(vault, 'Alpha');
  expect(await brokenGuards({ vault, catalog, active: [kept] })).toMatchObject([
    { reason: expect.stringContaining('has a guard that it lacks') },
  ]);
});
