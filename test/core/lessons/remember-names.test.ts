import { expect, test } from 'vitest';
import { rememberNames } from '../../../src/core/lessons/changes/remember-names.ts';
import { NAMES_FILE, readNameLists } from '../../../src/core/settings/former-names.ts';
import { ledger, SHAPES } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

test.each([
  ['ledger entries', ledger({}), { ledgerFile: ['Slips.md'] }],
  ['only LESSON rows', SHAPES['Fleet/lessons.md'], { ledgerFile: ['Slips.md'] }],
  ['no lesson', 'Notes on slips.\n', {}],
])("a ledger's name is remembered by what its file holds: %s", async (_, text, names) => {
  const { vault } = makeVault({ 'News/Slips.md': text }, { settings: { ledgerFile: 'Slips.md' } });
  await rememberNames(vault, ['News/Slips.md']);
  expect(readNameLists(await vault.files.read(NAMES_FILE))).toEqual(names);
});
