import { expect, test } from 'vitest';
import { readCron } from '../../../src/core/text/cron.ts';

const next = (cron, zone, time) => new Date(readCron(cron, zone)(Date.parse(time)));

// 14 March 2026 is a Saturday.
test.each([
  ['* * * * *', '2026-03-14T12:01Z'],
  ['0 12 * * *', '2026-03-15T12:00Z'],
  ['5,35 * * * *', '2026-03-14T12:05Z'],
  ['10-40/10 */5 * * *', '2026-03-14T15:10Z'],
  ['5/15 9-11 * * *', '2026-03-15T09:05Z'],
  ['*/90 * * * *', '2026-03-14T13:00Z'],
  ['0 0 1 jan,JUL *', '2026-07-01T00:00Z'],
  ['0 0 28 oct-dec *', '2026-10-28T00:00Z'],
  ['0 0 1 */3 *', '2026-04-01T00:00Z'],
  ['0 0 * * 0', '2026-03-15T00:00Z'],
  ['0 0 * * 7', '2026-03-15T00:00Z'],
  ['0 0 * * mon-fri', '2026-03-16T00:00Z'],
  ['0 0 * * fri-sun', '2026-03-15T00:00Z'],
  ['0 0 * * 1/2', '2026-03-15T00:00Z'],
  ['0 13 * * 0-sun', '2026-03-15T13:00Z'],
  ['0 0 20 * tue', '2026-03-17T00:00Z'],
  ['0 0 16 * tue', '2026-03-16T00:00Z'],
  ['0 0 */2 * mon', '2026-03-23T00:00Z'],
  ['@hourly', '2026-03-14T13:00Z'],
  [' @DAILY ', '2026-03-15T00:00Z'],
  ['@midnight', '2026-03-15T00:00Z'],
  ['@weekly', '2026-03-15T00:00Z'],
  ['@monthly', '2026-04-01T00:00Z'],
  ['@annually', '2027-01-01T00:00Z'],
])('after noon on 14 March 2026, %j next runs at %s', (cron, expected) => {
  expect(next(cron, 'UTC', '2026-03-14T12:00Z')).toEqual(new Date(expected));
});

test.each([
  ['America/Los_Angeles', '2026-03-16T09:25Z'],
  ['Europe/Berlin', '2026-03-16T01:25Z'],
  ['Asia/Kathmandu', '2026-03-15T20:40Z'],
  ['Pacific/Auckland', '2026-03-15T13:25Z'],
])('02:25 on Monday in %s is %s', (zone, expected) => {
  expect(next('25 2 * * mon', zone, '2026-03-14T12:00Z')).toEqual(new Date(expected));
});

test('a day that never comes has no next run', () => {
  expect(readCron('0 0 30 2 *', 'UTC')(0)).toBeNull();
});

test.each([
  ['a skipped time comes an hour later', '30 2 * * *', '2026-03-28T01:30Z', '2026-03-29T01:30Z'],
  ['a skipped time is still to come', '30 2 * * *', '2026-03-29T01:10Z', '2026-03-29T01:30Z'],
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
  '0 0 L * *',
  '0 0 ? * 1#2',
  '2026-03-14T12:00',
])('%j is not read', (cron) => expect(readCron(cron)).toBeNull());
