import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { LEDGER, makeSite } from '../../support/connected.ts';
import { guardLines, ledger } from '../../support/lessons.ts';

const FORCE = 'git push --force';
const PUSHED = { lines: [guardLines()] };
const guarded = (word) => ({
  title: `Ran ${word}`,
  lines: [guardLines(`block command \`${word}\``, word, 'ls')],
});

/** A connected vault, committed but for its config folder, and a worktree of it. */
async function withWorktree({ place = 'side', files = {}, flags = [] } = {}) {
  const site = makeSite({ '.gitignore': '.obsidian\n', ...files });
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd,
      stdio: 'pipe',
    });
  const commit = (cwd) => [git(cwd, 'add', '.'), git(cwd, 'commit', '-m', 'Work')];
  const tree = join(site.disk.root, place);
  await site.json('connect', 'claude-code', ...flags);
  git(site.root, 'init');
  commit(site.root);
  git(site.root, 'worktree', 'add', '-b', 'side', tree);

  const settings =
    flags.length > 0 ? site.disk.read('home/.claude/settings.json') : site.read('.claude/settings.json');
  const hook = (top, event) =>
    spawnSync(JSON.parse(settings).hooks.PreToolUse[0].hooks[0].command, {
      shell: true,
      input: JSON.stringify({ cwd: join(top, 'My news'), ...event }),
      encoding: 'utf8',
      env: { ...process.env, ...site.env, CLAUDE_PROJECT_DIR: top },
    });
  return {
    site,
    tree,
    commit,
    run: (...args) => runCli(args, { cwd: join(tree, 'My news'), env: site.env }),
    briefing: (top = tree) => hook(top, { hook_event_name: 'SessionStart' }).stdout,
    blocks: (command, top = tree) =>
      hook(top, { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }).status === 2,
  };
}

const idIn = (briefing, title) => new RegExp(`\\[(\\w+)\\] ${title}`).exec(briefing)[1];

it.each(['side', 'My work vault/.claude/worktrees/side'])(
  'the hooks and the verbs agree in %s',
  async (place) => {
    const { site, run, briefing, blocks } = await withWorktree({ place });
    site.write(LEDGER, ledger(PUSHED, guarded('wipe')));
    const id = idIn(briefing(), 'Ran wipe');
    expect((await run('show', id)).stdout).toContain('Ran wipe');
    expect([blocks('wipe'), (await run('guard', '--command', 'wipe')).exit]).toEqual([true, 2]);
    expect((await run('again', id)).stderr).toContain('main checkout');
    expect(site.read(LEDGER)).toContain('Seen again');
    expect(await run('retire', id, '--reason', 'Old')).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining(site.root),
    });

    const fields = ['task', 'went-wrong', 'cause', 'fix', 'applies', 'recheck', 'evidence'].flatMap((key) => [
      `--${key}`,
      'Text',
    ]);
    await run('add', '--workflow', 'My news', '--title', 'From the side', ...fields);
    expect(
      briefing()
        .match(/From the side|Ran wipe|stale links/g)
        .sort(),
    ).toEqual(['From the side', 'Ran wipe', 'stale links']);
    expect(site.read(LEDGER)).not.toContain('From the side');
  },
);

const RULES = '# Lessons\n\n## DO NOT\n\n- Send twice.\n\n## PITFALLS\n\n- Links rot.\n';

it.each([
  [LEDGER, ledger(PUSHED, guarded('wipe'), guarded('other'))],
  ['MISTAKE_LEDGER.md', ledger(guarded('other'), guarded('wipe'))],
  ['LESSONS.md', RULES.replace('twice.\n', 'twice.\n- Ran wipe.\n- Ran other.\n')],
])('again copies only its lesson of %s when the main checkout cannot be written', async (file, text) => {
  const { site, run } = await withWorktree({ files: { 'LESSONS.md': RULES } });
  site.write(file, text);
  const wipes = async () =>
    JSON.parse((await run('list', '--json')).stdout).filter(({ title }) => title.includes('wipe'));
  const [{ id, section }] = await wipes();
  for (const folder of ['.mistake-ledger', 'My news']) fs.chmodSync(join(site.root, folder), 0o555);
  const first = await run('again', id);
  for (const folder of ['.mistake-ledger', 'My news']) fs.chmodSync(join(site.root, folder), 0o755);
  expect(first).toMatchObject({ exit: 0, stderr: expect.stringContaining('copied') });
  expect(site.read(file)).toBe(text);
  expect(site.disk.read(`side/${file}`)).not.toContain('Ran other');
  expect(await wipes()).toMatchObject([{ id, section, seenAgain: [expect.anything()] }]);
});

it('judge says where a lesson is that only the main checkout has, whichever id names it', async () => {
  const { site, run, briefing } = await withWorktree();
  site.write(LEDGER, ledger(PUSHED, guarded('wipe')));
  const ids = [idIn(briefing(), 'Sent with'), idIn(briefing(), 'Ran wipe')];
  for (const pair of [ids, [...ids].reverse()])
    expect((await run('judge', ...pair, 'same')).stderr).toContain(`${ids[1]} is in the main checkout`);
});

it('a guard that is retired, changed or deleted in the main checkout no longer blocks', async () => {
  const files = { [LEDGER]: ledger(PUSHED, guarded('wipe'), guarded('drop')) };
  const { site, run, briefing, blocks } = await withWorktree({ files });
  const id = idIn(briefing(), 'Sent with');
  await run('again', id);
  site.write(LEDGER, ledger(PUSHED, { ...guarded('erase'), title: 'Ran wipe' }));
  await site.json('retire', id, '--reason', 'Old');
  expect([FORCE, 'wipe', 'drop', 'erase'].filter((command) => blocks(command))).toEqual(['erase']);
  expect((await run('doctor')).stdout).toContain('No problems.');
});

it("a worktree's own guards hold there, committed or not, and it cannot drop one by deleting it", async () => {
  const files = { [LEDGER]: ledger(PUSHED, { title: 'Ran wipe' }) };
  const { site, tree, commit, blocks } = await withWorktree({ files });
  site.disk.write(`side/${LEDGER}`, ledger(guarded('wipe')));
  commit(tree);
  site.disk.write('side/MISTAKE_LEDGER.md', ledger(guarded('drop')));
  expect([FORCE, 'wipe', 'drop'].map((command) => blocks(command))).toEqual([true, true, true]);
  expect(blocks('wipe', site.root)).toBe(false);
});

it('a workflow that is renamed in the main checkout guards the worktree until its lesson is retired', async () => {
  const { site, blocks } = await withWorktree();
  fs.renameSync(join(site.root, 'My news'), join(site.root, 'Letters'));
  expect(blocks(FORCE)).toBe(true);
  const run = (...args) => runCli(args, { cwd: site.root, env: site.env });
  await run('retire', JSON.parse((await run('list', '--json')).stdout)[0].id, '--reason', 'Old');
  expect(blocks(FORCE)).toBe(false);
});

it('a worktree that is connected with --user and the main checkout each answer for themselves', async () => {
  const { site, tree, run, briefing, blocks } = await withWorktree({
    place: 'My work vault on the side',
    flags: ['--user'],
  });
  fs.writeFileSync(join(tree, LEDGER), ledger(guarded('wipe')));
  await run('connect', 'claude-code', '--user');
  expect([site.root, tree].map((top) => briefing(top).match(/stale links|Ran wipe/g))).toEqual([
    ['stale links'],
    ['Ran wipe'],
  ]);
  expect([blocks('wipe', site.root), blocks(FORCE), blocks('wipe')]).toEqual([false, false, true]);
  await site.json('disconnect', 'claude-code');
  expect(briefing(site.root)).toBe('');
});

it("edit and move change the worktree's lesson, under the main checkout's settings", async () => {
  const { site, run, briefing, blocks } = await withWorktree();
  const [id, before] = [idIn(briefing(), 'Sent with'), site.read(LEDGER)];
  expect((await run('edit', id, '--fix', 'Start from the template.')).exit).toBe(0);
  expect(briefing()).toContain('Start from the template.');
  expect((await run('move', id, '--workflow', 'Other')).stderr).toContain('Until this worktree is merged');
  expect(site.disk.read('side/Other/MISTAKE_LEDGER.md')).toContain(id);
  expect([site.read(LEDGER), blocks(FORCE)]).toEqual([before, true]);
  site.write('.obsidian/plugins/mistake-ledger/data.json', '{"addAsDraft": true}');
  expect((await run('edit', id, '--fix', 'Copy it.')).stderr).toContain('only in Obsidian');
});
