/**
 * Where promoted skills are found. They are no lesson files: the whole vault's catalog holds them, but hooks never
 * look for them, because agents load a skill by themselves.
 */
import { isInIgnoredPaths } from '../../settings/ignored-paths.ts';
import type { Settings } from '../../settings/settings.ts';
import { isDismissed } from '../../settings/sources.ts';
import { originalOfConflictCopy } from '../../files/copy-names.ts';
import { folderOf, nameOf } from '../../files/paths.ts';
import type { Problem } from '../../refusal.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { librariesAround } from '../../vault/libraries.ts';
import { walkFolders, type HiddenFiles } from '../../vault/walk.ts';
import { isAnySkillFile, SKILL_HOMES } from '../formats/file-names.ts';
import { hiddenLessons, isLessonPath, isReadAt, listLessonFiles } from './lesson-files.ts';
import { closedNames, visiblePart } from './side-folders.ts';

/** The way from an agent's dot folder down to a skill, which may stand in a folder for its category. */
const WAY_TO_SKILL = new RegExp(`^/?\\.(?:${SKILL_HOMES.join('|')})(?:/skills(?:/[^./][^/]*){0,2})?$`, 'i');

function mayHoldSkills(settings: Settings, folder: string): boolean {
  const owner = visiblePart(folder);
  return (
    (owner === folder || WAY_TO_SKILL.test(folder.slice(owner.length))) &&
    closedNames(owner).length === 0 &&
    !isInIgnoredPaths(settings, folder)
  );
}

/**
 * Whether a promoted skill at this path is listed. Only the file's text tells if a promotion wrote it. A sync tool's
 * conflict copy counts, so that it gets reported.
 */
export function isSkillPath(settings: Settings, path: string): boolean {
  return (
    isAnySkillFile(originalOfConflictCopy(path) ?? path) &&
    mayHoldSkills(settings, folderOf(path)) &&
    !isInIgnoredPaths(settings, path) &&
    !isDismissed(settings, path)
  );
}

/** It names the skill as its file, because "Keep both" is offered on any problem of a copy. */
export function skillCopyProblem(copy: string, skill: string): Problem {
  const message = `A sync tool left another version of this skill, "${nameOf(copy)}", which no agent loads. Take over what you need in an editor, then delete that copy.`;
  return { file: skill, line: null, message };
}

function skillsAndTheirFolders(settings: Settings): HiddenFiles {
  return (path, isFolder) => (isFolder ? mayHoldSkills : isSkillPath)(settings, path);
}

/** For following links: a skill links to its sources. */
export function hiddenLessonsAndSkills(settings: Settings): HiddenFiles {
  const [isLesson, isSkill] = [hiddenLessons(settings), skillsAndTheirFolders(settings)];
  return (path, isFolder) => isLesson(path, isFolder) || isSkill(path, isFolder);
}

export function isCatalogPath(settings: Settings, path: string): boolean {
  return isLessonPath(settings, path) || isSkillPath(settings, path);
}

/** `isCatalogPath`, and that the file is in no library or worktree that is skipped. */
export async function isInCatalog(vault: VaultAccess, path: string): Promise<boolean> {
  if (await isReadAt(vault, path)) return true;
  return isSkillPath(vault.settings, path) && (await librariesAround(vault.files, path)).length === 0;
}

/** Every file for which `isInCatalog` holds, and the folders that could not be listed. */
export async function findCatalogFiles(
  vault: VaultAccess,
): Promise<{ paths: string[]; problems: Problem[] }> {
  const list = listLessonFiles(vault, skillsAndTheirFolders(vault.settings));
  const { files, problems } = await walkFolders(vault, list, [''], true);
  return { paths: files, problems };
}
