import { expect, it } from 'vitest';
import { markRead } from '../../../src/core/fleet/inbox.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { morningBrief, morningText } from '../../../src/core/nightly/morning.ts';
import { makeVault } from '../../support/vault.ts';

const QUIET = 'Nothing happened in the last 24 hours that needs you.';
const morning = async (vault) => morningText(await morningBrief(vault, await loadCatalog(vault), []));
const withMessage = (line) => makeVault({ 'Fleet/inbox.md': `${line}\n` }).vault;

it.each([
  ['[2026-03-14 06:00] from:a to:owner pri:med msg: Refund? need: yes or no', 'Refund? Need: yes or no'],
  ['[2026-03-01 06:00] from:a to:Owner pri:low msg: May I refund it?', 'May I refund it?'],
  ['[2026-03-01 06:00] from:a to:all pri:low msg: Who signs? need: a name', 'Need: a name'],
])('shows a message until the owner has read it: %s', async (line, shown) => {
  const vault = withMessage(line);
  expect(await morning(vault)).toContain(shown);
  await markRead(vault, 'owner');
  expect(await morning(vault)).toBe(QUIET);
});

it.each(['12', '14'])('shows a request of March %s to any role until that role has read it', async (day) => {
  const vault = withMessage(`[2026-03-${day} 06:00] from:a to:dana pri:low msg: Refund need: today`);
  expect(await morning(vault)).toContain('a to dana (low): Refund Need: today');
  await markRead(vault, 'dana');
  expect(await morning(vault)).toBe(QUIET);
});

it("does not hand the owner's own old message back", async () => {
  expect(await morning(withMessage('[2026-03-01 06:00] from:owner to:all pri:high msg: Stop'))).toBe(QUIET);
});

it("shows the owner's open tasks, and no agent's", async () => {
  const task = (id, role, status) => `TASK\nid: ${id}\nrole: ${role}\nstatus: ${status}\nwhat: Sign.\n`;
  const tasks = [
    task('mine', 'editor, owner', 'open'),
    task('done', 'owner', 'done'),
    task('any', 'all', 'open'),
  ];
  expect(await morning(makeVault({ 'Fleet/tasks.md': tasks.join('\n') }).vault)).toBe(
    '**Your tasks**\n- mine: Sign.',
  );
});

it('shows a failure of the last 24 hours that a later run would hide', async () => {
  const { vault } = makeVault(
    {
      'Logs/heartbeat.md':
        '- [2026-03-14 11:00 UTC] backup: ok\n- [2026-03-14 02:00 UTC] backup: fail — disk full\n- [2026-03-12 02:00 UTC] backup: fail — old\n',
    },
    { now: '2026-03-14T12:00:00Z' },
  );
  expect(await morning(vault)).toBe('**Bad heartbeats**\n- backup: ok now, after 1 failure, disk full');
});
