import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../../src/core/agents/supported/index.ts';
import { runCli } from '../../support/cli.ts';
import { GUARDED } from '../../support/hooks.ts';
import { guardLines, ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const NEWS = '02.My news';
const LEDGER = `${NEWS}/MISTAKE_LEDGER.md`;
const SILENT = { exit: 0, stdout: '', stderr: '' };
const HOOKS = Object.fromEntries(AGENTS.map(({ id, hooks }) => [id, hooks]));

function setUp(agent, files = {}) {
  const { root } = makeVault({ ...GUARDED, ...files });
  const send = (event, folder = `${NEWS}/drafts`, env = {}) =>
    runCli(['hook', agent], { stdin: JSON.stringify({ ...event, cwd: join(root, folder) }), env });
  const sample = (what, folder?, env?) => send(HOOKS[agent].sampleEvent('', what), folder, env);
  const prompt = (text, folder?) => send(PROMPTS[agent](text), folder);
  return { root, send, sample, prompt };
}

const PROMPTS = {
  'claude-code': (prompt) => ({ hook_event_name: 'UserPromptSubmit', session_id: 's', prompt }),
  codex: (prompt) => ({ hook_event_name: 'UserPromptSubmit', turn_id: 't', prompt }),
  hermes: (text) => ({
    hook_event_name: 'pre_llm_call',
    tool_name: null,
    tool_input: null,
    extra: { user_message: text, is_first_turn: false, conversation_history: [] },
  }),
  openclaw: (prompt) => ({ hook_event_name: 'before_prompt_build', first_turn: false, prompt }),
};

function contextOf({ stdout }) {
  const output = JSON.parse(stdout);
  return output.context ?? output.hookSpecificOutput.additionalContext;
}

/** What the agent shows or logs, by its own rules. */
function noticeOf(agent, { exit, stdout, stderr }) {
  const usesMessage = ['claude-code', 'codex'].includes(agent);
  expect(exit).toBe(usesMessage ? 0 : 1);
  return usesMessage ? JSON.parse(stdout).systemMessage : stderr;
}

const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

it.each([
  ['claude-code', 'Bash', { command: 'git push --force', description: 'Push' }, 'Forced'],
  ['claude-code', 'PowerShell', { command: `cd "..\\${NEWS}"; git push --force` }, 'Forced', 'Blog'],
  ['claude-code', 'Write', { file_path: `ROOT/${NEWS}/a.md`, content: 'Hi\nLorem' }, 'filler', 'Blog'],
  ['claude-code', 'Write', { file_path: `ROOT\\${NEWS}\\sent\\a.md`, content: '' }, 'to sent', '..'],
  ['claude-code', 'Edit', { file_path: 'a.md', old_string: 'a', new_string: 'Lorem' }, 'filler'],
  ['claude-code', 'Edit', { file_path: 'a.md', old_string: 'Lorem', new_string: '' }, null],
  [
    'claude-code',
    'MultiEdit',
    { file_path: 'a', edits: [{ new_string: 'a' }, { new_string: 'Lorem' }] },
    'filler',
  ],
  ['claude-code', 'NotebookEdit', { notebook_path: 'a.ipynb', new_source: 'Lorem' }, 'filler'],
  ['claude-code', 'Read', { file_path: '../sent/a.md' }, null],
  ['codex', 'Bash', { command: 'git push --force' }, 'Forced'],
  ['codex', 'Bash', { command: `apply_patch <<'E'\n${patch('*** Add File: a', '+Lorem')}\nE` }, 'filler'],
  ['codex', 'apply_patch', { command: patch('*** Update File: a.md', '@@', '-a', '+Lorem') }, 'filler'],
  ['codex', 'apply_patch', { command: patch('*** Update File: a', '-Lorem', '+git push --force') }, null],
  ['codex', 'apply_patch', { command: patch('*** Update File: a', '*** Move to: ../sent/a') }, 'to sent'],
  ['codex', 'apply_patch', { command: patch('*** Delete File: ../sent/a') }, 'to sent'],
  [
    'codex',
    'apply_patch',
    { command: patch(`*** Add File: ${NEWS}/a`, '+a', '*** Add File: Blog/a', '+Lorem') },
    null,
    '',
  ],
  ['hermes', 'terminal', { command: 'git push --force', workdir: NEWS }, 'Forced', ''],
  ['hermes', 'write_file', { path: 'a.md', content: 'Lorem' }, 'filler'],
  ['hermes', 'patch', { mode: 'replace', path: 'a.md', old_string: 'a', new_string: 'Lorem' }, 'filler'],
  ['hermes', 'patch', { mode: 'patch', patch: patch('*** Move File: a -> ../sent/a') }, 'to sent'],
  ['hermes', 'patch', { mode: 'patch', patch: patch('***Move  File: a->../sent/a') }, 'to sent'],
  ['openclaw', 'exec', { command: 'git push --force', workdir: NEWS }, 'Forced', ''],
  ['openclaw', 'write', { path: '../sent/a.md', content: 'a' }, 'to sent'],
  ['openclaw', 'edit', { path: 'a.md', edits: [{ oldText: 'a', newText: 'Lorem' }] }, 'filler'],
  ['openclaw', 'apply_patch', { input: patch('*** Add File: a.md', '+Lorem') }, 'filler'],
])('%s checks %s %j', async (agent, tool, input, blockedBy, folder?) => {
  const { root, send } = setUp(agent);
  const tool_input = JSON.parse(JSON.stringify(input).replace('ROOT', root.replaceAll('\\', '/')));
  const stdout = agent === 'hermes' ? expect.stringContaining('{"action":"block","message":"Blocked by') : '';
  expect(
    await send({ hook_event_name: HOOKS[agent].events.action, tool_name: tool, tool_input }, folder),
  ).toEqual(blockedBy ? { exit: 2, stdout, stderr: expect.stringContaining(blockedBy) } : SILENT);
});

describe.each(AGENT_IDS)('%s', (agent) => {
  it('is blocked with the way out, within its cap, and only in that workflow', async () => {
    const many = Array.from({ length: 20 }, (_, at) => ({
      title: `Forced push ${at}`,
      fix: `Push with a lease. ${'Really. '.repeat(200)}`,
      lines: [guardLines()],
    }));
    const { sample } = setUp(agent, { [LEDGER]: ledger(...many) });
    const { exit, stderr } = await sample({ command: 'git push --force' });
    expect(exit).toBe(2);
    expect(stderr).toMatch(
      /^Blocked by lesson \w+, "Forced push 0".\nInstead: Push with a lease[^]*And \d+ more/,
    );
    expect(stderr.length).toBeLessThanOrEqual(HOOKS[agent].reasonCap);
    expect(await sample({ command: 'git push --force' }, 'Blog')).toEqual(SILENT);
  });

  it('is briefed within its cap in any script, and told what is left out', async () => {
    const many = Array.from({ length: 200 }, (_, at) => ({
      title: `Number ${at} of the many that do not fit`,
      fix: '先に確認する。'.repeat(20),
    }));
    const { sample } = setUp(agent, {
      [LEDGER]: ledger(...many),
      '.obsidian/plugins/mistake-ledger/data.json': '{"briefingBudget": 30000}',
    });
    const context = contextOf(await sample('start'));
    expect(context).toMatch(/^# Lessons: 02.My news[^]*\d+ more lessons left out/);
    const size = agent === 'codex' ? Buffer.byteLength(context) : context.length;
    expect(size).toBeLessThanOrEqual(agent === 'hermes' ? 10_000 : HOOKS[agent].briefingCap);
    expect(size).toBeGreaterThan(HOOKS[agent].briefingCap / 2);
  });

  it('hears nothing after an ordinary prompt, and is reminded after a correction', async () => {
    const { prompt } = setUp(agent);
    expect(await prompt('Write the next issue.')).toEqual(SILENT);
    expect(contextOf(await prompt('No, not that. You sent it with stale links again.'))).toMatch(
      /^[^\n]*verify[^\n]*"Sent with stale links"/,
    );
  });

  it('goes on, and its user is told, when the event or the vault is bad', async () => {
    const { send, sample, root } = setUp(agent);
    const { action } = HOOKS[agent].events;
    const event = JSON.stringify(HOOKS[agent].sampleEvent(root, { command: 'ls' }));
    const lost = JSON.stringify(HOOKS[agent].sampleEvent(makeVault().root, { command: 'ls' }));
    const cases = [
      [runCli(['hook', agent], { stdin: '{"cwd":' }), 'not a JSON object'],
      [runCli(['hook', agent]), 'not a JSON object'],
      [send({ hook_event_name: 'Later' }), '"Later" is unknown'],
      [send({ hook_event_name: action }), '"tool_name"'],
      [sample({ command: 7 }), '"command"'],
      [runCli(['--vault', join(root, 'gone'), 'hook', agent], { stdin: event }), 'is not a folder'],
      [runCli(['hook', agent], { stdin: lost }), 'There is no vault'],
    ];
    for (const [run, words] of cases) expect(noticeOf(agent, await run)).toContain(words);
  });

  it('is still briefed, and its user is told, when a ledger is broken', async () => {
    const { sample } = setUp(agent, { [LEDGER]: `${GUARDED[LEDGER]}\n<<<<<<< a\n=======\n>>>>>>> b\n` });
    const start = await sample('start');
    expect(contextOf(start)).toContain('Guessed a date');
    expect(noticeOf(agent, start)).toContain(LEDGER);
    expect(noticeOf(agent, await sample({ command: 'ls' }))).toContain('conflict');
  });
});

describe('a warning', () => {
  it.each(['claude-code', 'codex'])('reaches the model of %s, and approves nothing', async (agent) => {
    const { exit, stdout } = await setUp(agent).sample({ command: 'mail --all' });
    expect(exit).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        additionalContext: expect.stringContaining('Mailed'),
      },
    });
  });

  it('is logged by Hermes at once, and reaches its model on the next turn only', async () => {
    const { sample, send } = setUp('hermes');
    expect(await sample({ command: 'mail --all' })).toEqual({
      exit: 1,
      stdout: '',
      stderr: expect.stringContaining('Mailed'),
    });
    const called = { function: { name: 'terminal', arguments: '{"command":"mail --all"}' } };
    const turn = [{ role: 'user' }, { role: 'assistant', tool_calls: [called] }, { role: 'assistant' }];
    const after = (...history) =>
      send({
        hook_event_name: 'pre_llm_call',
        extra: { is_first_turn: false, user_message: 'Go on.', conversation_history: history },
      });
    expect(contextOf(await after(...turn, { role: 'user' }))).toContain('Mailed');
    expect(await after(...turn, { role: 'user' }, { role: 'assistant' }, { role: 'user' })).toEqual(SILENT);
  });
});

describe('a guard', () => {
  const push = { command: 'git push --force' };

  it.each([
    ['is retired', { [LEDGER]: ledger({ lines: [guardLines(), '**Retired:** 2026-03-14: Done.'] }) }],
    ['is a draft', { [LEDGER]: '', [`${NEWS}/MISTAKE_DRAFTS.md`]: ledger({ lines: [guardLines()] }) }],
  ])('lets the action pass when its lesson %s', async (_, files) => {
    expect(await setUp('codex', files).sample(push)).toEqual(SILENT);
  });

  it.each([
    ['another style of label', (text) => text.replaceAll('**Guard:**', '**guard**:')],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ])('blocks from a ledger with %s', async (_, save) => {
    expect((await setUp('codex', { [LEDGER]: save(GUARDED[LEDGER]) }).sample(push)).exit).toBe(2);
  });

  it.each([
    ['does not compile', guardLines('block command `(`'), 'ls'],
    ['fails its example', guardLines('block command `pull`'), 'ls'],
    ['backtracks', guardLines('block command `^(a|aa)+$`', 'a', 'b'), `${'a'.repeat(80)}!`],
  ])('is reported by title, and blocks nothing, when it %s', async (_, line, command) => {
    const { sample } = setUp('codex', { [LEDGER]: ledger({ title: 'Bent', lines: [line] }) });
    expect(noticeOf('codex', await sample({ command }))).toContain('The guard of "Bent" is off');
  });

  it('leaves alone work outside the vault', async () => {
    const { root } = makeVault({ 'MISTAKE_LEDGER.md': ledger({ lines: [guardLines()] }) });
    const from = (cwd) =>
      runCli(['hook', 'hermes', '--vault', root], {
        stdin: JSON.stringify(HOOKS.hermes.sampleEvent(cwd, push)),
      });
    expect((await from(root)).exit).toBe(2);
    expect(await from(makeVault().root)).toEqual(SILENT);
  });

  it('reads all of a large write', async () => {
    const content = `${'é\n'.repeat(500_000)}Lorem`;
    expect((await setUp('claude-code').sample({ path: 'a.md', content })).exit).toBe(2);
  });
});

it('gives an agent at the root the list of workflows, and the lessons of one that a prompt names', async () => {
  const { sample, prompt } = setUp('claude-code');
  const start = contextOf(await sample('start', ''));
  expect(start).toMatch(/Guessed a date[^]*- 02.My news\n- Blog/);
  expect(start).not.toContain('stale links');
  const named = contextOf(await prompt('Draft my news for Friday.', ''));
  expect(named).toContain('stale links');
  expect(named).not.toMatch(/Guessed|Cropped/);
  expect(await prompt('Ask the blogger about the news.', '')).toEqual(SILENT);
  expect(await prompt('Draft my news for Friday.', 'Blog')).toEqual(SILENT);
});

it('briefs Hermes in a folder above the vault, and not in one elsewhere', async () => {
  const { root } = makeVault({ 'Vault/MISTAKE_LEDGER.md': ledger({}), 'Other/a.md': '' });
  const from = (cwd) =>
    runCli(['hook', 'hermes', '--vault', join(root, 'Vault')], {
      stdin: JSON.stringify(HOOKS.hermes.sampleEvent(cwd, 'start')),
    });
  expect(contextOf(await from(root))).toContain('stale links');
  expect(await from(join(root, 'Other'))).toEqual(SILENT);
});

it('leaves out the rows for another role than MISTAKE_LEDGER_ROLE', async () => {
  const { sample } = setUp('codex', {
    'Fleet/lessons.md': 'LESSON\nid: lesson-0001\nscope: editor\nrule: Quote paths\nstatus: active\n',
  });
  const as = async (role) => contextOf(await sample('start', 'Blog', { MISTAKE_LEDGER_ROLE: role }));
  expect(await as('editor')).toContain('Quote paths');
  expect(await as('scout')).not.toContain('Quote paths');
});

it('refuses an unknown agent, and names the four', async () => {
  expect(await runCli(['hook', 'other'])).toEqual({
    exit: 3,
    stdout: '',
    stderr: expect.stringContaining('claude-code, codex, hermes, openclaw'),
  });
});
