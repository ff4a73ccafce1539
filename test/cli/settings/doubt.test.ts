import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addArgs, makeCli, runCli } from '../../support/cli.ts';

const settingsIn = (folder) => `${folder}/plugins/mistake-ledger/data.json`;
const SETTINGS = settingsIn('.obsidian');
const GUARDED =
  '## 2026-03-01: Forced a push\n\n**Verified fix:** Keep this private.\n\n' +
  '**Guard:** block command `--force`\n- stops: `git push --force`\n- allows: `git push`\n';
const FILES = { 'Private/MISTAKE_LEDGER.md': GUARDED, 'News/Note.md': 'Text.' };

function hook({ run, root }, folder, event) {
  return run(['hook', 'claude-code'], { stdin: JSON.stringify({ cwd: join(root, folder), ...event }) });
}

describe('settings in doubt', () => {
  test.each([
    '{"ignoredPaths": ["Private"], "addAsDraft": true,}',
    '',
    '[]',
    '{"ignoredPaths": "Private"}',
    '{"ignoredPaths": [["Private"]]}',
    '{"addAsDraft": "true"}',
    '{"ignoredPaths": ["Private"], "ignoredPaths": []}',
    '{"addAsDrafts": true}',
    '{"fleetFolder": "../Crew"}',
    '{"lessonFiles": "Notes.md"}',
  ])('%j briefs nothing and records nothing', async (text) => {
    const { refusal } = makeCli({ ...FILES, [SETTINGS]: text });
    for (const args of [['brief', '--workflow', 'Private'], addArgs()])
      expect(await refusal(args)).toContain(SETTINGS);
  });

  test.each([
    ['a folder', (path) => fs.mkdirSync(path)],
    ['a link that leads nowhere', (path) => fs.symlinkSync('gone.json', path)],
  ])('%s in place of the file is no reason to use the defaults', async (_name, make) => {
    const { refusal, root } = makeCli({ ...FILES, [SETTINGS.replace('data', 'manifest')]: '{}' });
    make(join(root, SETTINGS));
    expect(await refusal(['list'])).toContain(SETTINGS);
  });

  test('a hook tells the user and the agent why there are no lessons', async () => {
    const cli = makeCli({ ...FILES, [SETTINGS]: '{,' });
    const { stdout, exit } = await hook(cli, 'Private', { hook_event_name: 'SessionStart' });
    const { systemMessage, hookSpecificOutput } = JSON.parse(stdout);
    expect(exit).toBe(0);
    expect(systemMessage).toContain(SETTINGS);
    expect(hookSpecificOutput.additionalContext).toContain('nothing is briefed');
    expect(stdout).not.toContain('Keep this private');
  });

  const damaged = '{"ledgerFile": "Oops.md", "logsFolder": "Journal",}';
  test.each([
    ['a stray comma', damaged],
    ['UTF-16', Buffer.from(`\ufeff${damaged}`, 'utf16le')],
  ])('with %s, guards and heartbeats still find their own files', async (_name, text) => {
    const cli = makeCli({ 'News/Oops.md': GUARDED, [SETTINGS]: text });
    const command = 'git push --force';
    const action = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
    expect((await hook(cli, 'News', action)).exit).toBe(2);
    expect((await cli.run(['guard', '--workflow', 'News', '--command', command])).exit).toBe(2);
    const { exit, stderr } = await cli.run(['beat', 'backup', 'fail']);
    expect([exit, stderr]).toEqual([0, expect.stringContaining(SETTINGS)]);
    expect(cli.read('Journal/heartbeat.md')).toContain('backup: fail');
  });

  test('git’s merge driver goes on, as in a rebase over a commit that damaged the file', async () => {
    const entry = (title) => `${GUARDED}\n## 2026-03-02: ${title}\n\n**Verified fix:** Mind ${title}.\n`;
    const cli = makeCli({ base: GUARDED, ours: entry('Ours'), theirs: entry('Theirs'), [SETTINGS]: '{,' });
    const args = ['merge-driver', 'base', 'ours', 'theirs', 'MISTAKE_LEDGER.md'];
    expect((await cli.run(args, { cwd: cli.root })).exit).toBe(0);
    expect(cli.read('ours')).toMatch(/Mind Ours[^]*Mind Theirs/);
  });

  test.each(['{"ledgerFile": 7}', '{"briefingBudget": 1}', '{"logsFolder": "../Logs"}'])(
    '%s is reported, and stops nothing',
    async (text) => {
      const { run, read } = makeCli({ [SETTINGS]: text });
      const { exit, stderr } = await run(addArgs());
      expect([exit, stderr, read(SETTINGS)]).toEqual([0, expect.stringContaining(SETTINGS), text]);
    },
  );
});

describe('a renamed config folder', () => {
  test('marks the vault and gives its settings', async () => {
    const { root } = makeCli({ ...FILES, [settingsIn('.desk')]: '\ufeff{"addAsDraft": true}\r\n' });
    const { stdout } = await runCli([...addArgs(), '--json'], { cwd: join(root, 'Private') });
    expect(JSON.parse(stdout).file).toBe('News/MISTAKE_DRAFTS.md');
  });

  test('what either of two ignores or holds back counts, and the ledgers of both are read', async () => {
    const { json } = makeCli({
      ...FILES,
      'Work/Oops.md': GUARDED,
      [SETTINGS]: '{"addAsDraft": false, "ignoredPaths": [], "ledgerFile": "Slips.md"}',
      [settingsIn('.phone')]: '{"addAsDraft": true, "ignoredPaths": ["Private"], "ledgerFile": "Oops.md"}',
    });
    expect((await json(['list'])).map(({ file }) => file)).toEqual(['Work/Oops.md']);
    expect((await json(addArgs())).status).toBe('draft');
  });

  test.each(['{,', '{"fleetFolder": "Crew"}'])('a second one with %s puts both in doubt', async (text) => {
    const { refusal } = makeCli({ [SETTINGS]: '{"fleetFolder": "Team"}', [settingsIn('.phone')]: text });
    expect(await refusal(['brief'])).toContain('.phone');
  });
});
