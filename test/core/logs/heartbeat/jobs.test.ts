import { afterEach, expect, test, vi } from 'vitest';
import { historyOf, loadJobs } from '../../../../src/core/logs/heartbeat/jobs.ts';
import { jobsProblem } from '../../../../src/core/settings/jobs.ts';
import { parseSettings } from '../../../../src/core/settings/settings.ts';
import { DAY, HOUR, MINUTE } from '../../../../src/core/text/duration.ts';
import { makeVault } from '../../../support/vault.ts';

afterEach(() => vi.unstubAllEnvs());

const at = (time) => Date.parse(`${time}Z`);
const every = (gap, count, last) => Array.from({ length: count }, (_, index) => at(last) - index * gap);
const lines = (times, end = 'job: ok') =>
  times.map((time) => `- [${new Date(time).toISOString()}] ${end}\n`).join('');

async function report(text, now, jobs = []) {
  return (
    await loadJobs(makeVault({ 'Logs/heartbeat.md': text }, { now: `${now}Z`, settings: { jobs } }).vault)
  ).jobs;
}
const status = async (times, now, setting = {}) =>
  (await report(lines(times), now, [{ name: 'job', ...setting }]))[0];

/** The 9th is a Monday. */
const NIGHTS = every(DAY, 10, '2026-03-09T02:25');

test.each([
  ['2026-03-10T02:24', {}, 'ok'],
  ['2026-03-10T02:25', {}, 'late'],
  ['2026-03-10T04:25', {}, 'late'],
  ['2026-03-10T04:26', {}, 'missing'],
  ['2026-03-10T02:41', { grace: '15 minutes' }, 'missing'],
  ['2026-03-10T09:00', { period: '2d' }, 'ok'],
  ['2026-03-10T04:00', { period: '26h' }, 'ok'],
  ['2026-03-16T02:00', { period: '1w' }, 'ok'],
  ['2027-01-01T00:00', { paused: true }, 'paused'],
])('at %s a nightly job with %j is %s', async (now, setting, state) => {
  expect((await status(NIGHTS, now, setting)).state).toBe(state);
});

test('jobs come worst first, a failure stays one, and a future line vouches for nothing', async () => {
  const text =
    lines([at('2026-03-10T02:00')], 'a: ok') +
    lines([at('2026-04-01T02:00'), at('2026-03-01T02:00')], 'b: ok') +
    lines([at('2025-01-01T02:00')], 'C: fail');
  const jobs = await report(text, '2026-03-10T08:00', [{ name: 'd' }, { name: 'c' }]);
  expect(jobs.map(({ job, state }) => `${job} ${state}`)).toEqual(['c fail', 'b missing', 'd never', 'a ok']);
});

test.each([
  ['inferred', NIGHTS, {}],
  ['inferred from one night', NIGHTS.slice(0, 1), {}],
  ['a period', NIGHTS, { period: '24h' }],
  ['cron', NIGHTS, { cron: '25 2 * * *', timezone: 'UTC' }],
])("runs by hand on Monday afternoon do not excuse Tuesday's night: %s", async (_name, nights, setting) => {
  for (const count of [1, 8]) {
    const times = [...every(5 * MINUTE, count, '2026-03-09T15:40'), ...nights];
    const { state, due } = await status(times, '2026-03-10T08:00', setting);
    expect([state, due]).toEqual(['missing', new Date('2026-03-10T02:25Z')]);
  }
});

const onWeekdays = (times) => times.filter((time) => new Date(time).getUTCDay() % 6 !== 0);
const inOfficeHours = (times) => times.filter((time) => Math.abs(new Date(time).getUTCHours() - 13) <= 4);

test.each([
  ['one run', [at('2026-03-09T02:25')], '2026-03-10T02:25', 'Every day at about 02:25'],
  ['New Year', every(DAY, 5, '2025-12-31T23:50'), '2026-01-01T23:50', 'Every day at about 23:50'],
  [
    'an outage',
    [NIGHTS[0], ...every(DAY, 5, '2026-02-01T02:25')],
    '2026-03-10T02:25',
    'Every day at about 02:25',
  ],
  [
    'a new time',
    [...every(DAY, 3, '2026-03-12T14:00'), ...NIGHTS],
    '2026-03-13T14:00',
    'Every day at about 14:00',
  ],
  ['two far runs', every(60 * DAY, 2, '2026-03-09T02:25'), '2026-03-10T02:25', 'Every day at about 02:25'],
  ['hours', every(HOUR, 6, '2026-03-09T02:25'), '2026-03-09T03:25', 'Every hour'],
  [
    'an extra run',
    [at('2026-03-09T03:00'), ...every(6 * HOUR, 9, '2026-03-09T00:00')],
    '2026-03-09T06:00',
    'Every 6 hours',
  ],
  [
    'office hours',
    inOfficeHours(every(HOUR, 100, '2026-03-09T17:00')),
    '2026-03-10T09:00',
    'Every hour, with breaks',
  ],
  [
    'weekdays',
    onWeekdays(every(DAY, 28, '2026-03-13T02:25')),
    '2026-03-16T02:25',
    'Every Mon, Tue, Wed, Thu, Fri at about 02:25',
  ],
  ['three weeks', every(7 * DAY, 3, '2026-03-08T03:00'), '2026-03-15T03:00', 'Every week at about 03:00'],
  [
    'Sundays',
    [at('2026-03-10T15:00'), ...every(7 * DAY, 8, '2026-03-08T03:00')],
    '2026-03-15T03:00',
    'Every Sun at about 03:00',
  ],
  [
    'months',
    ['03', '02', '01'].map((month) => at(`2026-${month}-01T03:00`)),
    '2026-04-01T03:00',
    'Every 31 days at about 03:00',
  ],
  [
    'no fixed time',
    ['09T08', '08T20', '07T12', '06T16'].map((time) => at(`2026-03-${time}:00`)),
    '2026-03-10T08:00',
    'Every day',
  ],
])('the schedule is inferred from %s', async (_name, times, due, words) => {
  vi.stubEnv('TZ', 'UTC');
  const job = await status(times, '2026-06-01T00:00');
  expect(job.due).toEqual(new Date(`${due}Z`));
  expect(job.schedule.describe((time) => time.toISOString().slice(11, 16))).toBe(words);
});

test.each([HOUR, -HOUR])(
  'a clock change of %i ms makes no job missing, and hides no missed night',
  async (change) => {
    for (let nights = 1; nights < 6; nights++) {
      const times = [...every(-DAY, nights, '2026-03-10T02:25').map((time) => time + change), ...NIGHTS];
      const after = (gap) => new Date(Math.max(...times) + gap).toISOString().slice(0, 16);
      expect((await status(times, after(DAY + 10 * MINUTE))).state).not.toBe('missing');
      expect((await status(times, after(DAY + 4 * HOUR))).state).toBe('missing');
    }
  },
);

async function strip(times, now, setting = {}) {
  return historyOf(await status(times, now, setting), new Date(`${now}Z`));
}
const missed = (days) => days.filter(({ result }) => result === 'missed').map(({ day }) => day);

test.each([
  ['America/Los_Angeles', '2025-12-31'],
  ['UTC', '2026-01-01'],
  ['Pacific/Auckland', '2026-01-01'],
])(
  'in %s a missed New Year night is one gap, on %s, in 90 days that span a clock change',
  async (zone, day) => {
    vi.stubEnv('TZ', zone);
    const times = every(DAY, 80, '2026-03-14T02:25').filter((time) => time !== at('2026-01-01T02:25'));
    const days = await strip(times, '2026-03-14T09:00');
    expect(new Set(days.map((each) => each.day)).size).toBe(90);
    expect(missed(days)).toEqual([day]);
  },
);

test('days off, a pause and a run that slips past midnight leave no gap', async () => {
  vi.stubEnv('TZ', 'UTC');
  expect(missed(await strip(every(7 * DAY, 8, '2026-03-08T03:00'), '2026-03-14T09:00'))).toEqual([]);
  expect(missed(await strip(NIGHTS, '2026-03-14T09:00', { paused: true }))).toEqual([]);
  const slipped = every(DAY, 9, '2026-03-13T23:58').map(
    (time, index) => time + (index === 4 ? 5 * MINUTE : 0),
  );
  expect(missed(await strip(slipped, '2026-03-14T09:00'))).toEqual([]);
});

test.each([
  [{ name: 'a', period: '0m' }, 'period'],
  [{ name: 'a', cron: '0 0 30 2 *' }, 'real time'],
  [{ name: 'a', cron: '@daily', timezone: 'Mars/Olympus' }, 'time zone'],
  [{ name: 'a', cron: '@daily', period: '1d' }, 'not both'],
  [{ name: 'a', grace: 2 }, 'grace time'],
  [{ name: 'SYNC' }, 'two jobs'],
  [null, 'Name the job'],
])('the stored job %j is reported', (job, words) => {
  expect(parseSettings({ jobs: [{ name: 'sync' }, job] }, jobsProblem).problems).toEqual([
    expect.stringContaining(words),
  ]);
});

test('a job that runs every four hours by day is not missed at night', async () => {
  const times = ['16', '12', '08'].flatMap((hour) => every(DAY, 25, `2026-03-09T${hour}:00`));
  expect((await status(times, '2026-03-10T05:00')).state).toBe('ok');
  expect((await status(times, '2026-03-10T11:00')).state).toBe('missing');
});

test('a failure counts with its detail in brackets', async () => {
  expect(await report(lines(NIGHTS, 'a: fail (exit 1)'), '2026-03-09T03:00')).toMatchObject([
    { state: 'fail' },
  ]);
});

test('one job that is not valid leaves the others as they are, and is still watched', () => {
  const backup = { name: 'backup', period: '1 day' };
  const { settings, problems } = parseSettings(
    {
      jobs: [backup, { name: 'sync', timezone: 'Europe/Berln' }, 7],
    },
    jobsProblem,
  );
  expect([settings.jobs, problems]).toEqual([[backup, { name: 'sync' }], [expect.stringContaining('Job 2')]]);
});
