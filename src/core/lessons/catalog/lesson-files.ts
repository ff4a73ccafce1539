/** Which files hold lessons, and which workflow each speaks for. */
import { originalOfConflictCopy } from '../../files/conflicts.ts';
import { folderOf, foldPath, isHidden, joinPath, nameOf } from '../../files/paths.ts';
import type { Settings } from '../../settings/settings.ts';
import { isIgnored } from '../../vault/walk.ts';

export const LESSONS_MD = 'LESSONS.md';
const ARCHIVE_MD = 'LESSONS_ARCHIVE.md';
export const MEMORY_MD = 'MEMORY.md';
export const AGENT_FILES = ['AGENTS.md', 'CLAUDE.md'] as const;
/** Only in capitals: a note called "Lessons from Lisbon" is not meant for agents. */
const SPLIT_BY_TOPIC = /^LESSONS[-_][^.(]+\.md$/;
const LEARNINGS_FOLDER = '.learnings';
/** Folders whose lessons count for their parent. */
export const SIDE_FOLDERS = ['tasks', LEARNINGS_FOLDER] as const;

/** Only certain sections of an `instructions` or `memory` file are lessons. */
export type FileRole =
  'ledger' | 'drafts' | 'archive' | 'learnings' | 'rows' | 'lessons' | 'memory' | 'instructions';

export function fleetLessonsFile(settings: Settings): string {
  return joinPath(settings.fleetFolder, 'lessons.md');
}

const rolesBySettings = new WeakMap<Settings, Map<string, FileRole>>();

function rolesByName(settings: Settings): Map<string, FileRole> {
  const known = rolesBySettings.get(settings);
  if (known) return known;
  const names: [readonly string[], FileRole][] = [
    [[LESSONS_MD, ...settings.lessonFiles], 'lessons'],
    [[ARCHIVE_MD], 'archive'],
    [[MEMORY_MD], 'memory'],
    [[...AGENT_FILES, settings.instructionsFile], 'instructions'],
    [[settings.ledgerFile], 'ledger'],
    [[settings.draftsFile], 'drafts'],
  ];
  const roles = new Map(
    names.flatMap(([files, role]) => files.map((name) => [foldName(name), role] as const)),
  );
  rolesBySettings.set(settings, roles);
  return roles;
}

/** `lessons_learned.md` and `Lessons learned.md` are the same name. */
function foldName(name: string): string {
  return foldPath(name).replace(/[ _]/g, '-');
}

export function roleOf(settings: Settings, path: string): FileRole | null {
  const name = foldName(nameOf(path));
  if (/^(?:learnings|errors)\.md$/.test(name) && nameOf(folderOf(path)) === LEARNINGS_FOLDER)
    return 'learnings';
  const role = rolesByName(settings).get(name) ?? (SPLIT_BY_TOPIC.test(nameOf(path)) ? 'lessons' : null);
  return role === 'lessons' && foldPath(path) === foldPath(fleetLessonsFile(settings)) ? 'rows' : role;
}

/** A sync tool's conflict copy of a lesson file counts, so that it gets reported. */
export function isLessonPath(settings: Settings, path: string): boolean {
  if (roleOf(settings, originalOfConflictCopy(path) ?? path) === null || isIgnored(settings, path))
    return false;
  const folder = folderOf(path);
  return !isHidden(nameOf(folder) === LEARNINGS_FOLDER ? folderOf(folder) : folder);
}

function workflowOfFolder(settings: Settings, folder: string): string {
  if (foldPath(folder) === foldPath(settings.fleetFolder)) return '';
  return SIDE_FOLDERS.some((name) => name === foldPath(nameOf(folder))) ? folderOf(folder) : folder;
}

export function workflowOfFile(settings: Settings, path: string): string {
  return workflowOfFolder(settings, folderOf(path));
}

/** Whether the file makes its folder a workflow even while it holds no lesson. */
export function marksWorkflow(settings: Settings, path: string): boolean {
  const role = roleOf(settings, path);
  if (role === 'instructions') return foldName(nameOf(path)) === foldName(settings.instructionsFile);
  return role !== 'memory';
}
