/** What a typed path stands for: a file, a folder or a glob, and the notes that it covers. */
import { folderOf, vaultPath } from '../files/paths.ts';
import { listLessonFiles } from '../lessons/catalog/lesson-files.ts';
import { Refusal } from '../refusal.ts';
import { isInIgnoredPaths } from '../settings/ignored-paths.ts';
import {
  isGlob,
  isMarkdownPath,
  literalPath,
  mayLieIn,
  ownSource,
  sourcesOver,
} from '../settings/sources.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling, listOnly, walkFolders } from '../vault/walk.ts';

export interface Target {
  /** As it is spelled on disk. */
  path: string;
  /** As the setting spells it. */
  pattern: string;
  kind: 'file' | 'folder' | 'glob' | 'missing';
  files: string[];
}

/** An entry whose file is now spelled in another letter case counts as missing `forRemoval`, so that it can be removed. */
export async function findTarget(vault: VaultAccess, typed: string, forRemoval = false): Promise<Target> {
  const given = vaultPath(typed, 'path');
  if (given === '')
    throw new Refusal('Name a file, a folder or a glob. The whole vault is no source.', 'path');
  const path = await existingSpelling(vault.files, given.replaceAll('[*]', '*'));
  const { files, folders } = await vault.files.list(folderOf(path));
  if (
    forRemoval &&
    files.includes(path) &&
    ownSource(vault.settings, given) &&
    path.normalize('NFC') !== given.normalize('NFC')
  )
    return { path: given, pattern: literalPath(given), kind: 'missing', files: [] };
  if (files.includes(path))
    return { path, pattern: literalPath(path), kind: 'file', files: isMarkdownPath(path) ? [path] : [] };
  const isFolder = folders.includes(path);
  if (!isFolder && !isGlob(given)) return { path, pattern: literalPath(path), kind: 'missing', files: [] };

  // `*.md` alone matches in every folder, so the `./` of `./*.md` has to stay.
  const glob = !given.includes('/') && /^\s*\.[/\\]/.test(typed) ? `./${given}` : given;
  const source = { path: isFolder ? literalPath(path) : glob };
  const settings = { ...vault.settings, sources: [source] };
  const list = listOnly(
    listLessonFiles({ ...vault, settings }),
    (file) => sourcesOver(settings, file).length > 0,
    (folder) => mayLieIn(source, folder),
  );
  const walk = await walkFolders(vault, list, [''], true);
  return {
    path: isFolder ? path : glob,
    pattern: source.path,
    kind: isFolder ? 'folder' : 'glob',
    files: walk.files,
  };
}

/** `findTarget` for a path that has to be one readable note. */
export async function findFile(vault: VaultAccess, typed: string): Promise<Target> {
  const target = await findTarget(vault, typed);
  await refuseUnreadable(vault, target);
  if (target.kind === 'file') return target;
  throw new Refusal(`${target.path} is a ${target.kind}. Name one file, such as ${target.files[0]}.`, 'path');
}

/** Refuses a path from which nothing would be read, and says why. */
export async function refuseUnreadable(vault: VaultAccess, target: Target): Promise<void> {
  const cause = whyUnreadable(vault, target);
  if (cause !== null) throw new Refusal(cause, 'path');
  // Called for its refusal of a file that is too large, or not UTF-8.
  if (target.kind === 'file' && (await vault.files.read(target.path)) === null)
    throw new Refusal(`${target.path} is a link that leads nowhere.`, 'path');
}

function whyUnreadable({ settings }: VaultAccess, { path, kind, files }: Target): string | null {
  if (isInIgnoredPaths(settings, path)) return `${path} is in the ignored paths. Take it out of them first.`;
  if (kind === 'missing')
    return `There is no file or folder ${path} in the vault. Paths start at the vault's folder.`;
  if (files.length > 0) return null;
  if (kind === 'file') return `${path} is not a Markdown file. Only .md and .mdc files are read.`;
  return kind === 'glob'
    ? `No Markdown file matches ${path}.`
    : `${path} holds no Markdown file that can be read.`;
}
