/** Which files hold lessons, and which workflow each belongs to. */
import { originalOfConflictCopy } from '../../files/copy-names.ts';
import { folderOf, foldPath, isHidden, nameOf } from '../../files/paths.ts';
import { cached } from '../../maps.ts';
import type { Problem } from '../../refusal.ts';
import { foldName, formerNamesOf, hasNameOf } from '../../settings/former-names.ts';
import { DEFAULT_SETTINGS, NAME_KEYS, type NameKey, type Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { isIgnored, walkVault } from '../../vault/walk.ts';
import type { Entry } from '../entries/entry.ts';
import type { FileRole, FileRule } from '../entries/format.ts';
import { fileRules } from '../formats/file-names.ts';

/** The subfolders of a workflow whose lessons count for the workflow itself, the longest first. */
export const SIDE_FOLDERS = [
  ...new Set(['tasks', ...fileRules(DEFAULT_SETTINGS).flatMap(({ folder }) => folder ?? [])]),
].sort((a, b) => b.length - a.length);

/** The hidden folders that are searched for lessons. */
export const DOT_FOLDERS = SIDE_FOLDERS.flatMap((folder) => folder.split('/')).filter(isHidden);

type FormatRule = FileRule & {
  /** Set if the file has a name that this setting had before. */
  formerly?: NameKey;
};

const rulesOf = cached((settings: Settings): FormatRule[] => {
  const current = fileRules(settings);
  const former = (formerly: NameKey): FormatRule[] =>
    current
      .filter(({ names, folder }) => !folder && names.includes(settings[formerly]))
      .slice(0, 1)
      .map((rule) => ({ ...rule, formerly, names: formerNamesOf(settings, formerly) }));
  // Drafts come first, so that no later choice of names shows them to agents.
  return [...former('draftsFile'), ...current, ...former('ledgerFile'), ...former('instructionsFile')]
    .map((rule) => ({
      ...rule,
      names: rule.names.map((name) => (typeof name === 'string' ? foldName(name) : name)),
    }))
    .sort((a, b) => Number(!a.folder) - Number(!b.folder));
});

/** The first of the formats' rules that names this file. */
export function fileRule(settings: Settings, path: string): FormatRule | undefined {
  const name = nameOf(path);
  const folded = foldName(name);
  return rulesOf(settings).find(
    ({ names, folder, when }) =>
      names.some((each) => (typeof each === 'string' ? each === folded : each.test(name))) &&
      (!folder || endsIn(folderOf(path), folder)) &&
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
  if (!fileRule(settings, originalOfConflictCopy(path) ?? path) || isIgnored(settings, path, DOT_FOLDERS))
    return false;
  return !isHidden(withoutSideFolder(folderOf(path)));
}

/** Every file for which `isLessonPath` holds, and the folders that could not be listed. */
export async function findLessonFiles(vault: VaultAccess): Promise<{ paths: string[]; problems: Problem[] }> {
  const { files, problems } = await walkVault(vault, DOT_FOLDERS, true);
  return { paths: files.filter((path) => isLessonPath(vault.settings, path)), problems };
}

/**
 * The folder whose work a file's lessons apply to. A ledger, its drafts and any instruction file belong to the folder
 * that they stand in. Other files count for the parent of a side folder, and in the fleet's folder for the whole vault.
 */
export function workflowOfFile(settings: Settings, path: string): string {
  const folder = folderOf(path);
  const folded = foldPath(folder);
  const wider = folded === foldPath(settings.fleetFolder) ? '' : withoutSideFolder(folder, folded);
  return wider !== folder && !isHidden(folder) && isWorkflowsOwn(settings, path) ? folder : wider;
}

/** Rows are the fleet's own format, so in its folder they apply to the whole vault whichever file holds them. */
export function workflowOfEntry(settings: Settings, path: string, { shape }: Pick<Entry, 'shape'>): string {
  const isFleetRow = shape === 'row' && foldPath(folderOf(path)) === foldPath(settings.fleetFolder);
  return isFleetRow ? '' : workflowOfFile(settings, path);
}

/** A `tasks/lessons.md` keeps its meaning even if the user's ledgers are called `lessons.md` too. */
function isWorkflowsOwn(settings: Settings, path: string): boolean {
  const name = nameOf(path);
  if (roleOf(settings, path) === 'instructions') return true;
  return NAME_KEYS.some((key) => hasNameOf(settings, key, name)) && foldName(name) !== 'lessons.md';
}

function endsIn(folder: string, subfolder: string): boolean {
  return `/${folder}`.endsWith(`/${subfolder}`);
}

/** `spelling` is the folder as it is compared with the side folders. */
function withoutSideFolder(folder: string, spelling = folder): string {
  const side = SIDE_FOLDERS.find((each) => endsIn(spelling, each));
  return side ? folder.split('/').slice(0, -side.split('/').length).join('/') : folder;
}

/** Whether the file makes its folder a workflow even while it holds no lesson. */
export function marksWorkflow(settings: Settings, path: string): boolean {
  return !isSharedFile(roleOf(settings, path)) || hasNameOf(settings, 'instructionsFile', nameOf(path));
}
