/** From the bytes of `data.json` to its content, even when it is damaged. */
import { decode } from '../files/decode.ts';
import { parseObject, type JsonObject } from '../json.ts';
import { messageOf } from '../refusal.ts';
import { legibleSettings } from './legible-settings.ts';
import { LIMITING_KEYS, NAME_KEYS } from './settings.ts';

export interface SettingsFile {
  path: string;
  /** Of a damaged file, only the names and folders that can still be made out. */
  stored: JsonObject;
  /** Why the file cannot be read, or null. Such a file is never written. */
  damage: string | null;
}

export function readSettingsFile(path: string, bytes: Uint8Array): SettingsFile {
  let damage = `${path} is damaged: it is not a valid JSON object. Repair it, or delete it to start again.`;
  try {
    const text = decode(path, bytes);
    const stored = parseObject(text.trim());
    const repeated = repeatedKey(text);
    if (stored && !repeated) return { path, stored, damage: null };
    if (stored) damage = `${path} sets ${repeated} more than once. Keep one.`;
  } catch (error) {
    damage = messageOf(error);
  }
  // Without its NULs, the ASCII in UTF-16 reads as it should.
  return { path, stored: legibleSettings(new TextDecoder().decode(bytes).replaceAll('\0', '')), damage };
}

/** JSON keeps only the last value, and two merged versions of the file may each have one. */
function repeatedKey(text: string): string | undefined {
  const isRepeated = (pattern: string): boolean => text.split(new RegExp(pattern)).length > 2;
  return (
    LIMITING_KEYS.find((key) => isRepeated(`"${key}"\\s*:`)) ??
    NAME_KEYS.find((key) => isRepeated(`"${key}"\\s*:\\s*"`))
  );
}
