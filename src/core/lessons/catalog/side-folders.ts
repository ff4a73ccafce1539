/** A side folder, such as `tasks` or `.claude`, holds lessons for the folder that owns it. */
import { foldPath, isHidden } from '../../files/paths.ts';
import { addTo, getOrCreate } from '../../maps.ts';
import { foldName } from '../../settings/former-names.ts';
import { DEFAULT_SETTINGS } from '../../settings/settings.ts';
import { fileRules, USUAL_PLACES } from '../formats/file-names.ts';

/** The patterns of the side folders, by the name that they start with. */
let sideFolders: Map<string, string[]> | undefined;
/** The files of one folder are asked about in a row. */
let last = { folder: '', owners: new Map<string, string | null>() };
const choices = new Map<string, string[][]>();

/**
 * Whether these folded names are a side folder of this pattern, or else the `start` of the way to one. A `**` can only
 * end a pattern.
 */
function fits(pattern: string, names: readonly string[], extent: 'whole' | 'start'): boolean {
  const parts = getOrCreate(choices, pattern, () => pattern.split('/').map((part) => part.split('|')));
  const isDeep = pattern.endsWith('**');
  if (extent === 'whole' && names.length < parts.length - Number(isDeep)) return false;
  return names.every((name, at) => {
    const wanted = parts[at] ?? (isDeep ? ['*'] : []);
    return wanted[0]?.startsWith('*') ? !isClosed(name) : wanted.includes(name);
  });
}

/** The folder that owns this one, if this is a side folder of that pattern. */
export function ownerOf(folder: string, pattern: string): string | null {
  if (folder !== last.folder) last = { folder, owners: new Map() };
  return getOrCreate(last.owners, pattern, () => {
    const names = foldName(folder).split('/');
    const at = names.findIndex((_, from) => fits(pattern, names.slice(from), 'whole'));
    return at < 0 ? null : folder.split('/').slice(0, at).join('/');
  });
}

/** Whether this is a side folder of `owner`, or the `start` of the way to one. */
export function isSideFolder(
  folder: string,
  extent: 'whole' | 'start',
  owner = visiblePart(folder),
): boolean {
  if (folder === owner || closedNames(owner).length > 0) return false;
  const names = foldName(folder.slice(owner === '' ? 0 : owner.length + 1)).split('/');
  sideFolders ??= patternsByFirstName();
  return sideFolders.get(names[0] ?? '')?.some((pattern) => fits(pattern, names, extent)) ?? false;
}

function patternsByFirstName(): Map<string, string[]> {
  const patterns = [...fileRules(DEFAULT_SETTINGS), ...USUAL_PLACES].flatMap((rule) => rule.folder ?? []);
  const byName = new Map<string, string[]>();
  for (const pattern of new Set(['tasks', ...patterns]))
    for (const name of pattern.replace(/\/.*/, '').split('|')) addTo(byName, name, pattern);
  return byName;
}

/** The folder above the first hidden name in a path. */
export function visiblePart(folder: string): string {
  return folder.replace(/(?:^|\/)\..*/, '');
}

function isClosed(name: string): boolean {
  return /^(?:\.|node[_-]modules$)/i.test(name);
}

/**
 * The names in a path that only a side folder, or a source that spells them out, leads into: hidden ones,
 * `node_modules`, and an agent's skills and worktrees.
 */
export function closedNames(path: string): string[] {
  if (!isHidden(path) && !/node_modules/i.test(path)) return [];
  return foldPath(path)
    .split('/')
    .filter(
      (name, at, names) =>
        isHidden(name) ||
        name === 'node_modules' ||
        (['skills', 'worktrees'].includes(name) && isHidden(names[at - 1] ?? '')),
    );
}
