import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, inject, it } from 'vitest';
import { hermes } from '../../../src/core/agents/supported/hermes.ts';
import { BRIEFING_MARK } from '../../../src/core/agents/supported/hermes-history.ts';
import { runCli } from '../../support/cli.ts';
import { GUARDED } from '../../support/hooks.ts';
import { makeVault } from '../../support/vault.ts';

const NEWS = '02.My news';
const user = (content, api_content?) => ({ role: 'user', content, api_content });
const BRIEFED = user('Hello', `Hello\n\n# Lessons${BRIEFING_MARK}`);
const ANSWER = { role: 'assistant', content: 'Done.' };
const SUMMARY = { role: 'assistant', content: '[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns' };
const promptEvent = (history, user_message: unknown = 'Go on.') => ({
  hook_event_name: 'pre_llm_call',
  extra: { turn_id: 't', is_first_turn: history.length === 0, user_message, conversation_history: history },
});

it.each([
  ['still has the briefing', [BRIEFED, ANSWER], null],
  ['was kept by a client', [user('Hello'), ANSWER], 'compacted'],
  ['was compacted', [BRIEFED, SUMMARY, user('More', 'More\n\n# Lessons: Blog')], 'compacted'],
  ['was briefed again since', [SUMMARY, BRIEFED, ANSWER], null],
  ['only quotes a summary in a result', [BRIEFED, { ...SUMMARY, role: 'tool' }], null],
])('reads a history that %s', (_, history, start) => {
  expect(hermes.hooks.readEvent({ cwd: '.', ...promptEvent(history) })).toMatchObject({ turn: { start } });
});

function setUp() {
  const { root } = makeVault(GUARDED);
  const args = ['hook', 'hermes', '--vault', root];
  const cache = { XDG_CACHE_HOME: makeVault().root };
  const input = (event) => JSON.stringify({ cwd: root, session_id: 'one', ...event });
  const send = (event, env = {}) => runCli(args, { stdin: input(event), env: { ...cache, ...env } });
  const terminal = (tool_input, more = {}, env = {}) =>
    send({ hook_event_name: 'pre_tool_call', tool_name: 'terminal', tool_input, ...more }, env);
  const isInNews = async (more?, env?) =>
    (await terminal({ command: 'git push --force' }, more, env)).exit === 2;
  const sendFromAnotherProcess = (event) =>
    spawnSync(
      process.execPath,
      [
        '-e',
        'child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit" })',
        inject('cliPath'),
        ...args,
      ],
      { input: input(event), env: { ...process.env, ...cache } },
    );
  return { root, send, terminal, isInNews, sendFromAnotherProcess };
}

it('keeps a cd for the same process, its scripts and its sub-agents', async () => {
  const { send, terminal, isInNews, sendFromAnotherProcess } = setUp();
  await terminal({ command: `cd "${NEWS}"`, background: true });
  expect(await isInNews()).toBe(false);
  await terminal({ command: `cd "${NEWS}"` });
  await send(promptEvent([BRIEFED, ANSWER]));
  await send({
    hook_event_name: 'pre_tool_call',
    tool_name: 'execute_code',
    tool_input: {},
    extra: { task_id: 'task' },
  });
  expect(await isInNews({ session_id: '', extra: { task_id: 'task' } })).toBe(true);
  await send({ hook_event_name: 'subagent_start', extra: { child_session_id: 'child' } });
  expect((await send({ ...promptEvent([]), session_id: 'child' })).stdout).toContain('stale links');
  expect(await isInNews({ session_id: 'child' })).toBe(true);
  sendFromAnotherProcess(promptEvent([BRIEFED, ANSWER]));
  expect(await isInNews()).toBe(false);
});

it('warns late of a call as it ran, and not if its result had the warning', async () => {
  const { send, terminal } = setUp();
  const call = { id: 'c', function: { name: 'terminal', arguments: '{"command":"mail --all"}' } };
  const after = async (content) =>
    (
      await send(
        promptEvent([
          BRIEFED,
          { role: 'assistant', tool_calls: [call] },
          { role: 'tool', tool_call_id: 'c', content },
        ]),
      )
    ).stdout;
  for (const command of [`cd "${NEWS}"`, 'mail --all', 'cd ..']) await terminal({ command });
  expect(await after('Sent.')).toContain('Warning from lesson');
  expect(await after('Sent. Warning from lesson a')).not.toContain('Warning from lesson');
});

it('sends lessons again that went with a picture', async () => {
  const { send } = setUp();
  await send(promptEvent([]));
  await send(promptEvent([BRIEFED, ANSWER], [{ type: 'text', text: 'Draft my news.' }]));
  expect((await send(promptEvent([BRIEFED, ANSWER], 'Draft my news.'))).stdout).toContain('stale links');
});

it("takes a gateway's folder from TERMINAL_CWD, unless commands run on another machine", async () => {
  const { root, isInNews } = setUp();
  const TERMINAL_CWD = join(root, NEWS);
  expect(await isInNews({ cwd: makeVault().root }, { TERMINAL_CWD })).toBe(true);
  expect(await isInNews({}, { TERMINAL_CWD, TERMINAL_ENV: 'ssh' })).toBe(false);
});
