import { describe, expect, it } from 'vitest';
import { makeCli, runCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';

const [INCIDENTS, INBOX] = ['Fleet/incidents.md', 'Fleet/inbox.md'];
const add = (...more) => ['incident', 'add', '--severity', 'high', '--what', 'Dead links went out.', ...more];
const send = (msg, to = 'editor', pri = 'high') => [
  'inbox',
  'send',
  '--from',
  'checker',
  '--to',
  to,
  '--pri',
  pri,
  '--msg',
  msg,
];

describe('incidents', () => {
  it('are written as rows, listed by status and severity, and resolved only with a rule and evidence', async () => {
    const { json, read, refusal } = makeCli();
    await json(['incident', 'add', '--severity', 'low', '--what', 'A typo.']);
    expect(await json(add('--root-cause', 'No check.'))).toMatchObject({
      id: 'incident-0002',
      root_cause: 'No check.',
      fix: null,
    });
    expect(read(INCIDENTS)).toContain(
      '\n\nINCIDENT\nid: incident-0002\ndate: 2026-03-14\nseverity: high\nwhat: Dead links went out.\nroot_cause: No check.\nstatus: open\n',
    );
    const ids = async (...filter) => (await json(['incident', 'list', ...filter])).map(({ id }) => id.at(-1));
    expect([await ids(), await ids('--severity', 'low')]).toEqual([['2', '1'], ['1']]);

    const resolve = [
      'incident',
      'update',
      'incident-0002',
      '--status',
      'resolved',
      '--permanent-rule',
      'Check links.',
    ];
    expect(await refusal(resolve)).toContain('evidence');
    await json([...resolve, '--evidence', 'A test send.']);
    expect([await ids(), await ids('--status', 'open')]).toEqual([['1', '2'], ['1']]);
  });

  it('wait in the review queue until their lesson is drafted', async () => {
    const { json, run } = makeCli();
    await json(add('--permanent-rule', 'Check links.'));
    expect(await json(['review'])).toMatchObject([{ kind: 'incident', ids: ['incident-0001'] }]);
    for (const said of ['Drafted its lesson in Fleet/MISTAKE_DRAFTS.md', 'a draft for it already'])
      expect((await run(['incident', 'update', 'incident-0001', '--draft-lesson'])).stderr).toContain(said);
    expect(await json(['review'])).toMatchObject([{ kind: 'draft' }]);
  });
});

it('keeps mail that arrived after a listing unread, and rewrites no line', async () => {
  const { json, run, read } = makeCli();
  await json([...send('Three links time out', 'editor', 'low'), '--need', 'replacements']);
  await json(send('For everyone', 'all'));
  const unread = async () => (await json(['inbox', 'list', '--for', 'editor'])).map(({ msg }) => msg);
  expect(await unread()).toEqual(['For everyone', 'Three links time out']);
  expect((await run(['inbox', 'list', '--for', 'editor'])).stdout).toContain('--upto 2');
  await json(send('Late'));
  const { marked } = await json(['inbox', 'read', '--for', 'editor', '--upto', '2']);
  expect(marked.map(({ msg }) => msg)).toEqual(['Three links time out', 'For everyone']);
  expect(await unread()).toEqual(['Late']);
  expect(read(INBOX)).toBe(
    'INBOX 2026-03-14\n[2026-03-14 12:00] from:checker to:editor pri:low msg: Three links time out need: replacements\n' +
      '[2026-03-14 12:00] from:checker to:all pri:high msg: For everyone\n[2026-03-14 12:00] from:checker to:editor pri:high msg: Late\n' +
      `[2026-03-14 12:00] read:editor messages:${marked[0].id},${marked[1].id}\n`,
  );
});

it.each([
  [['incident', 'add', '--severity', 'huge', '--what', 'X'], 'low, medium, high, critical'],
  [['incident', 'add', '--what', 'X'], 'low, medium, high, critical'],
  [['incident', 'add', '--severity', 'low'], '"what" is empty'],
  [add('--status', 'done'), 'open, mitigated, resolved'],
  [add('--fix', `ghp_${'a1B2'.repeat(9)}`), 'GitHub token'],
  [['incident', 'update', 'incident-0009', '--fix', 'X'], 'no readable incident-0009'],
  [send('X', 'editor', 'urgent'), 'low, med, high, critical'],
  [send('X', 'editor pri:low'), 'not a role'],
  [send(`ghp_${'a1B2'.repeat(9)}`), 'GitHub token'],
  [['inbox', 'read', '--for', 'editor', '--upto', '3'], 'only 0 messages'],
  [['brief', '--role', '../x'], 'not a role'],
])('refuses %j', async (args, message) => {
  expect(await makeCli().refusal(args)).toContain(message);
});

it('loses nothing and repeats no id when eight processes send and add at once', async () => {
  const { json } = makeCli();
  const agents = [...'ABCDEFGH'];
  const added = await Promise.all(
    agents.map(async (name) => (await Promise.all([json(add('--impact', name)), json(send(name))]))[0]),
  );
  const pairs = (incidents) => incidents.map(({ id, impact }) => `${id} ${impact}`).sort();
  expect(pairs(await json(['incident', 'list']))).toEqual(pairs(added));
  expect(new Set(added.map(({ id }) => id)).size).toBe(8);
  expect((await json(['inbox', 'list'])).map(({ msg }) => msg).sort()).toEqual(agents);
});

describe("a role's briefing", () => {
  const task = (id, priority, created, status = 'open', role = 'editor') =>
    `TASK\nid: ${id}\nrole: ${role}\npriority: ${priority}\ncreated: ${created}\nstatus: ${status}\nwhat: Do it.\n`;
  const FLEET = {
    '.obsidian/app.json': '{}',
    'Fleet/rules/editor.md': 'RULES here.\n',
    'Fleet/state.md': 'STATE here.\n',
    'Fleet/lessons.md':
      'LESSON\nscope: editor\nrule: OWN lesson.\n\nLESSON\nscope: coder\nrule: FOREIGN lesson.\n',
    [INCIDENTS]:
      'INCIDENT\nid: incident-0001\nseverity: low\nwhat: W\nstatus: resolved\npermanent_rule: PERMANENT rule.\n',
    [INBOX]:
      '[2026-03-14 06:10] from:a to:editor pri:low msg: SEEN\n[2026-03-14 06:11] read:editor upto:1\n[2026-03-14 06:12] from:a to:all pri:low msg: UNREAD\n',
    'Fleet/tasks.md': [
      task('LAST', 10, '2026-01-01'),
      task('NEWER', 2, '2026-03-02'),
      task('OLDER', 2, '1 March 2026'),
      task('FIRST', 1, '2026-03-09', 'open', 'all'),
      task('FOREIGN', 1, '2026-01-01', 'open', 'coder'),
      ...['complete', 'Failed', 'superseded', 'stale', 'cancelled'].map((status) =>
        task('FINISHED', 1, '2026-01-01', status),
      ),
    ].join('\n'),
  };
  const ORDER = ['RULES', 'STATE', 'OWN', 'PERMANENT', 'UNREAD', 'FIRST', 'OLDER', 'NEWER', 'LAST'];
  const marks = (text) => text.match(/\b[A-Z]{3,}\b/g).filter((word) => word !== 'DIR');

  it('gives its parts in order, and marks nothing as read', async () => {
    const { json, snapshot } = makeCli(FLEET);
    const { text } = await json(['brief', '--role', 'editor']);
    expect(marks(text)).toEqual(ORDER);
    expect(text).toContain('--upto 2');
    expect(snapshot()).toEqual(FLEET);
  });

  it('reaches a hook through MISTAKE_LEDGER_ROLE', async () => {
    const { root } = makeCli(FLEET);
    const stdin = JSON.stringify({ hook_event_name: 'SessionStart', cwd: root });
    const { stdout } = await runCli(['hook', 'claude-code'], {
      stdin,
      env: { MISTAKE_LEDGER_ROLE: 'editor' },
    });
    expect(marks(JSON.parse(stdout).hookSpecificOutput.additionalContext)).toEqual(ORDER);
  });

  it('keeps room for messages and tasks when the rules are long', async () => {
    const { json } = makeCli({ ...FLEET, 'Fleet/rules/editor.md': 'A long rule.\n\n'.repeat(900) });
    const { text } = await json(['brief', '--role', 'editor', '--budget', '4000']);
    expect(text.length).toBeLessThanOrEqual(4000);
    expect([marks(text), text]).toEqual([
      ORDER.slice(1),
      expect.stringMatching(/\d+ more paragraphs left out/),
    ]);
  });
});

it('sums up the last 24 hours, and nothing older that is settled', async () => {
  const retired = (title, why) => ({
    title,
    fix: title,
    cause: title,
    date: '2026-01-10',
    lines: [`**Status:** retired ${why}`],
  });
  const { json } = makeCli({
    'Logs/heartbeat.md':
      '- [2026-03-14 02:00 UTC] backup: fail — disk full\n- [2026-03-14 02:00 UTC] fine: ok\n',
    'A/MISTAKE_LEDGER.md': ledger(
      retired('Long gone', '2026-03-01: Old'),
      retired('Dropped', '2026-03-14: Old'),
      retired('Twin', '2026-03-13: merged into [[A]]'),
      { title: 'Fresh' },
    ),
    [INBOX]: '[2026-03-01 06:10] from:a to:b pri:high msg: Old\n[2026-03-01 07:00] read:b upto:1\n',
  });
  for (const args of [add(), send('Now'), send('Minor', 'editor', 'low')]) await json(args);
  const only = (text) => [expect.stringContaining(text)];
  expect(await json(['morning'])).toEqual({
    jobs: ['backup: fail, disk full'],
    tasks: [],
    incidents: only('Dead links'),
    messages: only('Now'),
    added: only('Fresh'),
    merged: only('Twin'),
    retired: only('Dropped'),
    review: ['incident: 1', 'unconfirmed: 1'],
    problems: [],
  });
});

it('briefs tasks that name several roles, by the hour, and no finished one whatever its faults', async () => {
  const task = (id, rest) => `TASK\nid: ${id}\nwhat: W\n${rest}\n`;
  const { json } = makeCli({
    'Fleet/tasks.md': [
      task('late', 'role: editor\npriority: 1\ncreated: 2026-03-14 9:30'),
      task('early', 'role: writer, editor\npriority: 1\ncreated: 2026-03-14 08:00'),
      task('done', 'role: editor\npriority: high\nstatus: complete'),
    ].join('\n'),
  });
  const { text } = await json(['brief', '--role', 'editor']);
  expect(text.split('# Claimable tasks\n')[1]).toBe(
    '- [early] priority 1, open: W\n- [late] priority 1, open: W',
  );
});

it("briefs a code block of a role's rules whole, and refuses an empty role", async () => {
  const block = '```yaml\nsteps:\n\n- check\n```';
  const { json, refusal } = makeCli({ 'Fleet/rules/editor.md': `Be brief.\n\n${block}\n` });
  expect((await json(['brief', '--role', 'editor'])).text).toContain(`Be brief.\n${block}\n`);
  expect(await refusal(['brief', '--role', ''])).toContain('is not a role');
});

it('drops an old urgent message to ALL from the morning brief once the owner has read it', async () => {
  const { json } = makeCli({ 'Fleet/inbox.md': '[2026-03-01 06:00] from:a to:ALL pri:high msg: Old\n' });
  expect((await json(['morning'])).messages).toEqual(['a to ALL (high): Old']);
  await json(['inbox', 'read', '--for', 'owner']);
  expect((await json(['morning'])).messages).toEqual([]);
});
