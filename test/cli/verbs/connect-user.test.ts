import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { LEDGER, makeSite } from '../../support/connected.ts';
import { guardLines, ledger } from '../../support/lessons.ts';

const USER_SETTINGS = 'home/.claude/settings.json';
const CONFIG = 'home/.codex/config.toml';
const LOCAL = '.claude/settings.local.json';
const SILENT = { status: 0, stdout: '', stderr: '' };
const START = { hook_event_name: 'SessionStart', source: 'startup' };
const bash = (command) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });

/** Sends an event to the command that stands in these settings. */
function send({ env, root }, settings, cwd, event) {
  const { status, stdout, stderr } = spawnSync(JSON.parse(settings).hooks.PreToolUse[0].hooks[0].command, {
    shell: true,
    cwd,
    input: JSON.stringify({ session_id: 's1', cwd, ...event }),
    encoding: 'utf8',
    env: { ...process.env, ...env, CLAUDE_PROJECT_DIR: root },
  });
  return { status, stdout, stderr };
}

function addVault({ disk, env }, name) {
  disk.write(`${name}/.obsidian/app.json`, '{}');
  disk.write(
    `${name}/MISTAKE_LEDGER.md`,
    ledger({ lines: [guardLines('block command `wipe`', 'wipe', 'ls')] }),
  );
  const root = join(disk.root, name);
  return { root, run: (...args) => runCli(args, { cwd: root, env }) };
}

it.each([
  ['claude-code', {}],
  ['codex', {}],
  [
    'claude-code',
    { [USER_SETTINGS]: '\ufeff{\r\n\t"permissions": {"allow": [ ]}\r\n}', [`My work vault/${LOCAL}`]: '{}' },
  ],
  ['claude-code', { [`My work vault/${LOCAL}`]: '{"permissions":{"allow":["Bash(mistake-ledger add:*)"]}}' }],
  ['codex', { [CONFIG]: '\ufeff# Mine\r\n[features]\r\napps = false' }],
  ['codex', { [CONFIG]: '# project_root_markers = ["a"]\nproject_root_markers = [ # Mine\n  ".hg",\n]\n' }],
])('%s with both options: twice is once, and disconnecting restores %j', async (agent, files) => {
  const { disk, json } = makeSite();
  for (const [path, text] of Object.entries(files)) disk.write(path, text);
  const before = disk.snapshot();
  const connect = (...more) => json('connect', agent, '--user', '--allow-recording', ...more);
  const planned = await connect('--dry-run');
  expect(disk.snapshot()).toEqual(before);
  expect((await connect()).changes).toEqual(planned.changes);
  if (agent === 'codex') expect(disk.read(CONFIG)).toContain('".mistake-ledger/connected/codex.json"');
  expect((await connect()).changes).toEqual([]);
  await json('disconnect', agent);
  expect(disk.snapshot()).toEqual(before);
  expect(disk.exists('home/.local')).toBe(false);
});

it("the user's hook runs its own copy, in connected vaults only, until the last is disconnected", async () => {
  const site = makeSite();
  const [second, stranger] = ['Second', 'My work vault 2'].map((name) => addVault(site, name));
  await site.json('connect', 'claude-code', '--user');
  await second.run('connect', 'claude-code', '--user');
  const settings = site.disk.read(USER_SETTINGS);
  const hook = (cwd, event) => send(site, settings, cwd, event);
  site.write('.mistake-ledger/bin/mistake-ledger.cjs', 'process.exit(9)');

  expect(hook(join(site.root, 'My news'), bash('git push --force')).status).toBe(2);
  expect(hook(site.disk.root, bash('cd Second && wipe')).status).toBe(2);
  for (const event of [START, bash('wipe'), { hook_event_name: 'Odd' }])
    expect(hook(stranger.root, event)).toEqual(SILENT);

  await second.run('disconnect', 'claude-code');
  expect(site.disk.read(USER_SETTINGS)).toBe(settings);
  expect(hook(second.root, bash('wipe'))).toEqual(SILENT);
  expect(hook(join(site.root, 'My news'), START).stdout).toContain('Build the link block');
});

it('of two hooks only the first warns, and both block', async () => {
  const site = makeSite({
    [LEDGER]: ledger(
      { lines: [guardLines()] },
      { title: 'Mailed all', lines: [guardLines('warn command `mail`', 'mail', 'ls')] },
    ),
  });
  await site.json('connect', 'claude-code', '--user');
  const [own, users] = [site.read('.claude/settings.json'), site.disk.read(USER_SETTINGS)];
  const replies = (hooks, command) =>
    hooks.map((each) => send(site, each, join(site.root, 'My news'), bash(command)));
  expect(replies([own, users, users, users], 'mail').map(({ stdout }) => stdout.includes('Warning'))).toEqual(
    [true, false, true, true],
  );
  expect(replies([users, own], 'git push --force').map(({ status }) => status)).toEqual([2, 2]);
});

it('follows CLAUDE_CONFIG_DIR and a link, and undoes that without the variable', async () => {
  const { disk, root, env, json } = makeSite();
  disk.write('dotfiles/claude.json', '{ }\n');
  fs.mkdirSync(join(disk.root, 'work'));
  fs.symlinkSync(join(disk.root, 'dotfiles/claude.json'), join(disk.root, 'work/settings.json'));
  await runCli(['connect', 'claude-code', '--user'], {
    cwd: root,
    env: { ...env, CLAUDE_CONFIG_DIR: join(disk.root, 'work') },
  });
  expect(disk.read('dotfiles/claude.json')).toContain('hook claude-code --user');
  await json('disconnect', 'claude-code');
  expect([disk.read('work/settings.json'), disk.exists('home/.claude')]).toEqual(['{ }\n', false]);
});

it.each([
  ['claude-code', USER_SETTINGS, '{"a": 1,}'],
  ['codex', CONFIG, 'key = "sk-unclosed'],
  ['codex', CONFIG, 'project_root_markers = ".git"'],
])('%s: a broken %s is refused by name, and nothing is written', async (agent, file, text) => {
  const { disk, run } = makeSite();
  disk.write(file, text);
  const before = disk.snapshot();
  const { exit, stderr } = await run('connect', agent, '--user');
  expect([exit, stderr.includes(file), stderr.includes('sk-')]).toEqual([3, true, false]);
  expect(disk.snapshot()).toEqual(before);
});

it("doctor reports the user's stale copy, which a plain connect refreshes", async () => {
  const { disk, json, run } = makeSite();
  await json('connect', 'claude-code', '--user');
  fs.appendFileSync(join(disk.root, 'home/.local/share/mistake-ledger/bin/verbs.cjs'), '// Older\n');
  expect(await run('doctor')).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/share.*verbs\.cjs: .*stale/),
  });
  await json('connect', 'claude-code');
  await json('doctor');
});

it('a plain connect names each option that is not in place, and recording permits only verbs that read or record', async () => {
  const { run, read, disk } = makeSite();
  const offered = async (...flags) =>
    (await run('connect', 'claude-code', ...flags)).stdout.match(/^--\S+/gm);
  expect(await offered()).toEqual(['--user', '--allow-recording']);
  expect(disk.exists('home')).toBe(false);
  await offered('--allow-recording');
  expect(await offered()).toEqual(['--user']);
  const verbs = JSON.parse(read(LOCAL)).permissions.allow.map(
    (rule) => /((?:sources )?\S+):\*\)$/.exec(rule)[1],
  );
  expect([...new Set(verbs)].join(' ')).toBe(
    'brief list show similar guard review sources list sources show add again usage judge',
  );
  expect(read('.claude/settings.json')).not.toContain(disk.root);
});

it("in a vault that is the home folder, the hook never runs another folder's copy", async () => {
  const { root, env, read } = makeSite();
  await runCli(['connect', 'claude-code'], { cwd: root, env: { ...env, HOME: root, USERPROFILE: root } });
  expect(read('.claude/settings.json')).toContain(`${root}/.mistake-ledger/bin`);
});

/** Moves the site's vault, and gives a way to run the CLI in it. */
function move({ disk, root, env }) {
  const moved = join(disk.root, 'Moved');
  fs.renameSync(root, moved);
  return { moved, run: (...args) => runCli(args, { cwd: moved, env }) };
}

it.each([[[]], [['--user']]])(
  'a moved vault is known again, and its old path is not trusted, with %j connected there',
  async (flags) => {
    const site = makeSite();
    await site.json('connect', 'claude-code', '--user', '--allow-recording');
    const { moved, run } = move(site);
    const stranger = addVault(site, 'My work vault');
    const hook = (cwd, command) => send(site, site.disk.read(USER_SETTINGS), cwd, bash(command));
    expect(hook(stranger.root, 'wipe')).toEqual(SILENT);
    if (flags.length > 0) await stranger.run('connect', 'claude-code', ...flags);
    expect(await run('doctor')).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('moved or replaced'),
    });

    await run('connect', 'claude-code');
    expect(hook(join(moved, 'My news'), 'git push --force').status).toBe(2);
    expect(site.disk.read(USER_SETTINGS)).toContain(`${moved}/`);
    expect(site.disk.read(USER_SETTINGS)).not.toContain(site.root);
    await run('disconnect', 'claude-code');
    if (flags.length > 0) await stranger.run('disconnect', 'claude-code');
    expect(site.disk.exists(USER_SETTINGS)).toBe(false);
  },
);

const HERMES = 'home/.hermes/config.yaml';

it.each([true, false])('Hermes keeps nothing of a moved vault (connected again: %s)', async (again) => {
  const site = makeSite();
  site.disk.write(HERMES, 'model: mine\n');
  await site.json('connect', 'hermes', '--user');
  site.disk.write('home/.hermes/plugins/mistake-ledger/__pycache__/__init__.cpython-312.pyc', '');
  const { moved, run } = move(site);
  if (again) {
    await run('connect', 'hermes', '--user');
    expect(site.disk.read(HERMES)).toContain(moved);
    expect(site.disk.read(HERMES)).not.toContain(site.root);
  } else expect((await run('doctor')).stdout).toContain(`The hooks for ${site.root} fail`);
  await run('disconnect', 'hermes');
  expect(site.disk.read(HERMES)).toBe('model: mine\n');
  expect(fs.readdirSync(join(site.home, '.hermes'))).toEqual(['config.yaml']);
});

it("disconnect removes Hermes's lines that were merged by hand before --user", async () => {
  const { disk, json } = makeSite();
  disk.write(HERMES, `model: mine\n${(await json('connect', 'hermes')).outside.lines}\n`);
  await json('connect', 'hermes', '--user');
  await json('disconnect', 'hermes');
  expect(disk.read(HERMES)).toBe('model: mine\n');
});

it.each(['foo\n', '\ufefffoo\r\n!*.json', 'settings.local.json\n'])(
  'the permissions stay out of git beside the .gitignore %j, which is restored',
  async (text) => {
    const { root, read, json } = makeSite({ '.claude/.gitignore': text });
    const git = (...args) => spawnSync('git', ['-c', 'core.excludesFile=', ...args], { cwd: root }).status;
    git('init');
    await json('connect', 'claude-code', '--allow-recording');
    expect(git('check-ignore', '-q', LOCAL)).toBe(0);
    await json('disconnect', 'claude-code');
    expect(read('.claude/.gitignore')).toBe(text);
  },
);

it('connect says when git already tracks the permissions, and names a doctor that can be run', async () => {
  const { root, env } = makeSite({ [LOCAL]: '{}' });
  for (const args of [['init'], ['add', '-f', LOCAL]]) spawnSync('git', args, { cwd: root });
  const { stdout } = await runCli(['connect', 'claude-code', '--allow-recording'], { cwd: root, env });
  expect(stdout).toContain(`git rm --cached ${LOCAL}`);
  const [, command] = /test the set-up, run: (.+)/.exec(stdout);
  const doctor = spawnSync(command, {
    shell: true,
    cwd: root,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect(doctor.stdout).toContain('No problems.');
});
