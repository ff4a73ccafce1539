import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, it, vi } from 'vitest';
import { commandFor } from '../../../src/cli/agents/command-for.mts';
import { makeSite } from '../../support/connected.ts';

const NODE_PATHS = '.mistake-ledger/bin/node-paths';
const LAUNCHER = '.mistake-ledger/bin/mistake-ledger.sh';
const hasUsualNode = ['/usr/local/bin/node', '/opt/homebrew/bin/node'].some((path) => fs.existsSync(path));

/** A connected vault, and a way to send its hook a guarded command with only `bin` on the PATH. */
async function connected() {
  const site = makeSite();
  await site.connect('claude-code');
  const { command } = JSON.parse(site.read('.claude/settings.json')).hooks.PreToolUse[0].hooks[0];
  const event = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git push --force' },
  };
  const push = (root = site.root) =>
    spawnSync(command, {
      shell: true,
      encoding: 'utf8',
      input: JSON.stringify({ ...event, cwd: join(root, 'My news') }),
      env: { HOME: site.home, PATH: join(site.disk.root, 'bin'), CLAUDE_PROJECT_DIR: root },
    });
  const link = (target, path) => {
    fs.mkdirSync(dirname(join(site.disk.root, path)), { recursive: true });
    fs.symlinkSync(target, join(site.disk.root, path));
  };
  return { ...site, push, link };
}

it('uses the Node that ran connect, also with Windows line ends and in a worktree', async () => {
  const { push, read, write, root, disk } = await connected();
  write(LAUNCHER, read(LAUNCHER).replaceAll('\n', '\r\n'));
  expect(push().status).toBe(2);

  const git = (line) =>
    spawnSync(`git -c user.name=A -c user.email=a@b.invalid ${line}`, { shell: true, cwd: root });
  for (const line of ['init', 'add .', 'commit -m Start', 'worktree add ../side']) git(line);
  expect(disk.exists(`side/${NODE_PATHS}`)).toBe(false);
  expect(push(join(disk.root, 'side')).status).toBe(2);
});

it.each(['bin/node', 'home/.nvm/versions/node/v22.1.0/bin/node'])(
  'uses %s once that Node is gone',
  async (path) => {
    const { push, write, link } = await connected();
    write(NODE_PATHS, '/removed/node\n');
    link(process.execPath, path);
    link('/bin/false', 'home/.nvm/versions/node/v16.0.0/bin/node');
    expect(push().status).toBe(2);
  },
);

it.skipIf(hasUsualNode)('tells the user, and does not block, when there is no Node', async () => {
  const { push, write } = await connected();
  write(NODE_PATHS, '');
  const { status, stdout } = push();
  expect([status, JSON.parse(stdout).systemMessage]).toEqual([
    0,
    expect.stringContaining('Node was not found'),
  ]);
});

it('fails without blocking when the launcher is damaged or missing', async () => {
  const { push, write, root } = await connected();
  const failure = { status: 1, stderr: expect.stringContaining('mistake-ledger.sh') };
  write(LAUNCHER, 'if (');
  expect(push()).toMatchObject(failure);
  fs.rmSync(join(root, LAUNCHER));
  expect(push()).toMatchObject(failure);
});

it('names the installed command only if it works, and otherwise the copy', async () => {
  const { root, disk, link } = await connected();
  const copy = `"${root}/.mistake-ledger/bin/mistake-ledger.cjs"`;
  vi.stubEnv(
    'PATH',
    ['_npx/node_modules/.bin', 'shims', 'bin'].map((folder) => join(disk.root, folder)).join(':'),
  );
  link(inject('cliPath'), '_npx/node_modules/.bin/mistake-ledger');
  expect(commandFor(root)).toBe(`"${process.execPath}" ${copy}`);
  link(process.execPath, 'bin/node');
  link('/bin/false', 'shims/mistake-ledger');
  expect(commandFor(root)).toBe(`node ${copy}`);
  disk.write('wrapper', `#!/bin/sh\nexec node ${copy} "$@"\n`);
  fs.chmodSync(join(disk.root, 'wrapper'), 0o755);
  fs.rmSync(join(disk.root, 'shims/mistake-ledger'));
  link(join(disk.root, 'wrapper'), 'bin/mistake-ledger');
  expect(commandFor(root)).toBe('mistake-ledger');
});
