import { recordsPath } from '../../src/core/usage/record.ts';

export const LAPTOP = 'aaaaaaaaaa';
export const SERVER = 'bbbbbbbbbb';

/** The events of one run that gets these lessons at its start, and whose answer names some of them. */
export function run(ids, { named = [], isAnswered = true, ...more } = {}) {
  return [
    { event: 'watched', ids: [] },
    { event: 'delivered', ids, size: 100 * ids.length, ...more },
    ...(isAnswered ? [{ event: 'answered', ids, ...more }] : []),
    ...(named.length > 0 ? [{ event: 'named', ids: named, ...more }] : []),
  ];
}

/** One device's file of records for a day, as `{ path: text }`. The events are a second apart, from 8 o'clock. */
export function records(day, events, device = LAPTOP) {
  const start = Date.parse(`${day}T08:00:00Z`);
  const line = (event, at) =>
    `${JSON.stringify({ at: new Date(start + at * 1000).toISOString(), agent: 'claude-code', ...event })}\n`;
  return { [recordsPath(device, day)]: events.map(line).join('') };
}
