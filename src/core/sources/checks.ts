/** Checks what a person typed for a source: its path, section and workflow. */
import { folderOf, isHidden, isNotePath, isWithin, reachesAny, vaultPath } from '../files/paths.ts';
import { matchesPattern } from '../files/patterns.ts';
import { isLessonPath } from '../lessons/catalog/lesson-files.ts';
import { nearFolderQuestion, nearFolders } from '../lessons/catalog/near-workflow.ts';
import { Refusal } from '../refusal.ts';
import { isInIgnoredPaths } from '../settings/ignored-paths.ts';
import { redactLines } from '../text/secrets.ts';
import { wordsOf } from '../text/words.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling, walkVault } from '../vault/walk.ts';
import { withChoices, type Choices } from './choices.ts';
import { headingsOf } from './headings.ts';
import { AGENT_FOLDERS } from './suggest.ts';

const MOST_HEADINGS = 30;

export interface Target {
  path: string;
  kind: 'file' | 'folder' | 'glob' | 'missing';
  /** The notes that it covers. */
  files: string[];
}

export async function findTarget(vault: VaultAccess, typed: string): Promise<Target> {
  const given = vaultPath(typed, 'path');
  if (given === '')
    throw new Refusal('Name a file, a folder or a glob. The whole vault is no source.', 'path');
  const isGlob = given.includes('*');
  const path = isGlob ? given : await existingSpelling(vault.files, given);
  const { files, folders } = isGlob ? { files: [], folders: [] } : await vault.files.list(folderOf(path));
  if (files.some((file) => file === path))
    return { path, kind: 'file', files: isNotePath(path) ? [path] : [] };
  if (!isGlob && !folders.some((folder) => folder === path)) return { path, kind: 'missing', files: [] };

  const list: VaultAccess['files']['list'] = async (folder) =>
    isGlob || isWithin(folder, path) || reachesAny(folder, [path])
      ? vault.files.list(folder)
      : { files: [], folders: [] };
  const dotFolders = [...AGENT_FOLDERS, ...path.toLowerCase().split('/').filter(isHidden)];
  const walk = await walkVault({ ...vault, files: { ...vault.files, list } }, dotFolders, true);
  const covered = walk.files.filter((file) => isNotePath(file) && matchesPattern(path, file));
  return { path, kind: isGlob ? 'glob' : 'folder', files: covered };
}

/** Refuses a path from which nothing would be read, and says why. */
export async function refuseUnreadable(vault: VaultAccess, { path, kind, files }: Target): Promise<void> {
  const refuse = (message: string): never => {
    throw new Refusal(message, 'path');
  };
  if (isInIgnoredPaths(vault.settings, path))
    refuse(`${path} is in the ignored paths. Take it out of them first.`);
  if (kind === 'missing')
    refuse(`There is no file or folder ${path} in the vault. Paths start at the vault's folder.`);
  if (kind === 'file' && files.length === 0)
    refuse(`${path} is not a Markdown file. Only .md files are read.`);
  if (files.length === 0)
    refuse(`No Markdown file ${kind === 'glob' ? 'matches' : 'can be read in'} ${path}.`);
  if (kind === 'file') await vault.files.read(path);
  const settings = withChoices({ ...vault.settings, sources: [] }, path, {});
  if (!files.some((file) => isLessonPath(settings, file)))
    refuse(`${path} is in a place that is never read.`);
}

/** The choices, with the section and the workflow spelled as they are in the vault. */
export async function checkChoices(
  vault: VaultAccess,
  target: Target,
  { section, as, workflow }: Choices,
): Promise<Choices> {
  return {
    as,
    section: section?.trim() ? await knownSection(vault, target, section) : section && null,
    workflow: typeof workflow === 'string' ? await knownFolder(vault, workflow) : workflow,
  };
}

async function knownSection(vault: VaultAccess, { path, files }: Target, typed: string): Promise<string> {
  const titles = new Set<string>();
  for (const file of files) {
    await vault.yieldToUi();
    const text = await vault.files.read(file).catch(() => null);
    for (const { title } of headingsOf(redactLines(text ?? ''))) titles.add(title);
  }
  const wanted = typed.trim().replace(/^#+\s+/, '');
  const words = (title: string): string => wordsOf(title).join(' ') || title;
  const found = titles.has(wanted) ? wanted : [...titles].find((title) => words(title) === words(wanted));
  if (found) return found;
  const listed = [...titles].slice(0, MOST_HEADINGS).map((title) => `"${title}"`);
  const more = titles.size > MOST_HEADINGS ? `, and ${titles.size - MOST_HEADINGS} more` : '';
  const known = titles.size > 0 ? `Its headings are ${listed.join(', ')}${more}.` : 'It has no headings.';
  throw new Refusal(`${path} has no heading "${wanted}". ${known}`, 'section');
}

async function knownFolder(vault: VaultAccess, typed: string): Promise<string> {
  const folder = await existingSpelling(vault.files, vaultPath(typed, 'workflow'));
  if (isInIgnoredPaths(vault.settings, folder))
    throw new Refusal(`${folder} is in the ignored paths.`, 'workflow');
  if (folder === '' || (await vault.files.list(folderOf(folder))).folders.includes(folder)) return folder;
  const near = nearFolders(folder, (await walkVault(vault)).folders, []);
  throw new Refusal(
    near.length > 0 ? nearFolderQuestion(folder, near) : `There is no folder ${folder} in the vault.`,
    'workflow',
  );
}
