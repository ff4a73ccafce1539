/** The flags with which `add` and `edit` take a lesson's fields. */
import { FIELDS, TEXT_KEYS } from '../../core/lessons/fields.ts';
import { INPUTS } from '../../core/lessons/input.ts';

/** `wentWrong` is `--went-wrong`. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export const FIELD_FLAGS = Object.fromEntries(
  TEXT_KEYS.map((key) => [flagName(key), { value: 'TEXT', help: FIELDS[key].flagHelp ?? INPUTS[key].hint }]),
);
