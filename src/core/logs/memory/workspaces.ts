/** Tells the daily memory that an agent such as OpenClaw keeps in its workspace from our own, and from a diary. */
import { folderOf, foldPath, nameOf } from '../../files/paths.ts';
import { isDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { isIgnored, listOrNothing } from '../../vault/walk.ts';
import { addTo } from '../../maps.ts';
import { memoryFolder } from '../log-files.ts';

const DATED_NOTE = /(?:^|\/)memory\/(\d{4}-\d\d-\d\d)(?:[- _][^/]+)?\.md$/i;
/** Only OpenClaw and its like have these. */
const OWN_FILES = ['SOUL.md', 'IDENTITY.md'];
const WORKSPACE_FILES = [...OWN_FILES, 'AGENTS.md', 'MEMORY.md'];
/** Every file that we write into a memory folder has this property. */
const OUR_FORMAT = /^\ufeff?---\s*\n(?:(?!---).*\r?\n){0,50}?tier\s*:/i;

/** The day of `memory/2026-03-14.md` or `memory/2026-03-14-slug.md`. Null for any other path. */
export function dayOfMemoryNote(path: string): string | null {
  const day = DATED_NOTE.exec(path)?.[1];
  return day && isDay(day) ? day : null;
}

export function isOwnFolder({ settings }: VaultAccess, folder: string): boolean {
  return foldPath(folder) === foldPath(memoryFolder(settings));
}

/**
 * Whether an agent writes to this memory folder. Agents spell its name in lower case, so a "Memory" is taken for a
 * person's own unless an agent's own files stand beside it and it has no other.
 */
export async function isAgentFolder(vault: VaultAccess, folder: string): Promise<boolean> {
  if (folder === 'memory' && !isOwnFolder(vault, folder)) return true;
  const { files, folders } = await listOrNothing(vault.files, folderOf(folder));
  const has = (names: string[], paths: string[]): boolean =>
    paths.some((path) => names.includes(nameOf(path)));
  return nameOf(folder) === 'memory'
    ? has(WORKSPACE_FILES, files)
    : has(OWN_FILES, files) && !has(['memory'], folders);
}

/** In a folder that we share with an agent, the text tells whose a file is. */
export function isOurFormat(text: string): boolean {
  return OUR_FORMAT.test(text);
}

/** Whether the note is an agent's daily memory, which we never check, change or move. */
export async function isAgentMemory(vault: VaultAccess, path: string, text: string): Promise<boolean> {
  const folder = folderOf(path);
  if (!dayOfMemoryNote(path) || (isOwnFolder(vault, folder) && isOurFormat(text))) return false;
  return isAgentFolder(vault, folder);
}

/** The agents' memory folders among these notes, each with its days, newest first. */
export async function agentMemoryFolders(
  vault: VaultAccess,
  notes: readonly string[],
): Promise<Map<string, string[]>> {
  const folders = new Map<string, string[]>();
  for (const path of notes.filter(dayOfMemoryNote).sort().reverse()) {
    if (!isIgnored(vault.settings, path)) addTo(folders, folderOf(path), path);
  }
  const found = new Map<string, string[]>();
  for (const folder of [...folders.keys()].sort()) {
    const days = folders.get(folder) ?? [];
    if (!(await isAgentFolder(vault, folder))) continue;
    if (!isOwnFolder(vault, folder) || (await hasOtherFormat(vault, days))) found.set(folder, days);
  }
  return found;
}

async function hasOtherFormat({ files }: VaultAccess, paths: readonly string[]): Promise<boolean> {
  for (const path of paths) {
    const text = await files.read(path).catch(() => null);
    if (text !== null && !isOurFormat(text)) return true;
  }
  return false;
}
