import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ledger } from '../support/lessons.ts';
import { makeVault } from '../support/vault.ts';
import { clone } from './clone.ts';

const project = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, readFileSync(new URL(`../../${path}`, import.meta.url))]));
const shell = (cwd, command) => execFileSync(command, { cwd, shell: true, encoding: 'utf8', stdio: 'pipe' });

test('npm version moves the package, the manifest and versions.json together, under a tag with no v', () => {
  const { root, read } = makeVault(
    project('package.json', 'manifest.json', 'versions.json', '.npmrc', 'scripts/version.mjs'),
  );
  shell(
    root,
    'git init -q && git config user.name T && git config user.email t@example.com && git add . && git commit -qm Start',
  );
  const before = JSON.parse(read('versions.json'));
  shell(root, 'npm version 99.0.0');
  const { version, minAppVersion } = JSON.parse(read('manifest.json'));
  expect([version, JSON.parse(read('versions.json'))]).toEqual([
    '99.0.0',
    { ...before, '99.0.0': minAppVersion },
  ]);
  expect(shell(root, 'git tag && git status --porcelain').trim()).toBe('99.0.0');
});

test('the packed CLI installs and runs outside the checkout, and its stack traces name our source', () => {
  const source = clone();
  const tarball = join(source.root, shell(source.root, 'npm pack --silent').trim());
  const user = makeVault({
    'package.json': '{}',
    'Notes/MISTAKE_LEDGER.md': `---\na: { b: [1] }\n---\n${ledger({})}`,
  });
  shell(user.root, `npm install --offline --no-audit "${tarball}"`);
  expect(
    JSON.parse(shell(user.root, 'npx --no-install mistake-ledger list --vault Notes --json')),
  ).toHaveLength(1);
  expect(JSON.parse(shell(user.root, 'npx --no-install mistake-ledger lint --vault Notes --json'))).toEqual(
    [],
  );
  expect(user.read('node_modules/mistake-ledger/dist/verbs.cjs')).toMatch(/^yaml: Copyright/m);

  // Nothing in the CLI expects that the current folder has been deleted. Windows does not allow it.
  if (process.platform === 'win32') return;
  const program = join(user.root, 'node_modules/.bin/mistake-ledger');
  const command = `mkdir gone && cd gone && rmdir ../gone && "${program}" list`;
  const { status, stderr } = spawnSync(command, { cwd: user.root, shell: true, encoding: 'utf8' });
  const [, file, line] = /^Unexpected error: [^]*?^ {4}at (src\/cli\/.*\.mts):(\d+):\d+$/m.exec(stderr) ?? [];
  expect([status, file], stderr).toEqual([3, expect.any(String)]);
  expect(source.read(file).split('\n')[line - 1]).toContain('process.cwd()');
  expect(stderr).not.toContain('verbs.cjs');
});

test('a global install that would leave a dead link stops, and names the flag that it needs', () => {
  const { root } = makeVault(project('package.json', 'scripts/prepare.mjs', 'scripts/project.mjs'));
  const prefix = makeVault({}).root;
  expect(() => shell(root, `npm install --global --offline --prefix "${prefix}" .`)).toThrow(
    'add --install-links',
  );
});
