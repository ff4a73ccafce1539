import { countOf } from './sentences.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  { name: 'week', length: 7 * DAY },
  { name: 'day', length: DAY },
  { name: 'hour', length: HOUR },
  { name: 'minute', length: MINUTE },
];

/** Reads `90m`, `2 hours` or `1.5d` as milliseconds. */
export function readDuration(text: string): number | null {
  const [, count, unit] =
    /^(\d{1,4}(?:\.\d\d?)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)$/.exec(
      text.trim().toLowerCase(),
    ) ?? [];
  const length = UNITS.find(({ name }) => name[0] === unit?.[0])?.length;
  return length === undefined ? null : Number(count) * length;
}

/** `2 hours`, in the largest unit that says it exactly. */
export function durationText(duration: number): string {
  const { name = 'minute', length = MINUTE } = UNITS.find((unit) => duration % unit.length === 0) ?? {};
  return countOf(Math.round(duration / length), name);
}
