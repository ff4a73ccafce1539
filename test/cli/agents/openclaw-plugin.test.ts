import { basename, join } from 'node:path';
import { expect, inject, it, onTestFinished } from 'vitest';
import { machineFor } from '../../../src/cli/agents/set-up.mts';
import { openClaw } from '../../../src/core/agents/supported/openclaw.ts';
import { runCli } from '../../support/cli.ts';
import { GUARDED } from '../../support/hooks.ts';
import { makeVault } from '../../support/vault.ts';

/** Loads the plugin from its written files, against the part of OpenClaw's api that it uses. */
async function install(command?: string[]) {
  const { vault, root } = makeVault(GUARDED);
  const machine = machineFor({ vault, root }, openClaw);
  machine.hook.words = command ?? [process.execPath, inject('cliPath'), 'hook', 'openclaw', '--vault', root];
  const files = Object.entries(openClaw.setUp.pluginFiles(machine));
  const folder = makeVault(Object.fromEntries(files.map(([path, text]) => [basename(path), text])));
  const [entry] = JSON.parse(folder.read('package.json')).openclaw.extensions;
  const { default: plugin } = await import(join(folder.root, entry));
  expect(plugin.id).toBe(JSON.parse(folder.read('openclaw.plugin.json')).id);
  onTestFinished(() => globalThis.mistakeLedgerSessions.clear());
  const [handlers, logged] = [{}, []];
  plugin.register({
    on: (name, handler) => (handlers[name] = handler),
    registerAgentToolResultMiddleware: (handler) => (handlers.result = handler),
    logger: { warn: (line) => logged.push(line) },
  });
  const prompt = (text, messages = [], sessionKey = 'one') =>
    handlers.before_prompt_build(
      { prompt: text, messages },
      { sessionKey, workspaceDir: join(root, '02.My news') },
    );
  const tool = (toolName, params) =>
    handlers.before_tool_call({ toolName, params, toolCallId: 'call' }, { sessionKey: 'one' });
  const result = (toolCallId) =>
    handlers.result({ toolCallId, result: { content: [OUTPUT], details: 'kept' } }, { sessionKey: 'one' });
  return { prompt, tool, result, handlers, logged, folder, root };
}

const OUTPUT = { type: 'text', text: 'Sent.' };
const LATER = [{ role: 'user' }, { role: 'assistant' }];

it('briefs in the system prompt, blocks with the reason, and approves nothing', async () => {
  const { prompt, tool, logged } = await install();
  expect((await prompt('Hello')).appendSystemContext).toContain('stale links');
  expect(await tool('exec', { command: 'git push --force' })).toEqual({
    block: true,
    blockReason: expect.stringContaining('Push with a lease'),
  });
  expect(await tool('exec', { command: 'git push' })).toBeUndefined();
  expect(logged).toEqual([]);
});

it("adds a warning to its own call's result, once", async () => {
  const { prompt, tool, result } = await install();
  await prompt('Hello');
  expect(await tool('exec', { command: 'mail --all' })).toBeUndefined();
  expect(result('another call')).toBeUndefined();
  expect(result('call').result).toEqual({
    details: 'kept',
    content: [OUTPUT, { type: 'text', text: expect.stringContaining('Mailed everyone') }],
  });
  expect((await prompt('Go on', LATER)).prependContext).toBeUndefined();
});

it('gives each lesson once with every prompt, and a reminder apart from them', async () => {
  const { prompt, tool, result } = await install();
  await prompt('Hello');
  await tool('read', { path: '../Blog/a.md' });
  const { content } = result('call').result;
  expect(content[1].text).toContain('Cropped');
  const next = await prompt('No, that is wrong.', [...LATER, { role: 'toolResult', content }]);
  expect(next.appendSystemContext).toContain('stale links');
  expect(next.appendSystemContext).not.toMatch(/Blog|Cropped|correction/);
  expect(next.prependContext).toContain('reads as a correction');
  expect((await prompt('Go on', [{ role: 'compactionSummary' }])).appendSystemContext).toContain('Cropped');
});

it("gives a warning that no result took to the same session's next prompt, once", async () => {
  const { prompt, tool } = await install();
  await prompt('Hello');
  await tool('exec', { command: 'mail --all' });
  expect((await prompt('Go on', LATER, 'other')).prependContext).toBeUndefined();
  expect((await prompt('Go on', LATER)).prependContext).toContain('Mailed everyone');
  expect((await prompt('Go on', LATER)).prependContext).toBeUndefined();
});

it('counts a lesson once in a session, and what the model itself wrote in its last turn', async () => {
  const { prompt, handlers, root, logged } = await install();
  const [named, other] = (await prompt('Hello')).appendSystemContext.match(/(?<=^- \[)\w+/gm);
  await prompt('Go on', LATER);
  const saying = (role, text) => ({ role, content: [{ type: 'text', text }] });
  const messages = [
    saying('user', other),
    saying('assistant', named),
    saying('toolResult', other),
    saying('assistant', 'Done.'),
  ];
  expect(await handlers.agent_end({ messages }, { sessionKey: 'one' })).toBeUndefined();
  // A session that is reset keeps its key.
  await prompt('Hello again');
  const usage = JSON.parse((await runCli(['usage', '--json', '--vault', root])).stdout);
  expect([named, other].map((id) => usage.find((each) => each.id === id))).toMatchObject([
    { delivered: 2, named: 1 },
    { delivered: 2, named: 0 },
  ]);
  expect(logged).toEqual([]);
});

it('tells a command outside the vault where the vault is', async () => {
  const { handlers, root } = await install();
  const options = { cwd: makeVault({ '.git/HEAD': '' }).root, env: await handlers.resolve_exec_env({}) };
  expect((await runCli(['list'], options)).stdout).toContain('stale links');
  const inAnother = { ...options, cwd: makeVault({ '.obsidian/app.json': '{}' }).root };
  expect((await runCli(['list'], inAnother)).stdout).not.toContain('stale links');
  expect(
    await runCli(['list'], { ...options, env: { MISTAKE_LEDGER_VAULT: join(root, 'gone') } }),
  ).toMatchObject({
    exit: 3,
    stderr: expect.stringMatching(/MISTAKE_LEDGER_VAULT ".*" is not a folder/),
  });
});

it.each([
  ['is missing', [join(import.meta.dirname, 'no-such-program')]],
  ['exits 2 for a reason of its own', [process.execPath, '-e', 'process.exit(2)']],
  ['prints no JSON', [process.execPath, '-e', 'console.log("hello")']],
])('logs, and never blocks, when the command %s', async (_, command) => {
  const { prompt, tool, logged } = await install(command);
  expect(await tool('web_search', { query: 'a' })).toBeUndefined();
  expect(logged).toEqual([]);
  expect(await tool('exec', { command: 'ls' })).toBeUndefined();
  expect((await prompt('Hello'))?.appendSystemContext).toBeUndefined();
  expect(logged).toEqual([
    expect.stringContaining('Mistake Ledger'),
    expect.stringContaining('Mistake Ledger'),
  ]);
});

it('logs, and never blocks, when its own settings are broken', async () => {
  const { tool, logged, folder } = await install();
  folder.write('hook.json', '{');
  expect(await tool('exec', { command: 'ls' })).toBeUndefined();
  expect(logged).toEqual([expect.stringContaining('nothing was checked')]);
});
