import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { makeVault } from '../support/vault.ts';

const page = readFileSync(new URL('../../docs/getting-started.md', import.meta.url), 'utf8');

/** Each shell block of the page, with the output that the page shows below it. */
const steps = [...page.matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gms)].map(
  ([, commands, output = '']) => ({ commands, output }),
);

test('the walk-through prints what it shows, and ends with the lesson in the hook’s answer', () => {
  const { root } = makeVault();
  // The first step installs the CLI for the whole machine. A link on the PATH stands in for that.
  const [install, ...rest] = steps;
  expect(install.commands).toContain('npm install --global .');
  const script = [
    'exec 2>&1',
    'mkdir bin && ln -s "$CLI" bin/mistake-ledger && PATH="$PWD/bin:$PATH"',
    rest.map(({ commands }) => commands).join("printf '\\0'\n"),
  ].join('\n');

  const outputs = execFileSync('bash', ['-e', '-o', 'pipefail', '-c', script], {
    cwd: root,
    env: { PATH: process.env.PATH, HOME: join(root, 'home'), CLI: inject('cliPath') },
    encoding: 'utf8',
  })
    .replaceAll(root, '/path/to')
    .split('\0');

  expect(outputs).toEqual(rest.map(({ output }) => output));
  const [, fix] = /--fix "(.+?)"/.exec(script);
  expect(JSON.parse(outputs.at(-1)).hookSpecificOutput.additionalContext).toContain(fix);
});
