import { folderOf, foldPath, isHidden } from '../../core/files/paths.ts';
import type { Files } from '../../core/vault/access.ts';

/** Remembers which files and folders some work has looked at, to tell when it has to be done again. */
export interface WatchedReads {
  /** The work reads through these. */
  files: Files;
  /** Whether the work may come out differently after this file's text has changed. */
  hasRead: (path: string) => boolean;
  /** The same, after this file or folder has come or gone. */
  hasLookedFor: (path: string) => boolean;
  /** Hidden files and folders raise no events, so this looks at them again. */
  hasHiddenChanged: () => Promise<boolean>;
}

export function watchReads(files: Files): WatchedReads {
  const [read, listed] = [new Set<string>(), new Set<string>()];
  const hidden = new Map<string, () => Promise<boolean>>();

  function watched<Value>(name: string, seen: Set<string>, look: (path: string) => Promise<Value>) {
    const asText = (value: Promise<Value>): Promise<string> => value.then(JSON.stringify, String);
    return (path: string): Promise<Value> => {
      seen.add(foldPath(path));
      const value = look(path);
      if (isHidden(path)) {
        const before = asText(value);
        hidden.set(`${name} ${path}`, async () => (await asText(look(path))) !== (await before));
      }
      return value;
    };
  }

  return {
    files: { ...files, read: watched('read', read, files.read), list: watched('list', listed, files.list) },
    hasRead: (path) => read.has(foldPath(path)),
    hasLookedFor: (path) => read.has(foldPath(path)) || listed.has(foldPath(folderOf(path))),
    async hasHiddenChanged() {
      for (const hasChanged of hidden.values()) if (await hasChanged()) return true;
      return false;
    },
  };
}
