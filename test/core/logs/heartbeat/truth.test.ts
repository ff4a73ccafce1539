import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { conflictSides, isConflict } from '../../../../src/core/files/conflicts.ts';
import { historyOf, isBad, loadJobs } from '../../../../src/core/logs/heartbeat/jobs.ts';
import { beatEdit } from '../../../../src/core/logs/heartbeat/write.ts';
import { hasRunToday } from '../../../../src/core/nightly/dispatch.ts';
import { DAY, HOUR } from '../../../../src/core/text/duration.ts';
import { applyEdits } from '../../../../src/core/vault/edits.ts';
import { makeVault } from '../../../support/vault.ts';

afterEach(() => vi.unstubAllEnvs());

const FILE = 'Logs/heartbeat.md';
const today = (...lines) => lines.map((line) => `- [2026-03-14 ${line.replace(' ', ' UTC] ')}\n`).join('');
const vaultWith = (text, now = '2026-03-14T03:00:00Z', settings = {}) =>
  makeVault({ [FILE]: text }, { now, settings });
const jobsOf = async (...args: Parameters<typeof vaultWith>) =>
  (await loadJobs(vaultWith(...args).vault)).jobs;
const summary = async (text) => (await jobsOf(text)).map(({ job, state, last }) => [job, state, last.detail]);

describe('a result', () => {
  test.each([
    ['fail exit 1', 'fail', 'exit 1'],
    ['FAILED: timeout', 'fail', 'timeout'],
    ['Failure, disk full', 'fail', 'disk full'],
    ['**FAIL** — no disk', 'fail', 'no disk'],
    ['❌ failed', 'fail', null],
    ['error — no mail server', 'fail', 'error — no mail server'],
    ['ERROR 500', 'fail', 'ERROR 500'],
    ['timed out', 'fail', 'timed out'],
    ['exit 137', 'fail', 'exit 137'],
    ['not ok', 'fail', 'not ok'],
    ['error — upload: ok', 'fail', 'error — upload: ok'],
    ['fail in step 2, step 1: ok', 'fail', 'in step 2, step 1: ok'],
    ['skipped — last: ok', 'unknown', 'skipped — last: ok'],
    ['ok: false', 'fail', 'ok: false'],
    ['success=false, 3 left', 'fail', 'success=false, 3 left'],
    ['ok: no changes', 'ok', 'no changes'],
    ['passed with errors', 'unknown', 'passed with errors'],
    ['success: false', 'fail', 'success: false'],
    ['ok-ish', 'unknown', 'ok-ish'],
    ['fa', 'unknown', 'fa'],
    ['', 'unknown', null],
    ['OK, 3 files', 'ok', '3 files'],
    ['success — 0 errors', 'ok', '0 errors'],
    ['ok — upload: fail', 'ok', 'upload: fail'],
    ['FAILED db: ok', 'fail', 'db: ok'],
    ['ok — 3 failed', 'ok', '3 failed'],
    ['OK - retried after an error', 'ok', 'retried after an error'],
    ['ok — 2 errors fixed', 'ok', '2 errors fixed'],
    ['ok: 3 fail: 0', 'ok', '3 fail: 0'],
    ['OK (exit 0, no errors, wrote logs/error.log)', 'ok', '(exit 0, no errors, wrote logs/error.log)'],
    ...['OK (exit 1)', 'ok: 0 fail: 3', 'ok, 10 errors', 'success — rc=2', 'ok, upload: fail', 'ok: 0'].map(
      (words) => [words, 'unknown', words],
    ),
    ...['db locked, cleanup: ok', 'upload failed db: ok', 'upload: error, db: ok'].map((words) => [
      words,
      'unknown',
      words,
    ]),
  ])('%j after a pass is %s', async (words, state, detail) => {
    expect(await summary(today(`02:27 sync: ${words}`, '01:25 sync: ok'))).toEqual([['sync', state, detail]]);
  });

  test.each(['db:backup', 'Backup: photos', 'db:error-report', 'Report: error counts'])(
    'belongs to the job %j',
    async (job) => {
      expect(await summary(today(`02:27 ${job}: fail exit 1`))).toEqual([[job, 'fail', 'exit 1']]);
    },
  );

  test.each([
    ['sync: error uploading — db: ok', 'sync', 'fail'],
    ['sync: exit 2, cleanup: ok', 'sync', 'fail'],
    ['sync:crashed in step 2: ok — x', 'sync', 'fail'],
    ['sync failed, cleanup: ok', 'sync', 'fail'],
    ['sync: upload denied; db: ok', 'sync', 'unknown'],
    ['Backup: photos: ERROR 500 from api, cache: ok', 'Backup: photos', 'fail'],
  ])('is not that of the last step, even in the only line: %j', async (line, job, state) => {
    expect(await jobsOf(today(`02:27 ${line}`))).toMatchObject([{ job, state }]);
  });

  test.each([
    'Report: weekly',
    'Report: error counts',
    'Report: failed logins',
    'Mail: a — b',
    'Logs: error tracking',
    '"Mail"',
  ])('keeps the name %j beside the job Report', async (job) => {
    const states = await summary(today(`02:27 ${job}: ok — 3 sent`, '02:00 Report: ok'));
    expect(states).toContainEqual([job, 'ok', '3 sent']);
    expect(states).toContainEqual(['Report', 'ok', null]);
  });

  test('keeps a name that reads like a report, once the settings or beat have given it', async () => {
    const job = 'Report: error 500, daily';
    const text = today(`02:27 ${job}: ok`, '02:00 Report: ok');
    const expected = [
      { job: 'Report', state: 'ok' },
      { job, state: 'ok' },
    ];
    expect(await jobsOf(text, undefined, { jobs: [{ name: job }] })).toMatchObject(expected);
    const { vault } = vaultWith(text);
    await applyEdits(vault, [await beatEdit(vault, { job, ok: true })]);
    expect((await loadJobs(vault)).jobs).toMatchObject(expected);
  });

  test.each(['exit 24', '"3 failed"'])('that beat was given holds, with the detail %j', async (detail) => {
    const edit = await beatEdit(vaultWith('').vault, { job: 'sync', ok: true, detail });
    expect(await summary(edit.change(null))).toEqual([['sync', 'ok', detail]]);
  });

  test('that is a failure needs no colon', async () => {
    expect(await summary(today('02:27 sync - FAILED', '01:25 sync: ok'))).toEqual([['sync', 'fail', null]]);
  });

  test('that is unknown raises the alarm until the next run, and never replaces a failure', async () => {
    expect(isBad((await jobsOf(today('02:27 sync: partial')))[0].state)).toBe(true);
    expect(await summary(today('02:30 sync: ok', '02:27 sync: started'))).toEqual([['sync', 'ok', null]]);
    expect(await summary(today('02:30 sync: started', '02:27 sync: fail'))).toEqual([['sync', 'fail', null]]);
  });
});

describe('a line that was cut off', () => {
  test('does not swallow the run that a script appends to it, nor take it along when it expires', async () => {
    const joined = `- [2025-01-01 01:00 UTC] sync: ok — 4 fi${today('02:00 mail: fail')}`;
    const { vault } = vaultWith(joined);
    const detail = `said${today('02:30 mail: ok')}`;
    await applyEdits(vault, [await beatEdit(vault, { job: 'sync', ok: true, detail })]);
    expect((await loadJobs(vault)).jobs).toMatchObject([{ job: 'mail', state: 'fail' }, { state: 'ok' }]);
  });
});

describe('a pass and a failure in one minute', () => {
  const [ok, fail] = ['02:25 sync: ok', '02:25 sync: fail'];
  test.each([
    [[ok, fail]],
    [[fail, ok]],
    [['02:30 other: ok', ok, fail]],
    [['01:00 other: ok', '00:10 sync: ok', ok, fail]],
    [['01:00 other: ok', '00:10 sync: ok', fail, ok]],
    [[ok, '00:10 sync: ok', fail]],
    [[ok, fail, '02:24 slow: ok']],
    [['02:25:10 sync: ok', fail]],
    [['01:00 sync: ok', '02:25:10 sync: ok', fail]],
  ])('count as a failure where the order is in doubt: %j', async (lines) => {
    expect(await summary(today(...lines))).toContainEqual(['sync', 'fail', null]);
  });

  test('keep the order that their seconds give', async () => {
    expect(await summary(today('02:25:00 sync: fail', '02:25:10 sync: ok'))).toEqual([['sync', 'ok', null]]);
  });

  test('count as a failure when a script appends one after our retry, each time', async () => {
    const { vault, root } = vaultWith(today(fail), '2026-03-14T02:25:10Z');
    const shown = async () => (await loadJobs(vault)).jobs.map(({ state, last }) => [state, last.detail]);
    for (const detail of ['first', 'second']) {
      await applyEdits(vault, [await beatEdit(vault, { job: 'sync', ok: true, detail })]);
      expect(await shown()).toEqual([['ok', detail]]);
      fs.appendFileSync(join(root, FILE), today(`${fail} — after ${detail}`));
      expect(await shown()).toEqual([['fail', `after ${detail}`]]);
    }
  });

  test.each(['', today('01:00 other: ok', '02:00 other: ok')])(
    'keep their order when we write them, into %j',
    async (text) => {
      const { vault } = vaultWith(text, '2026-03-14T02:25:00Z');
      for (const passes of [true, false, true, true, false, false, true]) {
        await applyEdits(vault, [await beatEdit(vault, { job: 'sync', ok: passes })]);
        const { jobs } = await loadJobs(vault);
        expect(jobs.find(({ job }) => job === 'sync').state).toBe(passes ? 'ok' : 'fail');
      }
    },
  );
});

describe('after a clock change', () => {
  /** The times at which a crontab in the zone runs, Monday to Friday, on the 84 days up to and including `friday`. */
  function weekdayRuns(zone, friday, times) {
    vi.stubEnv('TZ', zone);
    return Array.from({ length: 84 }, (_, back) => new Date(Date.parse(friday) - back * DAY))
      .filter((day) => day.getUTCDay() % 6 !== 0)
      .flatMap((day) => times.map((time) => new Date(`${day.toISOString().slice(0, 10)}T${time}`).getTime()))
      .sort((a, b) => b - a);
  }
  const statusAt = async (runs, now) => {
    const lines = runs
      .filter((run) => run <= now)
      .map((run) => `- [${new Date(run).toISOString()}] job: ok\n`);
    return (await jobsOf(lines.join(''), new Date(now).toISOString()))[0];
  };
  /** Just before each of the latest runs the job is not missing, and if that run never comes, it is. */
  async function expectEachRunDue(runs, count, within = 3.5 * HOUR) {
    for (const run of runs.slice(0, count)) {
      const earlier = runs.filter((time) => time < run);
      const when = new Date(run).toISOString();
      expect((await statusAt(earlier, run - 1000)).state, when).not.toBe('missing');
      expect((await statusAt(earlier, run + within)).state, when).toBe('missing');
    }
  }

  const CHANGES = [
    ['America/New_York', '2026-03-27', '19:30'],
    ['America/New_York', '2026-11-20', '19:30'],
    ['Europe/Berlin', '2026-04-17', '01:30'],
    ['Europe/London', '2026-11-13', '00:15'],
    ['Australia/Sydney', '2026-04-24', '10:30'],
    ['Australia/Lord_Howe', '2026-10-23', '10:45'],
  ];

  test.each(CHANGES)(
    'a weekday job in %s keeps its days up to %s, wherever it is read',
    async (zone, friday, time) => {
      const runs = weekdayRuns(zone, friday, [time]);
      for (const reader of [zone, 'UTC', 'Asia/Tokyo']) {
        vi.stubEnv('TZ', reader);
        await expectEachRunDue(runs, 16);
        const days = historyOf(await statusAt(runs, runs[0]), new Date(runs[0]));
        expect(days.filter(({ result }) => result === 'missed')).toEqual([]);
      }
    },
  );

  test.each(CHANGES)('an hourly job in %s keeps its office hours up to %s', async (zone, friday) => {
    const hours = ['09', '10', '11', '12', '13', '14', '15', '16', '17'].map((hour) => `${hour}:00`);
    const runs = weekdayRuns(zone, friday, hours);
    for (const run of runs.slice(0, 16 * hours.length).filter((time) => new Date(time).getHours() === 9)) {
      const earlier = runs.filter((time) => time < run);
      expect((await statusAt(earlier, run - 1000)).state, String(new Date(run))).not.toBe('missing');
      expect((await statusAt(earlier, run + 3.5 * HOUR)).state, String(new Date(run))).toBe('missing');
    }
  });

  test.each([
    ['America/New_York', '2026-03-13', [9, 10, 11, 12, 13, 14, 15, 16, 17]],
    ['America/New_York', '2026-11-06', [9, 12, 15, 18]],
    ['Australia/Sydney', '2026-04-10', [8, 20]],
    ['Pacific/Auckland', '2026-10-02', [9, 12, 15, 18]],
  ])('a job in %s keeps its hours up to %s, also when read in UTC: %j', async (zone, friday, hours) => {
    const times = hours.map((hour) => `${String(hour).padStart(2, '0')}:00`);
    const runs = weekdayRuns(zone, friday, times);
    for (const reader of [zone, 'UTC']) {
      vi.stubEnv('TZ', reader);
      // Monday's runs, and the first of Tuesday. In another zone, the new hours are known only after a day.
      const within = reader === zone ? undefined : 18 * HOUR;
      await expectEachRunDue(runs.slice(4 * hours.length - 1), hours.length + 1, within);
    }
  });

  test('a weekday job that was moved to another time keeps its days', async () => {
    const runs = weekdayRuns('UTC', '2026-03-13', ['02:00']).map((run, at) => run + (at < 4 ? 5 * HOUR : 0));
    expect((await statusAt(runs, runs[0] + 2.5 * DAY)).state).toBe('ok');
  });
});

describe('a run by hand', () => {
  const BY_HAND = '- [2026-03-10 15:00 UTC] mistake-ledger: ok — 0 findings (run by hand)\n';
  const NIGHT = '- [2026-03-09 02:25 UTC] mistake-ledger: ok — 0 findings\n';
  const LATER = '2026-03-14T03:00:00Z';

  test('is never due again', async () => {
    expect(await jobsOf(BY_HAND, LATER)).toMatchObject([{ state: 'ok', due: null }]);
  });

  test.each([
    ['an earlier scheduled run', BY_HAND + NIGHT, {}],
    ['the daily setting', BY_HAND, { runDaily: true }],
    ['a period', BY_HAND, { jobs: [{ name: 'mistake-ledger', period: '1 day' }] }],
  ])('does not hide a dead job that is expected by %s', async (_why, text, settings) => {
    const justNow = today('02:50 mistake-ledger: ok — 0 findings (run by hand)');
    expect(await jobsOf(justNow + text, LATER, settings)).toMatchObject([{ state: 'missing' }]);
  });

  test("neither fills a missed day of the strip, nor stands in for today's run", async () => {
    vi.stubEnv('TZ', 'UTC');
    const { vault } = vaultWith(BY_HAND + NIGHT, '2026-03-10T16:00:00Z');
    const days = historyOf((await loadJobs(vault)).jobs[0], vault.now());
    expect(days.slice(-2).map(({ result }) => result)).toEqual(['ok', 'missed']);
    expect(await hasRunToday(vault, 'mistake-ledger')).toBe(false);
  });

  test('does not let the last scheduled run expire', async () => {
    const { vault } = vaultWith(NIGHT.replace('2026', '2020'), LATER);
    await applyEdits(vault, [await beatEdit(vault, { job: 'mistake-ledger', ok: true, byHand: true })]);
    expect((await loadJobs(vault)).jobs).toMatchObject([{ state: 'missing' }]);
  });
});

test('during a git conflict both sides count, and a new run goes to both with nothing pruned', async () => {
  const old = '- [2020-01-02 00:00 UTC] a: ok\n- [2020-01-01 00:00 UTC] a: ok\n';
  const conflict = `<<<<<<< HEAD\n${today('02:00 a: ok')}=======\n${today('02:10 b: fail')}>>>>>>> other\n${old}`;
  const { vault, read } = vaultWith(conflict);
  await applyEdits(vault, [await beatEdit(vault, { job: 'c', ok: true })]);
  expect(read(FILE)).toBe(today('03:00 c: ok') + conflict);
  expect(conflictSides(read(FILE)).theirs.text).toContain('c: ok');
  const { jobs, problems } = await loadJobs(vault);
  expect(jobs.map(({ job, state, last }) => [job, state, last.line])).toEqual([
    ['b', 'fail', 5],
    ['a', 'ok', 3],
    ['c', 'ok', 1],
  ]);
  expect(problems.map(isConflict)).toEqual([true]);
});
