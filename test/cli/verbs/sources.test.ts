import { execFileSync } from 'node:child_process';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeCli, runCli } from '../../support/cli.ts';

const DATA = '.obsidian/plugins/mistake-ledger/data.json';
const OTHER = '.phone/plugins/mistake-ledger/data.json';
const RULES = '- Always pin the runner image.\n- Never deploy on a Friday.\n';

it('suggests a file, shows it, and adopts it in a repository with no settings', async () => {
  const { run, json, read, exists, refusal } = makeCli({
    'Site/x.md': 'x',
    'CI pitfalls.md': `# CI\n\n${RULES}`,
  });
  expect(await json(['sources'])).toMatchObject([{ file: 'CI pitfalls.md', state: 'suggested', lessons: 2 }]);
  expect((await run(['sources', 'show', 'CI pitfalls.md'])).stdout).toMatch(
    /^1 +left out: .*# CI\n2.*\n3 +lesson 1 +- Always/,
  );
  const add = ['sources', 'add', 'CI pitfalls.md', '--workflow', 'Site'];
  expect((await run([...add, '--dry-run'])).stdout).toContain('Would read');
  expect(exists('.obsidian')).toBe(false);
  expect(await run(add)).toEqual({
    stdout: 'Now reading CI pitfalls.md: 2 lessons, for Site.\n',
    stderr: `Saved in a new ${DATA}.\n`,
    exit: 0,
  });
  expect(JSON.parse(read(DATA))).toEqual({ sources: [{ path: 'CI pitfalls.md', workflow: 'Site' }] });
  expect(await refusal(['sources', 'ad', 'x'])).toContain('sources add');
});

it('keeps every other byte of the settings, and never writes damaged ones', async () => {
  const before = '\uFEFF{\r\n\t"later": [1,2.0],\r\n\t"addAsDraft":true\r\n}';
  const { json, read, write, refusal } = makeCli({ [DATA]: before, 'lessons.md': RULES });
  expect(await json(['sources', 'remove', 'lessons.md'])).toMatchObject({ state: 'dismissed', lessons: 2 });
  expect(read(DATA)).toContain(`${before.slice(0, -3)},\r\n\t"sources": [\r\n`);
  await json(['sources', 'add', 'lessons.md']);
  expect(read(DATA)).toBe(before);
  write(DATA, before.slice(0, -1));
  expect(await refusal(['sources', 'remove', 'lessons.md'])).toContain('damaged');
});

it('changes each config folder that has the plugin, and keeps the entries that only one has', async () => {
  const own = { path: 'b.md', later: 1 };
  const { json, read, exists } = makeCli({
    '.obsidian/app.json': '{}',
    '.desk/plugins/mistake-ledger/manifest.json': '{}',
    [OTHER]: JSON.stringify({ sources: [own] }),
    'a.md': RULES,
    'b.md': '- Close the file first.\n',
  });
  await json(['sources', 'add', 'a.md']);
  expect(JSON.parse(read(OTHER)).sources).toEqual([own, { path: 'a.md' }]);
  expect(JSON.parse(read(OTHER.replace('phone', 'desk'))).sources).toEqual([{ path: 'a.md' }]);
  expect(exists(DATA)).toBe(false);
});

it('loses no change when several are made at once', async () => {
  const names = ['a.md', 'b.md', 'c.md'];
  const { json, read } = makeCli(Object.fromEntries(names.map((name) => [name, RULES])));
  await Promise.all(names.map((name) => json(['sources', 'add', name])));
  expect(
    JSON.parse(read(DATA))
      .sources.map(({ path }) => path)
      .sort(),
  ).toEqual(names);
});

it("in a git worktree, changes the main checkout's settings", async () => {
  const { root, read, write, exists } = makeCli({ 'main/x.md': 'x' });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: join(root, 'main'),
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'First');
  git('worktree', 'add', '../tree');
  write('main/.mistake-ledger/bin/mistake-ledger.cjs', '//');
  write('tree/new.md', RULES);
  const inTree = (...args: string[]) => runCli(args, { cwd: join(root, 'tree') });
  expect((await inTree('sources', 'add', 'new.md')).stderr).toContain('of the main checkout');
  expect(JSON.parse(read(`main/${DATA}`))).toEqual({ sources: [{ path: 'new.md' }] });
  expect(exists('tree/.obsidian')).toBe(false);
  expect(JSON.parse((await inTree('list', '--json')).stdout)).toHaveLength(2);
});

it('doctor warns of a file that is mostly unread, and passes', async () => {
  const prose = Array.from(
    { length: 12 },
    (_, at) => `The runner broke in week ${at}, so pin its image.\n\n`,
  ).join('');
  const { json } = makeCli({
    [DATA]: JSON.stringify({ sources: [{ path: 'lessons.md', as: 'table' }] }),
    'lessons.md': `| Mistake | Fix |\n|---|---|\n| A split path | Quote it |\n\n## Story\n\n${prose}`,
  });
  await json(['connect', 'claude-code']);
  const { ok, checks } = await json(['doctor']);
  expect(checks.find(({ check }) => check === 'sources').warnings).toMatchObject([
    { file: 'lessons.md', message: expect.stringContaining('mistake-ledger sources show lessons.md') },
  ]);
  expect(ok).toBe(true);
});

it('a doubt ends once the reading is checked, and returns if the reading is changed', async () => {
  const steps = Array.from({ length: 16 }, (_, at) => `- Step ${at}.\n`).join('');
  const { json } = makeCli({ 'lessons.md': `# Lessons\n\n## 2026-03-01: Audit\n\n${steps}` });
  const doubtAfter = async (...flags) => (await json(['sources', 'add', 'lessons.md', ...flags])).doubt;
  expect(await doubtAfter()).toContain('may be several lessons');
  expect(await doubtAfter('--checked')).toBeNull();
  expect(await doubtAfter('--section', 'Lessons')).toContain('may be several lessons');
});

it('an unattended agent may list and show sources, and not change them', async () => {
  const { json, read } = makeCli();
  await json(['connect', 'codex', '--allow-recording']);
  const permitted = read('.codex/rules/mistake-ledger.rules').match(/"sources"[^\]]*/g);
  expect(new Set(permitted)).toEqual(new Set(['"sources","list"', '"sources","show"']));
});

it('says that a removed file is still read through a link, and counts no guard as lost', async () => {
  const guard = '  - **Guard:** block command `rm -rf`\n';
  const { root, run } = makeCli({ 'AGENTS.md': `# A\n\n## Lessons Learned\n\n${RULES}${guard}` });
  symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
  const first = (await run(['sources', 'remove', 'AGENTS.md'])).stdout;
  expect(first).toContain('still read through a link: CLAUDE.md.');
  expect(first).not.toContain('guard');
  const second = (await run(['sources', 'remove', 'CLAUDE.md'])).stdout;
  expect(second).toContain('1 guard stopped');
  expect(second).not.toContain('still read');
});

it('warns that a dismissed folder is gone, and names the files that adding one newly reads', async () => {
  const { root, run, json } = makeCli({ 'Private/LESSONS.md': RULES, 'Private/diary.md': '- A long day.\n' });
  await json(['sources', 'remove', 'Private']);
  renameSync(join(root, 'Private'), join(root, 'Own'));
  expect((await run(['sources'])).stderr).toContain('Private: This dismissed path is gone.');
  const { checks } = JSON.parse((await run(['doctor', '--json'])).stdout);
  expect(checks.find(({ check }) => check === 'sources').warnings).toMatchObject([{ file: 'Private' }]);
  await json(['sources', 'remove', 'Private']);
  expect((await run(['sources'])).stderr).toBe('');
  expect((await run(['sources', 'add', 'Own'])).stdout).toContain('Not read before: 1 file (Own/diary.md).');
});
