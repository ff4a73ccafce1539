/** Which files hold lessons, and which workflow each belongs to. The formats supply the names. */
import { originalOfConflictCopy } from '../../files/conflicts.ts';
import { folderOf, foldPath, isHidden, nameOf } from '../../files/paths.ts';
import { getOrCreate } from '../../maps.ts';
import type { Problem } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { isIgnored, walkVault } from '../../vault/walk.ts';
import type { FileRole, FileRule, LessonFormat } from '../entries/format.ts';
import { FORMATS } from '../formats/index.ts';

/** Subfolders whose lessons count for their parent. */
export const SIDE_FOLDERS = FORMATS.flatMap(({ sideFolders }) => sideFolders ?? []);

type FormatRule = FileRule & { format: LessonFormat };

const rulesBySettings = new WeakMap<Settings, FormatRule[]>();

function rulesOf(settings: Settings): FormatRule[] {
  return FORMATS.flatMap((format) =>
    format.files(settings).map((rule) => ({
      ...rule,
      format,
      names: rule.names.map((name) => (typeof name === 'string' ? foldName(name) : name)),
    })),
  );
}

/** `lessons_learned.md` and `Lessons learned.md` are the same name. */
function foldName(name: string): string {
  return foldPath(name).replace(/[ _]/g, '-');
}

/** The first of the formats' rules that names this file. */
export function fileRule(settings: Settings, path: string): FormatRule | undefined {
  const name = nameOf(path);
  const folded = foldName(name);
  return getOrCreate(rulesBySettings, settings, rulesOf).find(
    ({ names, when }) =>
      names.some((each) => (typeof each === 'string' ? each === folded : each.test(name))) &&
      (when?.(path) ?? true),
  );
}

/** Null for a file that no format names. */
export function roleOf(settings: Settings, path: string): FileRole | null {
  return fileRule(settings, path)?.role ?? null;
}

/** Whether most of such a file is something other than lessons. */
export function isSharedFile(role: FileRole | null): boolean {
  return role === 'instructions' || role === 'memory';
}

/** A sync tool's conflict copy of a lesson file counts, so that it gets reported. */
export function isLessonPath(settings: Settings, path: string): boolean {
  if (!fileRule(settings, originalOfConflictCopy(path) ?? path) || isIgnored(settings, path, SIDE_FOLDERS))
    return false;
  const folder = folderOf(path);
  return !isHidden(SIDE_FOLDERS.includes(nameOf(folder)) ? folderOf(folder) : folder);
}

/** Every file for which `isLessonPath` holds, and the folders that could not be listed. */
export async function findLessonFiles(vault: VaultAccess): Promise<{ paths: string[]; problems: Problem[] }> {
  const { files, problems } = await walkVault(vault, SIDE_FOLDERS);
  return { paths: files.filter((path) => isLessonPath(vault.settings, path)), problems };
}

export function workflowOfFile(settings: Settings, path: string): string {
  const folder = folderOf(path);
  if (foldPath(folder) === foldPath(settings.fleetFolder)) return '';
  return SIDE_FOLDERS.includes(foldPath(nameOf(folder))) ? folderOf(folder) : folder;
}

/** Whether the file makes its folder a workflow even while it holds no lesson. */
export function marksWorkflow(settings: Settings, path: string): boolean {
  return (
    !isSharedFile(roleOf(settings, path)) || foldName(nameOf(path)) === foldName(settings.instructionsFile)
  );
}
