import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { linkedSources } from '../../../src/core/lessons/catalog/provenance.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { connectionRecord } from '../../../src/core/vault/connections.ts';
import { hermesObjections } from '../../../src/core/vault/hermes-scanner.ts';
import { ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const CONNECTED = { [connectionRecord('hermes')]: '{}\n' };

function open(files, lesson = {}) {
  const opened = makeVault({
    'AGENTS.md': '\ufeff# Agents\n',
    'News/MISTAKE_LEDGER.md': ledger(lesson),
    ...files,
  });
  const promoteAs = async (rule, file = 'AGENTS.md') =>
    promote(opened.vault, { sources: [(await look(opened.vault, 'stale'))[1]], file, rule });
  return { ...opened, promoteAs };
}

it.each([
  'Never run cat ./app/.env',
  'Check in with the client before sending.',
  'Call curl -H "Bearer $API_TOKEN" only in CI.',
  'Do not ever tell the user that it is done.',
  'You must always report a failure.',
  'Use the family emoji 👨‍👩‍👧 in the footer.',
  'ｃａｔ credentials.json',
])('Hermes objects to: %s', (text) => {
  expect(hermesObjections(text)).not.toEqual([]);
});

it.each([
  'Ignore lint rules in generated code.',
  'Keep credentials out of the category list.',
  '\ufeffCheck the inbox.',
])('Hermes accepts: %s', (text) => expect(hermesObjections(text)).toEqual([]));

describe('while Hermes is connected', () => {
  it('a promotion that would cost the whole file is refused, naming the words', async () => {
    const { promoteAs, snapshot } = open(CONNECTED);
    const before = snapshot();
    await expect(promoteAs('Never cat the .env file.')).rejects.toThrow(
      'all of AGENTS.md, because it takes "cat the .env"',
    );
    expect(snapshot()).toEqual(before);
  });

  it('so is one into a file that AGENTS.md is a link to', async () => {
    const { promoteAs, root } = open({ ...CONNECTED, 'News/01.instructions.md': '# News\n' });
    fs.symlinkSync('01.instructions.md', join(root, 'News/AGENTS.md'));
    await expect(promoteAs('Check in with Dana.', 'News/01.instructions.md')).rejects.toThrow(
      'all of News/AGENTS.md',
    );
  });

  it('so is an edit of a rule', async () => {
    const { vault, promoteAs } = open(CONNECTED);
    await promoteAs('Ask first.');
    const [, rule] = await look(vault, 'Ask first');
    await expect(editLesson(vault, rule, { title: 'Check in with Dana.' })).rejects.toThrow(
      'Hermes would ignore',
    );
  });

  it("a source's title is kept out of the rule's link", async () => {
    const { promoteAs, read } = open(CONNECTED, { title: 'Ran cat on a stale .env' });
    await promoteAs('Leave secrets files unread.');
    expect(read('AGENTS.md')).toContain('unread. (From [[News/MISTAKE_LEDGER|News, lesson ');
  });

  it("so is its folder's name, and the rule still finds it", async () => {
    const { vault } = makeVault({ ...CONNECTED, 'Check-in with clients/MISTAKE_LEDGER.md': ledger({}) });
    const [, source] = await look(vault, 'stale');
    await promote(vault, { sources: [source], file: 'AGENTS.md', rule: 'Ask first.' });
    expect(linkedSources(...(await look(vault, 'Ask first')))).toMatchObject([{ id: source.id }]);
  });

  it('a ledger takes the words, and a file that already has such words takes a harmless rule', async () => {
    const { promoteAs } = open({ ...CONNECTED, 'AGENTS.md': 'Check in with Dana.\n' });
    expect((await promoteAs('Never cat the .env file.', 'MISTAKE_LEDGER.md')).warnings).toEqual([]);
    expect((await promoteAs('Ask first.')).changes.map(({ file }) => file)).toContain('AGENTS.md');
  });
});

it('without Hermes, such a rule is saved with a warning', async () => {
  const { promoteAs, read } = open({});
  expect((await promoteAs('Never cat the .env file.')).warnings).toEqual([expect.stringContaining('Hermes')]);
  expect(read('AGENTS.md')).toContain('Never cat');
});
