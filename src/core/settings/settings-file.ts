/** From the bytes of `data.json` to its content, even when it is damaged. */
import { decode } from '../files/decode.ts';
import { parseObject, type JsonObject } from '../json.ts';
import { messageOf } from '../refusal.ts';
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
    // JSON keeps only the last value, and two merged versions of the file may each have one.
    const repeated = LIMITING_KEYS.find((key) => text.split(new RegExp(`"${key}"\\s*:`)).length > 2);
    if (stored)
      return { path, stored, damage: repeated ? `${path} sets ${repeated} more than once. Keep one.` : null };
  } catch (error) {
    damage = messageOf(error);
  }
  // Without its NULs, the ASCII in UTF-16 reads as it should.
  return { path, stored: legibleSettings(new TextDecoder().decode(bytes).replaceAll('\0', '')), damage };
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;

/** Guards have to find their ledgers, and a heartbeat its log, whatever is wrong elsewhere in the file. */
function legibleSettings(text: string): JsonObject {
  const valueOf = (key: string, pattern: string): string | undefined =>
    new RegExp(String.raw`\b${key}"?\s*:\s*(${pattern})`).exec(text)?.[1];
  const texts = [...NAME_KEYS, 'logsFolder', 'fleetFolder'].map((key) => [key, valueOf(key, STRING)]);
  const lists = ['lessonFiles', 'ignoredPaths'].map((key) => {
    const items = valueOf(key, String.raw`\[(?:[\s,]*${STRING})+`)?.match(new RegExp(STRING, 'g'));
    return [key, items && `[${items.join()}]`];
  });
  const found = [...texts, ...lists].map(([key, json]) => json && parseObject(`{"${key}":${json}}`));
  return Object.assign({}, ...found) as JsonObject;
}
