import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { dailyNotes } from '../../support/logs.ts';

const DAILY = 'Logs/memory/2026-03-14.md';
const HEARTBEAT = 'Logs/heartbeat.md';
const NOTES = { 'Plan.md': 'See [[Style guide]].\n' };
const beats = (read) => read(HEARTBEAT).match(/^- .*/gm);

describe('dispatch', () => {
  it('writes the event log, the daily file and last its heartbeat', async () => {
    const { json, read } = makeCli({
      ...NOTES,
      'Logs/hermes-task-queue.md': '## Today\n- Send the issue.\n',
    });
    expect(await json(['dispatch'])).toMatchObject({
      ok: true,
      findings: 1,
      files: ['Logs/2026.md', DAILY, HEARTBEAT],
    });
    expect(read('Logs/2026.md')).toContain('- [LINT] broken-wikilink: Plan.md -> [[Style guide]]\n');
    expect(read(DAILY)).toBe(
      "---\ndate: '2026-03-14'\ntier: local\nstatus: in-progress\n---\n# Memory — 2026-03-14\n\n## Task Queue\n### Today\n- Send the issue.\n\n" +
        '## LINT-AGENT\n<!-- mistake-ledger:begin -->\n- [type: lint] broken-wikilink: Plan.md -> [[Style guide]]\n<!-- mistake-ledger:end -->\n\n' +
        '## SYNTHESIS-AGENT\n\n## Procedural Signals\n',
    );
    expect(beats(read)).toEqual(['- [2026-03-14 12:00 UTC] mistake-ledger: ok — 1 finding']);
  });

  it('replaces only its own lines on a second run, and never reports its own reports', async () => {
    const { json, read, write } = makeCli(NOTES);
    await json(['dispatch']);
    const theirs = '## LINT-AGENT\n- [type: lint] broken-wikilink: New.md -> [[Gone]]\n';
    write(DAILY, read(DAILY).replace('## LINT-AGENT\n', theirs).replaceAll('\n', '\r\n'));
    const before = read(DAILY);
    write('New.md', '[[Gone]]');
    write('Plan.md', '[[Other]]');
    expect(await json(['dispatch', '--job', 'dispatcher'])).toMatchObject({ job: 'dispatcher', findings: 2 });
    expect(read(DAILY)).toBe(before.replace('Style guide', 'Other'));
    expect(read('Logs/2026.md').match(/^## /gm)).toHaveLength(2);
  });

  it.each([
    ['Pacific/Auckland', '2026-12-31T12:30:00Z', '2027-01-01', false],
    ['America/Los_Angeles', '2027-01-01T03:00:00Z', '2026-12-31', false],
    ['Europe/Berlin', '2026-03-28T23:30:00Z', '2026-03-29', true],
  ])('files a run in %s at %s under the local day %s', async (TZ, now, day, isSunday) => {
    const { json, read } = makeCli(NOTES, now);
    await json(['dispatch'], { env: { TZ } });
    expect(read(`Logs/${day.slice(0, 4)}.md`)).toContain(`## [${day}]`);
    expect(read(`Logs/memory/${day}.md`).includes('## WEEKLY-SYNTHESIS-AGENT')).toBe(isSunday);
    expect(read(HEARTBEAT)).toContain(`[${now.slice(0, 16).replace('T', ' ')} UTC]`);
  });

  it('records a failed step with its reason, and does the others', async () => {
    const { run, read, root } = makeCli({ ...NOTES, 'Logs/2026.md': '# Log\n' });
    chmodSync(join(root, 'Logs/2026.md'), 0o444);
    expect((await run(['dispatch'])).exit).toBe(1);
    expect(beats(read)).toEqual([
      expect.stringContaining('mistake-ledger: fail — event log: Logs/2026.md is read-only'),
    ]);
    expect(read(DAILY)).toContain('Style guide');
  });

  it('keeps a task queue with an open fence from swallowing the sections', async () => {
    const { json } = makeCli({ ...NOTES, 'Logs/hermes-task-queue.md': '- One\n```\nnever closed' });
    await json(['dispatch']);
    expect(await json(['validate', 'lint-agent'])).toMatchObject({ ok: true });
  });

  it('refuses a job name that could forge a line', async () => {
    expect(await makeCli(NOTES).refusal(['dispatch', '--job', 'a\n- [x'])).toMatch(/job/i);
  });
});

describe('validate', () => {
  const daily = (synthesis, head = 'status: in-progress # set by jobs') =>
    `---\ndate: '2026-03-14'\ntier: local\n${head}\n---\n## LINT-AGENT\n- [type: lint] empty-file: TODO.md\n\n## SYNTHESIS-AGENT\n${synthesis}\n`;

  it('completes the day and changes no other byte', async () => {
    const { json, read } = makeCli({ [DAILY]: daily('- Two notes agree.') });
    expect(await json(['validate', 'synthesis-agent'])).toMatchObject({ ok: true, status: 'complete' });
    expect(read(DAILY)).toBe(daily('- Two notes agree.', 'status: complete # set by jobs'));
    expect(beats(read)).toEqual([expect.stringContaining('synthesis-agent: ok')]);
  });

  it.each([
    [daily('<!-- nothing -->'), 'empty section', true],
    [daily('- TODO write this'), 'leftover TODO on line 10', true],
    [daily('- _PLACEHOLDER_'), 'leftover PLACEHOLDER on line 10', true],
    [daily('- Fine.\n\n<!-- TODO say why -->'), 'leftover TODO on line 12', true],
    [daily('- Fine.', '"status": in-progress'), 'cannot set the status', false],
    [daily('- Fine.', 'status:\n  in-progress'), 'cannot set the status', false],
    [daily('').replace('SYNTHESIS-AGENT', 'Other'), 'no section ## SYNTHESIS-AGENT', true],
    [daily('- Fine.', 'status: [open'), 'invalid frontmatter', false],
    ['---js\n{ status: process.exit(9) }\n---\n## SYNTHESIS-AGENT\n- Fine.\n', 'no frontmatter', false],
    [null, `no file ${DAILY}`, false],
  ])('fails with the reason in the heartbeat: %#', async (text, reason, setsStatus) => {
    const { run, read, snapshot } = makeCli(text === null ? {} : { [DAILY]: text });
    expect((await run(['validate', 'synthesis-agent'])).exit).toBe(1);
    expect(beats(read)).toEqual([expect.stringContaining(`synthesis-agent: fail — ${reason}`)]);
    expect(snapshot()[DAILY] ?? null).toBe(setsStatus ? text.replace('in-progress', 'failed') : text);
  });

  it("stays failed while another job's latest check failed", async () => {
    const { run, json, read, write } = makeCli({ [DAILY]: daily('') });
    await run(['validate', 'synthesis-agent']);
    expect(await json(['validate', 'lint-agent'])).toMatchObject({ ok: true, status: 'failed' });
    write(DAILY, `${read(DAILY)}- Done now.\n`);
    expect(await json(['validate', 'synthesis-agent'])).toMatchObject({ status: 'complete' });
    expect(await json(['validate', 'lint-agent'])).toMatchObject({ status: 'complete' });
  });

  it('wants a change where the vault is a git repository', async () => {
    const { run, root, write } = makeCli({ [DAILY]: daily('- Old.') });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'Start');
    // The status that the first check sets must not make the second pass.
    for (let attempt = 0; attempt < 2; attempt++) {
      expect(await run(['validate', 'synthesis-agent'])).toMatchObject({
        exit: 1,
        stdout: expect.stringContaining('nothing changed'),
      });
    }
    write(DAILY, daily('- New.'));
    expect((await run(['validate', 'synthesis-agent'])).exit).toBe(0);
    git('rm', '-q', '--cached', DAILY);
    git('commit', '-qm', 'Forget the day');
    expect((await run(['validate', 'synthesis-agent'])).exit).toBe(0);
  });

  it("sees a new file, but not a lock or an earlier check, whatever git's settings hide", async () => {
    const { run, root, write } = makeCli({ [DAILY]: daily('- Old.'), '.gitattributes': '*.md -diff\n' });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root });
    git('init', '-q');
    git('config', 'status.showUntrackedFiles', 'no');
    git('add', '.');
    git('commit', '-qm', 'Start');
    write('.mistake-ledger/locks/dead', '1700000000000');
    for (let attempt = 0; attempt < 2; attempt++)
      expect((await run(['validate', 'synthesis-agent'])).stdout).toContain('nothing changed');
    write('Reports/New.md', 'Text.');
    expect((await run(['validate', 'synthesis-agent'])).exit).toBe(0);
  });

  it('passes lint-agent in a clean vault, and takes the notice back when there is a finding', async () => {
    const { json, read, write } = makeCli({ 'Plan.md': 'Text.' });
    await json(['dispatch']);
    expect(await json(['validate', 'lint-agent'])).toMatchObject({ ok: true, status: 'complete' });
    expect(read(DAILY)).toContain('- Lint found nothing.');
    write('Plan.md', '[[Gone]]');
    await json(['dispatch']);
    expect(read(DAILY)).not.toContain('found nothing');
  });

  it('fails a day that is in conflict, and still writes its heartbeat', async () => {
    const text = daily('<<<<<<< a\n- One.\n=======\n- Two.\n>>>>>>> b');
    const { run, read } = makeCli({ [DAILY]: text });
    expect((await run(['validate', 'synthesis-agent'])).exit).toBe(1);
    expect(beats(read)).toEqual([expect.stringContaining('fail — git conflict on line 10')]);
    expect(read(DAILY)).toBe(text);
  });
});

it("copies the task queue so that its links still hold, and are not checked again in each day's copy", async () => {
  const { json, read } = makeCli({
    'Doc.md': 'Text.',
    'Logs/hermes-task-queue.md': '- [doc](../Doc.md), [[Missing]]\n',
  });
  for (let run = 0; run < 2; run++) expect(await json(['dispatch'])).toMatchObject({ findings: 1 });
  expect(read(DAILY)).toContain('- [doc](Doc.md), [[Missing]]');
});

it('passes validate when the agent added a section of its own, in a file that git ignores', async () => {
  const { json, read, write, root } = makeCli({ 'Plan.md': 'Text.', '.gitignore': '*\n' });
  execFileSync('git', ['init', '-q'], { cwd: root });
  await json(['dispatch']);
  write(DAILY, `${read(DAILY)}\n## SYNTHESIS-AGENT\n- Done.\n`);
  expect(await json(['validate', 'synthesis-agent'])).toMatchObject({ ok: true });
});

it('rollup --dry-run writes nothing, and shows the plan that a real run then follows, once', async () => {
  const days = Array.from({ length: 16 }, (_, index) => [`2026-02-${10 + index}`, 'complete']);
  const { run, json, read, snapshot } = makeCli(dailyNotes(Object.fromEntries(days)));
  const before = snapshot();
  const [from, to] = ['Logs/memory/2026-02-10.md', 'Logs/memory/archive/2026-02-10.md'];
  expect((await run(['rollup', '--dry-run'])).stdout).toBe(
    `Would write Logs/memory/2026-02.md\nWould move ${from} to ${to}\n`,
  );
  const plan = await json(['rollup', '--dry-run']);
  expect(snapshot()).toEqual(before);
  expect(await json(['rollup'])).toEqual({ ...plan, dryRun: false });
  expect(read(to)).toBe(before[from]);
  expect((await run(['rollup'])).stdout).toBe('Nothing is old enough to roll up.\n');
});
