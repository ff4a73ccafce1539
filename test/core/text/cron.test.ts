import { Cron } from 'croner';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCron } from '../../../src/core/text/cron.ts';

const next = (cron, zone, time) => new Date(readCron(cron, zone)(Date.parse(time)));

test('the next time agrees with a cron library, in zones either side of UTC', () => {
  const fields = fc.tuple(
    fc.constantFrom('*', '0', '25', '*/15', '5,35', '10-40/10'),
    fc.constantFrom('*', '0', '4', '23', '*/6', '9-17'),
    fc.constantFrom('*', '*', '1', '28', '1,15', '10-20'),
    fc.constantFrom('*', '*', '2', 'jan,JUL', '*/3', 'oct-dec'),
    fc.constantFrom('*', '*', '0', '7', 'mon-fri', 'fri-sun', '2,4'),
  );
  const zones = fc.constantFrom(
    'UTC',
    'America/Los_Angeles',
    'Europe/Berlin',
    'Asia/Kathmandu',
    'Pacific/Auckland',
  );
  const minutes = fc.integer({ min: 0, max: 2 * 365 * 1440 });
  const agrees = fc.property(fields, zones, minutes, (parts, timezone, minute) => {
    const [cron, time] = [parts.join(' '), new Date(Date.UTC(2026, 0, 1, 0, minute))];
    expect(next(cron, timezone, time.toISOString())).toEqual(new Cron(cron, { timezone }).nextRun(time));
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test.each([
  ['a skipped time comes an hour later', '30 2 * * *', '2026-03-28T01:30Z', '2026-03-29T01:30Z'],
  ['summer time follows', '30 2 * * *', '2026-03-29T01:30Z', '2026-03-30T00:30Z'],
  ['a repeated time counts once', '30 2 * * *', '2026-10-25T00:30Z', '2026-10-26T01:30Z'],
  ['the repeated hour gives no time in the past', '*/15 * * * *', '2026-10-25T01:10Z', '2026-10-25T02:00Z'],
  ['New Year comes by the zone', '@yearly', '2026-12-31T12:00Z', '2026-12-31T23:00Z'],
  ['a leap day is found', '0 1 29 2 *', '2026-01-01T00:00Z', '2028-02-29T00:00Z'],
])('in Berlin %s', (_name, cron, time, expected) => {
  expect(next(cron, 'Europe/Berlin', time)).toEqual(new Date(expected));
});

test.each([
  '',
  '* * * *',
  '* * * * * *',
  '60 * * * *',
  '*/0 * * * *',
  '5-1 * * * *',
  '* * * foo *',
  'abc * * * *',
  '@reboot',
])('%j is not read', (cron) => expect(readCron(cron)).toBeNull());
