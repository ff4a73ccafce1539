/** The names that ledgers, drafts and instructions have had. A new name in the settings must hide none of them. */
import { foldPath } from '../files/paths.ts';
import { parseObject } from '../json.ts';
import { cached, getOrCreate } from '../maps.ts';
import {
  DEFAULT_SETTINGS,
  NAME_KEYS,
  parseSettings,
  type NameKey,
  type NameLists,
  type Settings,
} from './settings.ts';

/** Lists the names that were in use. It is kept apart from `data.json`, where an edit by hand leaves no trace. */
export const NAMES_FILE = '.mistake-ledger/names.json';

/** `lessons_learned.md` and `Lessons learned.md` are the same name. */
export function foldName(name: string): string {
  return foldPath(name).replace(/[ _]/g, '-');
}

/** The other names that this setting's files are read under: its default, and those that it had before. */
export function formerNamesOf(settings: Settings, key: NameKey): string[] {
  return [DEFAULT_SETTINGS[key], ...(settings.formerNames[key] ?? [])].filter(
    (name) => foldName(name) !== foldName(settings[key]),
  );
}

const foldedNamesOf = cached<Settings, Map<NameKey, string[]>>(() => new Map());

/** Whether a file's name is the one that the setting has now, or had before. */
export function hasNameOf(settings: Settings, key: NameKey, name: string): boolean {
  const names = (): string[] => [settings[key], ...formerNamesOf(settings, key)].map(foldName);
  return getOrCreate(foldedNamesOf(settings), key, names).includes(foldName(name));
}

/** The content of `NAMES_FILE`. A damaged one lists nothing, and is filled again as files are written. */
export function readNameLists(text: string | null): NameLists {
  return parseSettings({ formerNames: parseObject(text?.trim() ?? '') }, null).settings.formerNames;
}

export function joinNameLists(lists: readonly NameLists[]): NameLists {
  const joined: NameLists = {};
  for (const key of NAME_KEYS) {
    const names = new Set(lists.flatMap((list) => list[key] ?? []));
    if (names.size > 0) joined[key] = [...names];
  }
  return joined;
}
