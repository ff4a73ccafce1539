import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addArgs, makeCli } from '../../support/cli.ts';

const SETTINGS = '.obsidian/plugins/mistake-ledger/data.json';
const ENTRY = '## 2026-03-01: Sent too early\n\n**Verified fix:** Wait for the review.\n';
const states = (lessons) => lessons.map(({ file, status }) => `${file} ${status}`).sort();

test('a log that a new folder in the settings has left behind is named', async () => {
  const { run } = makeCli({ 'Logs/heartbeat.md': '', [SETTINGS]: '{"logsFolder": "Journal"}' });
  expect((await run(['heartbeat'])).stderr).toContain('Logs/heartbeat.md is not in use');
});

describe('a new name in the settings', () => {
  test('hides no ledger, shows no draft, and makes no second file', async () => {
    const { json } = makeCli({
      'News/MISTAKE_LEDGER.md': ENTRY,
      'News/MISTAKE_DRAFTS.md': ENTRY,
      [SETTINGS]: '{"ledgerFile": "Oops.md", "draftsFile": "Hunches.md"}',
    });
    expect(states(await json(['list', '--status', 'all']))).toEqual([
      'News/MISTAKE_DRAFTS.md draft',
      'News/MISTAKE_LEDGER.md active',
    ]);
    expect((await json(addArgs())).file).toBe('News/MISTAKE_LEDGER.md');
    expect((await json(addArgs({ evidence: null }))).file).toBe('News/MISTAKE_DRAFTS.md');
    expect((await json(addArgs({ workflow: 'Billing' }))).file).toBe('Billing/Oops.md');
  });

  test('hides nothing the second time either, nor when the settings are reset', async () => {
    const { json, write, run } = makeCli();
    for (const [workflow, ledgerFile] of [
      ['News', 'Oops.md'],
      ['Billing', 'Slips.md'],
    ]) {
      write(SETTINGS, JSON.stringify({ ledgerFile }));
      await json(addArgs({ workflow }));
    }
    write(SETTINGS, '{}');
    expect(states(await json(['list']))).toEqual(['Billing/Slips.md active', 'News/Oops.md active']);
    expect((await run(['brief', '--workflow', 'News'])).stdout).toContain('Build the links');
  });

  test('hides no ledger that only a hook has read, and the hook leaves git clean', async () => {
    const { json, write, run, root } = makeCli({
      'News/Oops.md': '- Never send before the review.\n',
      [SETTINGS]: '{"ledgerFile": "Oops.md"}',
    });
    const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });
    git('init', '-q');
    const before = git('status', '--porcelain', '-uall');
    const stdin = JSON.stringify({ cwd: join(root, 'News'), hook_event_name: 'SessionStart' });
    await run(['hook', 'claude-code'], { stdin });
    expect(git('status', '--porcelain', '-uall')).toBe(before);
    write(SETTINGS, '{"ledgerFile": "Slips.md"}');
    expect(states(await json(['list']))).toEqual(['News/Oops.md active']);
  });

  test('names a ledger whose name has left no trace', async () => {
    const { run } = makeCli({ 'News/Oops.md': ENTRY, [SETTINGS]: '{"ledgerFile": "Slips.md"}' });
    expect((await run(['list'])).stderr).toContain('News/Oops.md looks like a ledger, but is not read');
  });

  test.each([
    ['lessons learned.md', 'lessons-learned.md'],
    ['LESSONS.md', 'LESSONS.md'],
    ['LESSONS_API.md', 'LESSONS_API.md'],
    ['mistake-ledger.md', 'MISTAKE_LEDGER.md'],
    ['MEMORY.md', 'MEMORY.md'],
    ['AGENTS.md', 'AGENTS.md'],
  ])('%s for drafts leaves the lessons of %s active', async (draftsFile, file) => {
    const { run } = makeCli({
      [file]: '## Hard-Won Lessons\n\n1. **Quote paths** — A space splits them.\n',
      [SETTINGS]: JSON.stringify({ draftsFile, ledgerFile: 'Oops.md' }),
    });
    const { stdout, stderr } = await run(['list', '--status', 'all', '--json']);
    expect(states(JSON.parse(stdout))).toEqual([`${file} active`]);
    expect(stderr).toContain('draftsFile is not valid');
  });

  test.each([
    [{ ledgerFile: 'MISTAKE_DRAFTS.md', draftsFile: 'Hunches.md' }, 'MISTAKE_DRAFTS.md', 'draft'],
    [{ lessonFiles: ['MISTAKE_DRAFTS.md'], draftsFile: 'Hunches.md' }, 'MISTAKE_DRAFTS.md', 'draft'],
    [{ ledgerFile: 'LESSONS.md', draftsFile: 'LESSONS_DRAFTS.md' }, 'LESSONS_DRAFTS.md', 'draft'],
    [{ ledgerFile: 'LESSONS_ARCHIVE.md' }, 'LESSONS_ARCHIVE.md', 'retired'],
    [{ instructionsFile: 'MISTAKES.md' }, 'MISTAKES.md', 'active'],
  ])('%j leaves what is in %s %s', async (settings, file, status) => {
    const { json } = makeCli({ [file]: ENTRY, [SETTINGS]: JSON.stringify(settings) });
    expect(states(await json(['list', '--status', 'all']))).toEqual([`${file} ${status}`]);
  });
});
