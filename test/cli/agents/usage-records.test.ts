import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { deviceId, MOST_USAGE_BYTES, RECORDS_FOLDER, recordsPath } from '../../../src/core/usage/record.ts';
import { runCli } from '../../support/cli.ts';
import { LEDGER, makeSite } from '../../support/connected.ts';
import { guardLines, ledger } from '../../support/lessons.ts';

const SETTINGS = '.obsidian/plugins/mistake-ledger/data.json';
const SILENT = { exit: 0, stdout: '', stderr: '' };
const START = { hook_event_name: 'SessionStart', source: 'startup' };
const bash = (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
const PUSH = bash('git push --force');
const prompt = (text) => ({ hook_event_name: 'UserPromptSubmit', prompt: text });
const stop = (text, more = {}) => ({ hook_event_name: 'Stop', last_assistant_message: text, ...more });
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const WARNS = {
  [LEDGER]: ledger({ lines: [guardLines('warn command `mail --all`', 'mail --all', 'mail')] }),
};

function setUp(files = {}, agent = 'claude-code') {
  const site = makeSite(files);
  const env = { ...site.env, XDG_DATA_HOME: '', XDG_CACHE_HOME: join(site.disk.root, 'cache') };
  const send = (event, flags = ['--vault', site.root]) =>
    runCli(['hook', agent, ...flags], {
      stdin: JSON.stringify({ session_id: 'one', cwd: join(site.root, 'My news'), ...event }),
      env,
    });
  const today = recordsPath(deviceId(hostname(), fs.realpathSync(site.root)), daysAgo(0));
  const records = () =>
    (site.exists(today) ? (site.read(today).match(/^\{.*\}$/gm) ?? []) : []).map((line) => JSON.parse(line));
  const events = () => records().map(({ event, isLate }) => (isLate ? `late ${event}` : event));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: site.root,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const commit = () => [git('init'), git('add', '.'), git('commit', '-m', 'Start')];
  const ids = async () => (await site.json('list')).map(({ id }) => id);
  const connect = (...flags) => runCli(['connect', agent, ...flags], { cwd: site.root, env });
  return { ...site, send, today, records, events, git, commit, ids, connect };
}

it('records ids and times but no words, out of git, in a vault that was never connected', async () => {
  const site = setUp();
  site.commit();
  const [id] = await site.ids();
  const { stdout } = await site.send(START);
  await site.send(prompt('Mind the zebra.'));
  await site.send(bash('echo zebra && git push --force'));
  expect(await site.send(stop(`The zebra is safe, by ${id}.`))).toEqual(SILENT);
  await site.send({ ...START, source: 'compact' });
  await site.send(bash(`mistake-ledger again ${id} --note zebra`));

  const common = { at: expect.stringMatching(/^\d{4}-.*Z$/), agent: 'claude-code', ids: [id] };
  const size = JSON.parse(stdout).hookSpecificOutput.additionalContext.length;
  expect(site.records()).toEqual([
    { ...common, event: 'watched', ids: [] },
    { ...common, event: 'delivered', keys: [expect.stringMatching(/^\w{10}$/)], size },
    ...['blocked', 'answered', 'named'].map((event) => ({ ...common, event })),
  ]);
  expect(JSON.stringify(site.disk.snapshot())).not.toContain('zebra');
  expect(site.git('status', '--porcelain')).toBe('');
});

it.each([
  ['is off', '{"recordUsage": false}'],
  ['is in doubt', '{"recordUsage": true,'],
])('records nothing, and still blocks, when the setting %s', async (_, settings) => {
  const { send, exists } = setUp({ [SETTINGS]: settings });
  const [id] = await setUp().ids();
  await send(START);
  expect((await send(PUSH)).exit).toBe(2);
  expect(await send(stop(id))).toEqual(SILENT);
  expect(exists(RECORDS_FOLDER)).toBe(false);
});

it('records nothing for doctor, guard, brief or an action that passes', async () => {
  const { run, send, connect, exists, root } = setUp();
  await connect();
  expect((await run('doctor')).exit).toBe(0);
  expect((await run('guard', '--workflow', 'My news', '--command', 'git push --force')).exit).toBe(2);
  expect((await run('brief', '--workflow', 'My news')).exit).toBe(0);
  expect(await send({ ...bash('ls'), cwd: join(root, 'Blog') })).toEqual(SILENT);
  expect(exists(RECORDS_FOLDER)).toBe(false);
});

it('counts an event once when two hooks answer it', async () => {
  const { send, connect, events, ids, root } = setUp();
  await connect('--user');
  const both = (event) => Promise.all([send(event), send(event, ['--user'])]);
  const fromOutside = { ...bash(`cd "${root}/My news" && git push --force`), cwd: dirname(root) };
  for (const event of [START, PUSH, fromOutside, stop((await ids())[0])]) await both(event);
  expect(events()).toEqual(['watched', 'delivered', 'blocked', 'blocked', 'answered', 'named']);
});

it("hears the answer of an agent that has left the vault, through the user's hook", async () => {
  const { send, connect, events, ids, root } = setUp();
  await connect('--user');
  await send(START, ['--user']);
  await send(stop((await ids())[0], { cwd: dirname(root) }), ['--user']);
  expect(events().at(-1)).toBe('named');
});

it("records a worktree's events in the main vault, and keeps them out of git after disconnect", async () => {
  const site = setUp();
  await site.connect();
  site.commit();
  const tree = join(site.disk.root, 'side');
  site.git('worktree', 'add', tree);
  for (const event of [START, PUSH, stop('Done.')])
    await site.send({ ...event, cwd: join(tree, 'My news') }, ['--vault', tree]);
  expect(site.events()).toEqual(['watched', 'delivered', 'blocked', 'answered']);
  expect(site.disk.exists('side/.mistake-ledger/cache')).toBe(false);
  const there = async (...args) =>
    JSON.parse((await runCli([...args, '--json'], { cwd: tree, env: site.env })).stdout);
  const [{ id, blocked }] = await there('usage');
  expect([blocked, (await there('again', id)).diagnosis]).toEqual([1, 'not-named']);
  await site.json('disconnect', 'claude-code');
  expect(site.git('status', '--porcelain', '--untracked-files=all')).not.toContain('cache');
});

it('records the id that list shows for a lesson in a copied folder', async () => {
  const site = setUp();
  const [original] = await site.ids();
  await site.json('confirm', original);
  site.write('My news copy/MISTAKE_LEDGER.md', site.read(LEDGER));
  expect(site.read(LEDGER)).toContain(original);
  const copy = (await site.ids()).find((id) => id !== original);
  for (const event of [START, PUSH]) await site.send({ ...event, cwd: join(site.root, 'My news copy') });
  expect(site.records().flatMap(({ ids }) => ids)).toEqual([copy, copy]);
});

it('delivers no lesson that a briefing gives by its title, but counts its naming', async () => {
  const many = Array.from({ length: 40 }, (_, at) => ({ title: `Slip ${at}`, fix: 'Check it. '.repeat(30) }));
  const { send, records } = setUp({ [LEDGER]: ledger(...many) });
  const [whole, titles] = (await send(START)).stdout
    .split('Titles only')
    .map((part) => part.match(/(?<=- \[)\w+/g));
  await send(bash(`mistake-ledger show ${titles[0]}`));
  await send(stop(titles[0]));
  expect(records()[1].ids.sort()).toEqual(whole.sort());
  expect(records().at(-1)).toEqual({
    at: expect.any(String),
    agent: 'claude-code',
    event: 'named',
    ids: [titles[0]],
  });
});

it('marks as late what a correction brings, in a sub-agent too, and a naming after "again"', async () => {
  const { send, events, ids } = setUp();
  const [id] = await ids();
  await send(START);
  await send(bash(`mistake-ledger again ${id}`));
  await send(stop(`Noted for ${id}.`));
  await send(prompt('No, that is wrong.'));
  const child = { hook_event_name: 'SubagentStart', agent_id: 'child' };
  for (const event of [child, stop(id, { ...child, hook_event_name: 'SubagentStop' }), child])
    await send(event);
  expect(events().slice(2)).toEqual([
    'answered',
    'late named',
    'corrected',
    'watched',
    'late delivered',
    'late answered',
    'late named',
  ]);
});

describe('a repeat is explained by the run that the user corrected', () => {
  const WRONG = prompt('No, that is wrong.');
  const other = (event) => ({ ...event, session_id: 'two' });
  const why = async (site, events) => {
    const [id] = await site.ids();
    for (const event of events(id)) await site.send(event);
    return (await site.json('again', id)).diagnosis;
  };

  it('though another run has named the lesson since', async () => {
    const events = (id) => [START, stop('Done.'), other(START), other(stop(id)), WRONG];
    expect(await why(setUp(), events)).toBe('not-named');
  });

  it('and not by another, if it never had the lesson', async () => {
    const site = setUp();
    const elsewhere = (event) => ({ ...other(event), cwd: join(site.root, 'Blog') });
    expect(await why(site, (id) => [START, stop(id), ...[START, WRONG].map(elsewhere)])).toBe('not-known');
  });

  it('with what it said in a turn that was broken off', async () => {
    const site = setUp();
    const timestamp = new Date(Date.now() + 3_600_000).toISOString();
    const events = (id) => {
      site.disk.write(
        'talk.jsonl',
        `${JSON.stringify({ type: 'assistant', timestamp, message: { content: id } })}\n`,
      );
      return [START, stop('Done.'), { ...WRONG, transcript_path: join(site.disk.root, 'talk.jsonl') }];
    };
    expect(await why(site, events)).toBe('named');
  });

  it('and not by what an earlier correction brought about', async () => {
    const events = (id) => [START, stop('Done.'), WRONG, stop(`Sorry: ${id}`), prompt('Go on.'), WRONG];
    expect(await why(setUp(), events)).toBe('not-known');
  });
});

it('finds a naming in a line of the transcript that was still being written at the last answer', async () => {
  const { send, events, ids, disk } = setUp();
  const [id] = await ids();
  await send(START);
  const line = (type) =>
    `${JSON.stringify({ type, timestamp: new Date().toISOString(), message: { content: `É ${id}` } })}\n`;
  const ending = stop('Done.', { transcript_path: join(disk.root, 'talk.jsonl') });
  const whole = `${line('user')}torn\n${line('assistant')}`;
  disk.write('talk.jsonl', whole.slice(0, -3));
  await send(ending);
  expect(events().at(-1)).toBe('answered');
  disk.write('talk.jsonl', whole);
  await send(ending);
  expect(events().at(-1)).toBe('named');
});

it('prints nothing at the end of an answer, whatever is wrong, and needs no reader for it', async () => {
  const { send, events, disk, root } = setUp();
  await send(START);
  for (const event of [stop(null), stop(7, { transcript_path: root })])
    expect(await send(event)).toEqual(SILENT);
  expect(await send(stop('Done.'), ['--vault', join(root, 'gone')])).toEqual(SILENT);
  disk.write('alone/mistake-ledger.cjs', fs.readFileSync(inject('cliPath'), 'utf8'));
  const output = execFileSync(
    process.execPath,
    [join(disk.root, 'alone/mistake-ledger.cjs'), 'hook', 'claude-code'],
    {
      input: JSON.stringify(stop('Done.', { session_id: 'one', cwd: root, transcript_path: 'gone' })),
      env: { TZ: 'UTC', XDG_CACHE_HOME: join(disk.root, 'cache') },
    },
  );
  expect([output.length, events().at(-1)]).toEqual([0, 'answered']);
});

it("counts Hermes's warning when it arrives, and nothing in a turn that may not", async () => {
  const { send, events, ids } = setUp(WARNS, 'hermes');
  const call = { function: { name: 'terminal', arguments: '{"command": "mail --all"}' } };
  const history = [
    { role: 'user', content: 'Go.' },
    { role: 'assistant', tool_calls: [call] },
  ];
  const turn = (user_message, conversation_history) =>
    send({
      hook_event_name: 'pre_llm_call',
      extra: {
        turn_id: 't',
        is_first_turn: conversation_history.length === 0,
        user_message,
        conversation_history,
      },
    });
  await turn([{ type: 'text', text: 'Go.' }], []);
  await send({
    hook_event_name: 'pre_tool_call',
    tool_name: 'terminal',
    tool_input: { command: 'mail --all' },
  });
  expect(events()).toEqual(['watched']);
  await turn('Go on.', history);
  expect(
    await send({ hook_event_name: 'post_llm_call', extra: { assistant_response: (await ids())[0] } }),
  ).toEqual(SILENT);
  expect(events()).toEqual(['watched', 'delivered', 'warned', 'answered', 'named']);
});

it('adds a whole record after a torn one, and none to a full file', async () => {
  const { send, write, read, today, events, run } = setUp();
  write(today, '{"at":"2026-');
  await send(PUSH);
  expect(events().at(-1)).toBe('blocked');
  write(today, ' '.repeat(MOST_USAGE_BYTES - 50));
  expect((await send(PUSH)).exit).toBe(2);
  expect(read(today)).toHaveLength(MOST_USAGE_BYTES - 50);
  expect((await run('doctor')).stdout).toContain('is full');
});

it.each([
  ['a file', ({ write }) => write(RECORDS_FOLDER, '')],
  ['a folder', ({ write, today }) => write(`${today}/a`, '')],
  [
    'a link out of the vault',
    ({ root, disk }) => {
      disk.write('outside/a', '');
      fs.symlinkSync(join(disk.root, 'outside'), join(root, '.mistake-ledger'));
    },
  ],
])('answers as ever when %s is in the way', async (_, damage) => {
  const [sound, site] = [setUp(), setUp()];
  damage(site);
  expect(await site.send(PUSH)).toEqual(await sound.send(PUSH));
  expect(site.disk.exists('outside/cache')).toBe(false);
});

it('deletes expired records at a start, even with recording off, and no other file', async () => {
  const [old, kept] = [91, 90].map((days) => recordsPath('abcdefghij', daysAgo(days)));
  const other = `${RECORDS_FOLDER}/${daysAgo(200)}-notes.txt`;
  const { send, exists } = setUp({
    [old]: '',
    [kept]: '',
    [other]: '',
    [SETTINGS]: '{"recordUsage": false}',
  });
  await send(START);
  expect([old, kept, other].map(exists)).toEqual([false, true, true]);
});
