/** Which files hold lessons, and which workflow each belongs to. */
import { originalOfConflictCopy } from '../../files/copy-names.ts';
import { folderOf, foldPath, isHidden, nameOf, vaultPath } from '../../files/paths.ts';
import { cached, getOrCreate } from '../../maps.ts';
import type { Problem } from '../../refusal.ts';
import { foldName, formerNamesOf, hasNameOf } from '../../settings/former-names.ts';
import { isInIgnoredPaths } from '../../settings/ignored-paths.ts';
import { NAME_KEYS, type NameKey, type Settings } from '../../settings/settings.ts';
import {
  isDismissed,
  isMarkdownPath,
  mayLieIn,
  ownSource,
  sourceFor,
  sourcesOver,
  spellsOut,
  type SourceSetting,
} from '../../settings/sources.ts';
import type { Files, VaultAccess } from '../../vault/access.ts';
import { isOwnInLibrary, librariesAround, withoutLibraries } from '../../vault/libraries.ts';
import { listOnly, walkFolders, type HiddenFiles } from '../../vault/walk.ts';
import type { Entry } from '../entries/entry.ts';
import type { FileRole, FileRule } from '../entries/format.ts';
import { fileRules, isAnySkillFile, TOPIC_NAMESAKES, USUAL_PLACES } from '../formats/file-names.ts';
import { closedNames, isSideFolder, ownerOf, visiblePart } from './side-folders.ts';

type FormatRule = FileRule & {
  /** Set if the file has a name that this setting had before. */
  formerly?: NameKey;
};

const withFoldedNames = (rule: FormatRule): FormatRule => ({
  ...rule,
  names: rule.names.map((name) => (typeof name === 'string' ? foldName(name) : name)),
});

const rulesOf = cached((settings: Settings): Record<'named' | 'all', FormatRule[]> => {
  const current = fileRules(settings);
  const former = (formerly: NameKey): FormatRule[] =>
    current
      .filter(({ names, folder }) => !folder && names.includes(settings[formerly]))
      .slice(0, 1)
      .map((rule) => ({ ...rule, formerly, names: formerNamesOf(settings, formerly) }));
  // Drafts come first, so that no later choice of names shows them to agents.
  const named = [...former('draftsFile'), ...current, ...former('ledgerFile'), ...former('instructionsFile')]
    .map(withFoldedNames)
    .sort((a, b) => Number(!a.folder) - Number(!b.folder));
  return { named, all: [TOPIC_NAMESAKES, ...named, ...USUAL_PLACES.map(withFoldedNames)] };
});

function firstRule(rules: readonly FormatRule[], path: string): FormatRule | undefined {
  const name = nameOf(path);
  const folded = foldName(name);
  return rules.find(
    ({ names, folder, when }) =>
      names.some((each) => (typeof each === 'string' ? each === folded : each.test(name))) &&
      (!folder || ownerOf(folderOf(path), folder) !== null) &&
      (when?.(path) ?? true),
  );
}

/** The rule that a file has by its name, whatever the usual places and the sources say. */
export function namedRule(settings: Settings, path: string): FormatRule | undefined {
  return firstRule(rulesOf(settings).named, path);
}

/** A hook asks several times for each file, and a folder of notes may have hundreds. */
const knownRules = cached<Settings, Map<string, FormatRule | null>>(() => new Map());

/** The rule that a file has with no sources. A conflict copy gets none from the folder that it lands in. */
export function usualRule(settings: Settings, path: string): FormatRule | undefined {
  const find = (): FormatRule | null =>
    firstRule(rulesOf(settings)[originalOfConflictCopy(path) === null ? 'all' : 'named'], path) ?? null;
  return getOrCreate(knownRules(settings), path, find) ?? undefined;
}

/** Whether a source makes this file one to read, as opposed to only saying how. */
function isAdopted(settings: Settings, path: string): boolean {
  const over = sourcesOver(settings, path);
  if (over.length === 0 || over[0]?.dismissed || !isMarkdownPath(path)) return false;
  if (ownSource(settings, path)) return true;
  return originalOfConflictCopy(path) === null && over.some((source) => opens(source, path));
}

function opens(source: SourceSetting, path: string): boolean {
  return closedNames(path).every((name) => spellsOut(source, name));
}

/**
 * The section and the shape that the sources choose for a file. Those of a folder or glob leave a ledger, drafts and
 * an archive alone, and do not turn all of a file such as AGENTS.md into lessons.
 */
export function readingOf(settings: Settings, path: string): Pick<SourceSetting, 'section' | 'as'> {
  const source = sourceFor(settings, path);
  if (!source) return {};
  const { role = null, isExclusive } = usualRule(settings, path) ?? {};
  const own = ownSource(settings, path);
  const { section, as } = isExclusive || role === 'archive' ? (own ?? {}) : source;
  return { section, as: isSharedFile(role) && (section === undefined || as === 'note') ? own?.as : as };
}

/** What people and file managers add to the name of a copy. */
const COPY_AFFIX =
  /^copy of |[ ._(-](?:[ ._()\d-]|v\d|another|cop(?:y|ie|ia)|kopie|old|bak|backup)*(?=\.md$)/gi;

const ADOPTED: FormatRule = { format: 'free-form', names: [], role: 'lessons' };

/** How a file is read: by the first rule that names it, and by what the sources say. */
export function fileRule(settings: Settings, path: string): FormatRule | undefined {
  const usual = usualRule(settings, path);
  if (settings.sources.length === 0 || usual?.role === 'drafts' || usual?.role === 'archive') return usual;
  const isChosen = isAdopted(settings, path);
  const rule = usual ?? (isChosen ? ADOPTED : undefined);
  const { as } = readingOf(settings, path);
  if (rule && as === 'note') return { ...ADOPTED, role: 'note' };
  const isNoNote = rule?.role === 'possible-note' ? isChosen : rule?.role === 'note' && as !== undefined;
  return isNoNote ? ADOPTED : rule;
}

/** Null for a file that no format or source names. */
export function roleOf(settings: Settings, path: string): FileRole | null {
  return fileRule(settings, path)?.role ?? null;
}

/** Whether most of such a file is something other than lessons. */
export function isSharedFile(role: FileRole | null): boolean {
  return role === 'instructions' || role === 'memory';
}

/**
 * Whether a file at this path is read. A sync tool's conflict copy of a lesson file counts, so that it gets reported.
 * So does a note that may turn out to hold no lesson.
 */
export function isLessonPath(settings: Settings, path: string): boolean {
  if (!isMarkdownPath(path)) return false;
  const file = originalOf(settings, path);
  if (!fileRule(settings, file) || isCopyNotInForce(settings, file)) return false;
  if (isInIgnoredPaths(settings, path) || isDismissed(settings, file) || isDismissed(settings, path))
    return false;
  const folder = folderOf(path);
  const isUsual =
    !isHidden(nameOf(path)) && (closedNames(folder).length === 0 || isSideFolder(folder, 'whole'));
  return isUsual || isAdopted(settings, file);
}

/** Whether this is named as a copy of drafts or of an archive, whose entries would be in force if it were read. */
export function isCopyNotInForce(settings: Settings, path: string): boolean {
  const name = nameOf(path).replace(COPY_AFFIX, '');
  if (name === nameOf(path) || ownSource(settings, path)) return false;
  const role = namedRule(settings, name)?.role;
  return (role === 'drafts' || role === 'archive') && !namedRule(settings, path)?.isExclusive;
}

/** The file that this is a conflict copy of, or else the file itself. */
export function originalOf(settings: Settings, path: string): string {
  const original = originalOfConflictCopy(path);
  return original === null || ownSource(settings, path) ? path : original;
}

/** Whether only the content can tell that this file, or the one that it is a conflict copy of, is a lesson. */
export function isPossibleNote(settings: Settings, path: string): boolean {
  return roleOf(settings, originalOf(settings, path)) === 'possible-note';
}

/** Whether this file is named as a skill, and is no lesson file. It counts only if a promotion wrote it. */
export function isOnlySkill(settings: Settings, path: string): boolean {
  return isAnySkillFile(path) && roleOf(settings, path) === null;
}

/** Whether a lesson file could stand in this folder, or below it. */
export function mayHoldLessons(settings: Settings, folder: string): boolean {
  if (isInIgnoredPaths(settings, folder)) return false;
  return (
    closedNames(folder).length === 0 ||
    isSideFolder(folder, 'start') ||
    settings.sources.some((source) => !source.dismissed && mayLieIn(source, folder) && opens(source, folder))
  );
}

/** Obsidian cannot see these, but they have links, and rules link back to them. */
export function hiddenLessons(settings: Settings): HiddenFiles {
  return (path, isFolder) =>
    isFolder
      ? mayHoldLessons(settings, path)
      : isLessonPath(settings, path) ||
        (nameOf(folderOf(path)) === '.learnings' && !isInIgnoredPaths(settings, path));
}

/** Whether this is read in spite of the libraries or worktrees `around` it: a source leads there, or it is a person's. */
async function isKept(
  { files, settings }: VaultAccess,
  path: string,
  isFolder: boolean,
  around: readonly string[],
): Promise<boolean> {
  if (!isFolder && !isLessonPath(settings, path)) return false;
  const sources = isFolder
    ? settings.sources.filter((source) => mayLieIn(source, path))
    : sourcesOver(settings, path);
  if (sources.some((source) => !source.dismissed && around.every((each) => spellsOut(source, nameOf(each)))))
    return true;
  // What a wider source adds is no sign of a person's hand.
  return (
    (isFolder || !!usualRule(settings, originalOf(settings, path))) &&
    isOwnInLibrary(files, path, isFolder, around)
  );
}

/** `isLessonPath`, and what only the disk can tell: that the file is in no library or worktree that is skipped. */
export async function isReadAt(vault: VaultAccess, path: string): Promise<boolean> {
  if (!isLessonPath(vault.settings, path)) return false;
  const around = await librariesAround(vault.files, path);
  return around.length === 0 || isKept(vault, path, false, around);
}

/** For a walk from the root down. It lists the lesson files, the folders that could hold some, and what is `also` wanted. */
export function listLessonFiles(vault: VaultAccess, also: HiddenFiles = () => false): Files['list'] {
  const { files, settings } = vault;
  return listOnly(
    withoutLibraries(files, (...entry) => isKept(vault, ...entry)),
    (path) => isLessonPath(settings, path) || also(path, false),
    (folder) => mayHoldLessons(settings, folder) || also(folder, true),
  );
}

/** Every file for which `isReadAt` holds, and the folders that could not be listed. */
export async function findLessonFiles(vault: VaultAccess): Promise<{ paths: string[]; problems: Problem[] }> {
  const { files, problems } = await walkFolders(vault, listLessonFiles(vault), [''], true);
  return { paths: files, problems };
}

/**
 * The folder whose work a file's lessons apply to. A ledger, its drafts and any instruction file belong to the folder
 * that they stand in, unless a source names that very file. Other files count for the workflow that their source
 * gives, for the owner of a side folder or a skill, and in the fleet's folder for the whole vault.
 */
export function workflowOfFile(settings: Settings, copyOrFile: string): string {
  const path = originalOf(settings, copyOrFile);
  const folder = folderOf(path);
  const rule = usualRule(settings, path);
  const isOwn = !rule?.folder && isWorkflowsOwn(settings, nameOf(path), rule?.role);
  const chosen = (isOwn ? ownSource : sourceFor)(settings, path)?.workflow;
  if (chosen !== undefined) return vaultPath(chosen);
  if (isHidden(folder)) return visiblePart(folder);
  if (isOwn) return folder;
  if (isOnlySkill(settings, path)) return ownerOf(folder, 'skills/**') ?? folderOf(folder);
  if (foldPath(folder) === foldPath(settings.fleetFolder)) return '';
  return ownerOf(folder, rule?.folder ?? 'tasks') ?? folder;
}

/** Rows are the fleet's own format, so in its folder they apply to the whole vault whichever file holds them. */
export function workflowOfEntry(settings: Settings, path: string, { shape }: Pick<Entry, 'shape'>): string {
  const isFleetRow = shape === 'row' && foldPath(folderOf(path)) === foldPath(settings.fleetFolder);
  return isFleetRow && ownSource(settings, path)?.workflow === undefined
    ? ''
    : workflowOfFile(settings, path);
}

/** A `tasks/lessons.md` keeps its meaning even if the user's ledgers are called `lessons.md` too. */
function isWorkflowsOwn(settings: Settings, name: string, role: FileRole | undefined): boolean {
  if (role === 'instructions') return true;
  return NAME_KEYS.some((key) => hasNameOf(settings, key, name)) && foldName(name) !== 'lessons.md';
}

/** Whether the file makes its folder a workflow even while it holds no lesson. */
export function marksWorkflow(settings: Settings, path: string): boolean {
  if (isPossibleNote(settings, path)) return false;
  return !isSharedFile(roleOf(settings, path)) || hasNameOf(settings, 'instructionsFile', nameOf(path));
}
