/**
 * The names that the CLI has read files under. Hooks note them too, so they are kept out of git, and each is an
 * empty file of its own, which needs no lock.
 */
import { nameOf } from '../files/paths.ts';
import { joinNameLists, readNameLists } from './former-names.ts';
import type { NameKey, NameLists } from './settings.ts';

export const SEEN_FOLDER = '.mistake-ledger/seen-names';

export function seenNamePath(key: NameKey, name: string): string {
  return `${SEEN_FOLDER}/${key}-${name}.seen`;
}

/** `paths` are the files in `SEEN_FOLDER`. */
export function readSeenNames(paths: readonly string[]): NameLists {
  return joinNameLists(
    paths.map((path) => {
      const [, key = '', name] = /^(\w+)-(.+)\.seen$/.exec(nameOf(path)) ?? [];
      return readNameLists(JSON.stringify({ [key]: [name] }));
    }),
  );
}
