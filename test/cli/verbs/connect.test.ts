import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { parse } from 'yaml';
import { AGENTS, makeSite } from '../../support/connected.ts';

const SETTINGS = '.claude/settings.json';
const SKILL = '.agents/skills/mistake-ledger/SKILL.md';
const NAMES = ['My work vault', `Ana's "$HOME" (a=b) & été`];

function shell(command, cwd, event, env = {}) {
  const input = JSON.stringify({ session_id: 's1', cwd, ...event });
  const { status, stdout, stderr } = spawnSync(command, {
    shell: true,
    cwd,
    input,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, stdout, stderr };
}

const PASS = { status: 0, stdout: '', stderr: '' };
const BLOCK = { status: 2, stderr: expect.stringContaining('Sent with stale links') };

describe.each(NAMES)('in the vault %s, the command as written blocks, passes and briefs', (name) => {
  it.each([
    ['claude-code', SETTINGS],
    ['codex', '.codex/hooks.json'],
  ])('for %s', async (agent, file) => {
    const { connect, read, root } = makeSite({}, name);
    await connect(agent);
    const { hooks } = JSON.parse(read(file));
    const env = agent === 'claude-code' ? { CLAUDE_PROJECT_DIR: root } : {};
    const send = (event, fields, folder = 'My news') =>
      shell(hooks[event][0].hooks[0].command, join(root, folder), { hook_event_name: event, ...fields }, env);
    const bash = (command, folder) =>
      send('PreToolUse', { tool_name: 'Bash', tool_input: { command } }, folder);
    const context = (event, fields) =>
      JSON.parse(send(event, fields).stdout).hookSpecificOutput.additionalContext;

    expect('Bash').toMatch(new RegExp(hooks.PreToolUse[0].matcher));
    expect(context('SessionStart', { source: 'startup' })).toContain('Build the link block');
    expect(bash('git push --force')).toMatchObject(BLOCK);
    expect(bash('git push')).toEqual(PASS);
    expect(bash('git push --force', 'Blog')).toEqual(PASS);
    expect(context('UserPromptSubmit', { prompt: 'No, not that. The links are stale.' })).toContain(
      'stale links',
    );
  });

  it('for hermes', async () => {
    const { run, root } = makeSite({}, name);
    const { hooks, skills } = parse(/^hooks:[^]*?\n\n/m.exec((await run('connect', 'hermes')).stdout)[0]);
    const send = (event, fields) =>
      shell(hooks[event][0].command, join(root, 'My news'), { hook_event_name: event, ...fields });
    const terminal = (command) => send('pre_tool_call', { tool_name: 'terminal', tool_input: { command } });

    expect(terminal('git push --force')).toMatchObject(BLOCK);
    expect(terminal('git push')).toEqual(PASS);
    const { stdout } = send('pre_llm_call', { extra: { is_first_turn: true, user_message: 'Hello' } });
    expect(JSON.parse(stdout).context).toContain('Build the link block');
    expect(fs.existsSync(join(skills.external_dirs[0], 'mistake-ledger/SKILL.md'))).toBe(true);
  });

  it('for openclaw', async () => {
    const { run, root } = makeSite({}, name);
    const { plugins } = JSON.parse(/^\{[^]*^\}/m.exec((await run('connect', 'openclaw')).stdout)[0]);
    const [folder] = plugins.load.paths;
    const [entry] = JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8')).openclaw.extensions;
    const host = `
      const { default: plugin } = await import(require('url').pathToFileURL(process.argv[1]));
      const on = {}, context = { workspaceDir: process.cwd(), sessionKey: 's1' };
      plugin.register({ on: (name, handler) => (on[name] = handler), logger: console });
      const exec = (command) => on.before_tool_call({ toolName: 'exec', params: { command } }, context);
      const briefing = await on.before_prompt_build({ prompt: 'Hello', messages: [] }, context);
      console.log(JSON.stringify([briefing, await exec('git push --force'), await exec('git push')]));`;
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['-e', `(async () => {${host}})()`, join(folder, entry)],
      {
        cwd: join(root, 'My news'),
        encoding: 'utf8',
      },
    );
    expect(stderr).toBe('');
    expect(JSON.parse(stdout)).toEqual([
      { appendSystemContext: expect.stringContaining('Build the link block') },
      { block: true, blockReason: BLOCK.stderr },
      null,
    ]);
  });
});

it.each(AGENTS)(
  '%s: a dry run and a second run write nothing, and disconnecting leaves no trace',
  async (agent) => {
    const { json, disk, root } = makeSite();
    const before = disk.snapshot();
    const planned = await json('connect', agent, '--dry-run');
    expect(disk.snapshot()).toEqual(before);
    expect((await json('connect', agent)).changes).toEqual(planned.changes);
    expect(fs.readdirSync(disk.root)).toEqual(['My work vault']);

    const connected = disk.snapshot();
    expect((await json('connect', agent)).changes).toEqual([]);
    await json('disconnect', agent, '--dry-run');
    expect(disk.snapshot()).toEqual(connected);
    await json('disconnect', agent);
    expect(disk.snapshot()).toEqual(before);
    expect(fs.readdirSync(root).sort()).toEqual(['.obsidian', 'Blog', 'My news']);
    expect((await json('disconnect', agent)).changes).toEqual([]);
  },
);

it('the hook outlives the program that set it up, and moves with the vault', async () => {
  const { disk, root, read } = makeSite();
  const program = join(disk.root, 'cache/mistake-ledger.cjs');
  fs.cpSync(dirname(inject('cliPath')), dirname(program), { recursive: true });
  spawnSync(process.execPath, [program, 'connect', 'claude-code'], { cwd: root });
  const { command } = JSON.parse(read(SETTINGS)).hooks.PreToolUse[0].hooks[0];
  fs.rmSync(dirname(program), { recursive: true });
  fs.renameSync(root, `${root} 2`);
  const event = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git push --force' },
  };
  expect(
    shell(command, join(`${root} 2`, 'My news'), event, { CLAUDE_PROJECT_DIR: `${root} 2` }),
  ).toMatchObject(BLOCK);
});

it("the vault's copy runs every verb, and says so if a part of it is missing", async () => {
  const { root, json } = makeSite();
  await json('connect', 'claude-code');
  const copy = (args, event = {}) =>
    spawnSync(process.execPath, ['.mistake-ledger/bin/mistake-ledger.cjs', ...args], {
      cwd: root,
      input: JSON.stringify({ cwd: join(root, 'My news'), ...event }),
      encoding: 'utf8',
    });
  expect(JSON.parse(copy(['list', '--json']).stdout)).toEqual(await json('list'));

  for (const name of ['verbs', 'reader']) fs.rmSync(join(root, `.mistake-ledger/bin/${name}.cjs`));
  const push = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git push --force' },
  };
  expect(copy(['hook', 'claude-code', '--vault', root], push)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/systemMessage.*nothing was checked.*reader\.cjs is missing/),
  });
  expect(copy(['list'])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('verbs.cjs is missing'),
  });
  expect((await json('connect', 'claude-code')).changes).toEqual([
    { file: '.mistake-ledger/bin/verbs.cjs', action: 'create' },
    { file: '.mistake-ledger/bin/reader.cjs', action: 'create' },
  ]);
});

it('connecting a moved vault replaces the old command', async () => {
  const [old, moved] = [makeSite(), makeSite()];
  await old.connect('codex');
  moved.write('.codex/hooks.json', old.read('.codex/hooks.json'));
  await moved.connect('codex');
  expect(moved.read('.codex/hooks.json')).toBe(
    old.read('.codex/hooks.json').replaceAll(old.root, moved.root),
  );
});

it('disconnecting keeps what the user added since, also inside our group', async () => {
  const { connect, json, read, write } = makeSite();
  await connect('claude-code');
  const settings = JSON.parse(read(SETTINGS));
  const theirs = { type: 'command', command: 'mistake-ledger hook claude-code && ./notify.sh' };
  settings.hooks.PreToolUse[0].hooks.push(theirs);
  write(SETTINGS, JSON.stringify({ ...settings, model: 'small' }));
  await json('disconnect', 'claude-code');
  expect(JSON.parse(read(SETTINGS))).toEqual({
    hooks: { PreToolUse: [{ matcher: settings.hooks.PreToolUse[0].matcher, hooks: [theirs] }] },
    model: 'small',
  });
});

it.each(['{}', '{\r\n\t"hooks": { "PreToolUse": [ ] }\r\n}'])('disconnecting restores %j', async (text) => {
  const { connect, json, read } = makeSite({ [SETTINGS]: text });
  await connect('claude-code');
  await connect('claude-code');
  await json('disconnect', 'claude-code');
  expect(read(SETTINGS)).toBe(text);
});

it.each(['{"a": 1,}', '// note\n{}', '[]', '{"hooks": []}', '{"hooks": {"PreToolUse": {}}}'])(
  'settings of %j are refused, and nothing is written',
  async (text) => {
    const { run, disk } = makeSite({ [SETTINGS]: text });
    const before = disk.snapshot();
    for (const verb of ['connect', 'disconnect'])
      expect(await run(verb, 'claude-code')).toMatchObject({
        exit: 3,
        stderr: expect.stringMatching(/^\.claude\/settings\.json .*Repair/),
      });
    expect(disk.snapshot()).toEqual(before);
  },
);

it('a settings folder that is a link to outside the vault is refused', async () => {
  const { run, disk, root } = makeSite();
  disk.write('elsewhere/settings.json', '{}');
  fs.symlinkSync(join(disk.root, 'elsewhere'), join(root, '.claude'));
  const before = disk.snapshot();
  expect(await run('connect', 'claude-code')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('outside the vault'),
  });
  expect(disk.snapshot()).toEqual(before);
});

it('an unknown agent is refused with the known ones', async () => {
  expect(await makeSite().run('connect', 'claude')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining(AGENTS.join(', ')),
  });
});

it('an edited skill is kept, and said so, unless forced', async () => {
  const { connect, run, read, write } = makeSite();
  await connect('codex');
  const ours = read(SKILL);
  write(SKILL, `${ours}Mine.\n`);
  for (const verb of ['connect', 'disconnect']) {
    expect((await run(verb, 'codex')).stderr).toContain(`${SKILL} has been edited`);
    expect(read(SKILL)).toBe(`${ours}Mine.\n`);
  }
  await run('connect', 'codex', '--force');
  expect(read(SKILL)).toBe(ours);
});

it('what two agents share stays until the last is disconnected', async () => {
  const { connect, json, exists } = makeSite();
  const shared = () => [SKILL, '.mistake-ledger/bin'].map(exists);
  await connect('codex');
  await connect('hermes');
  await json('disconnect', 'codex');
  expect(shared()).toEqual([true, true]);
  await json('disconnect', 'hermes');
  expect(shared()).toEqual([false, false]);
});

it('removes a skill that was kept for its edits when disconnect is run again with --force', async () => {
  const { connect, run, read, write, root } = makeSite();
  await connect('codex');
  write(SKILL, `${read(SKILL)}Mine.\n`);
  await run('disconnect', 'codex');
  expect(read(SKILL)).toContain('Mine.');
  await run('disconnect', 'codex', '--force');
  expect(fs.existsSync(join(root, SKILL))).toBe(false);
});
