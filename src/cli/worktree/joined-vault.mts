/** A vault as it is read from one of its git worktrees: with what has been added or changed there. */
import type { JoinedAccess } from '../../core/lessons/catalog/catalog.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { withoutIgnoredLinks } from '../disk/by-settings.mts';
import { nodeFiles } from '../disk/node-files.mts';
import type { joinedLessons } from './joined-lessons.mts';

/** Only for reading. `load` is called for a file that the index does not know, since it takes the lesson reader. */
export function joinedVault(
  main: VaultAccess,
  folders: { root: string; copy: string },
  load: () => Promise<{ joinedLessons: typeof joinedLessons }>,
): JoinedAccess {
  const { files, remember } = main;
  const copy = withoutIgnoredLinks(nodeFiles(folders.copy), main.settings);
  const passing = new Set<string>();
  let lessonsOf: ReturnType<typeof joinedLessons> | undefined;
  return {
    ...main,
    files: {
      ...files,
      read: async (path) => (await files.read(path)) ?? copy.read(path),
      async list(folder) {
        const [ours, theirs] = [await files.list(folder), await copy.list(folder)];
        const both = (key: keyof typeof ours): string[] => [
          ...new Set([...(ours[key] ?? []), ...(theirs[key] ?? [])]),
        ];
        return { files: both('files'), folders: both('folders'), aliases: both('aliases') };
      },
    },
    async withWorktree(path, lessons) {
      const { joinedLessons } = await load();
      lessonsOf ??= joinedLessons(main, copy, folders, passing);
      return lessonsOf(path, lessons);
    },
    remember:
      remember &&
      ((name, paths, compute, isLasting) =>
        remember(
          name,
          paths,
          compute,
          (value) => isLasting(value) && !paths.some((path) => passing.has(path)),
        )),
  };
}
