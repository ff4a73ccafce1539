import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { sendToDrafts } from '../../../src/core/lessons/changes/drafts.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const RULES = '## Rules from lessons\n\n- Never deploy on a Friday afternoon.\n';

/** A vault as the plugin sees it: nothing says that `link` is one. */
function blindTo(link, path, text) {
  const folder = makeVault({ [path]: text, 'W/note.md': 'W\n' });
  fs.linkSync(join(folder.root, path), join(folder.root, link));
  delete folder.vault.files.identify;
  return folder;
}

it('offers no rule for merging with itself, though nothing says what is a link', async () => {
  const { vault } = blindTo('CLAUDE.md', 'AGENTS.md', RULES);
  const catalog = await loadCatalog(vault);
  expect(catalog.lessons).toHaveLength(1);
  expect((await reviewQueue(vault, catalog)).map(({ kind }) => kind)).not.toContain('duplicate');
});

it('refuses to merge what may be one rule in two workflows', async () => {
  const { vault, read } = blindTo('W/AGENTS.md', 'AGENTS.md', RULES);
  const catalog = await loadCatalog(vault);
  const [survivor, duplicate] = catalog.lessons;
  await expect(mergeLessons(vault, catalog, { duplicate, survivor, wording: 'survivor' })).rejects.toThrow(
    'may be one file',
  );
  expect(read('AGENTS.md')).toBe(RULES);
});

it('refuses to move an entry into the file that it is in', async () => {
  const { vault, read } = blindTo('MISTAKE_DRAFTS.md', 'MISTAKE_LEDGER.md', ledger({}));
  const active = (await loadCatalog(vault)).lessons.find(({ status }) => status === 'active');
  await expect(sendToDrafts(vault, active)).rejects.toThrow('may be one file');
  expect(read('MISTAKE_LEDGER.md')).toBe(ledger({}));
});
