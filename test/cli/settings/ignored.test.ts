import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeCli } from '../../support/cli.ts';

const ignoring = (path: string) => ({
  '.obsidian/plugins/mistake-ledger/data.json': JSON.stringify({ ignoredPaths: [path] }),
});
const FLEET = {
  'Fleet/state.md': 'Quiet state.',
  'Fleet/rules/ed.md': 'Quiet rule.',
  'Fleet/inbox.md': '[2026-03-10 09:00] from:al to:ed pri:high msg: Quiet message.\n',
  'Fleet/tasks.md': 'TASK\nid: task-1\nwhat: Quiet task.\n',
};

test('an ignored fleet file is not briefed, and takes no message', async () => {
  const brief = ['brief', '--role', 'ed'];
  const partly = await makeCli({ ...FLEET, ...ignoring('fleet/rules') }).run(brief);
  expect(partly.stdout.match(/Quiet \w+/g)).toEqual(['Quiet state', 'Quiet message', 'Quiet task']);
  const { run, refusal } = makeCli({ ...FLEET, ...ignoring('Fleet') });
  expect(await run(brief)).toMatchObject({ exit: 0, stdout: expect.not.stringContaining('Quiet') });
  const send = ['inbox', 'send', '--from', 'al', '--to', 'ed', '--pri', 'low', '--msg', 'Hello'];
  expect(await refusal(send)).toContain('Fleet/inbox.md is ignored');
});

test('a link does not show what is ignored', async () => {
  const { run, root } = makeCli({
    'Private/MISTAKE_LEDGER.md': '## 2026-03-01: Quiet\n\n**Verified fix:** Quiet fix.\n',
    ...ignoring('Private'),
  });
  fs.symlinkSync('Private', join(root, 'News'));
  const { stdout, stderr } = await run(['brief', '--workflow', 'News']);
  expect(stdout).not.toContain('Quiet');
  expect(stdout + stderr).toContain('link into an ignored path');
});

test('an ignored file is not shown when it is named', async () => {
  const { refusal } = makeCli({ 'Private/Notes.md': '- Never tell.\n', ...ignoring('Private') });
  expect(await refusal(['list', 'Private/Notes.md'])).toContain('is in the ignored paths');
});
