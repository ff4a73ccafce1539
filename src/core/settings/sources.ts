/** The setting `sources`: what a person has said about where lessons are, and how they are read. */
import { foldPath, isWithin, vaultPath } from '../files/paths.ts';
import { matchesPattern, patternParts } from '../files/patterns.ts';
import { isObject } from '../json.ts';
import { cached, getOrCreate } from '../maps.ts';
import { messageOf } from '../refusal.ts';
import { typos } from '../text/words.ts';

/** What one lesson is: a list item, a heading with its text, a table row, or the whole note. */
export const READINGS = ['bullets', 'headings', 'table', 'note'] as const;
export type Reading = (typeof READINGS)[number];

export interface SourceSetting {
  /** A file, a folder or a glob, from the vault root. `[*]` is a star in a real name: see `literalPath`. */
  path: string;
  /** Only what stands under this heading is read. */
  section?: string;
  /** By default, the file's layout decides. */
  as?: Reading;
  /** By default, the folder that owns the file. The whole vault is `''`. */
  workflow?: string;
  /** A person has seen that it is read correctly, so the signs of a misreading are not reported. */
  checked?: true;
  /** It is neither read nor suggested. */
  dismissed?: true;
  /** It was dismissed only because its folder or glob was removed, so adding one brings it back. */
  withFolder?: true;
}

interface WithSources {
  sources: readonly SourceSetting[];
}

/** A file's or folder's path as a source has to spell it, so that a star in its name is no wildcard. */
export function literalPath(path: string): string {
  return path.replaceAll('*', '[*]');
}

export function isGlob(path: string): boolean {
  return path.replaceAll('[*]', '').includes('*');
}

/** A source's path as a pattern for `matchesPattern`, in which a real star is a NUL. */
function patternOf({ path }: SourceSetting): string {
  return path.replaceAll('[*]', '\0');
}

function covers(source: SourceSetting, path: string): boolean {
  return matchesPattern(patternOf(source), path.replaceAll('*', '\0'));
}

/** The file or folder that a source names, or for a glob the folder that holds all its matches. */
export const baseOf = cached((source: SourceSetting): string => {
  const parts = patternParts(patternOf(source));
  const wild = parts.findIndex((part) => part.includes('*'));
  return (wild < 0 ? parts : parts.slice(0, wild)).join('/').replaceAll('\0', '*').normalize('NFC');
});

/** The path that a source is listed under. */
export function shownPath(source: SourceSetting): string {
  return isGlob(source.path) ? source.path : baseOf(source);
}

export function isMarkdownPath(path: string): boolean {
  return /\.mdc?$/i.test(path);
}

export function namesOneFile({ path }: SourceSetting): boolean {
  return isMarkdownPath(path) && !isGlob(path);
}

/** A vault may have hundreds of settings for single files, and each of its files is looked up among them. */
const indexOf = cached((sources: readonly SourceSetting[]) => {
  const files = sources.filter(namesOneFile);
  return {
    byPath: new Map(files.map((source) => [baseOf(source), source])),
    dismissedFiles: new Map(
      files.flatMap((each) => (each.dismissed ? [[foldPath(baseOf(each)), each]] : [])),
    ),
    wide: sources.filter((source) => !namesOneFile(source)),
    covering: new Map<string, SourceSetting[]>(),
  };
});

/** The setting for this very file. It heeds letter case, so that accepting `a.md` does not accept `A.md`. */
export function ownSource({ sources }: WithSources, path: string): SourceSetting | undefined {
  return sources.length === 0 ? undefined : indexOf(sources).byPath.get(path.normalize('NFC'));
}

/**
 * The settings that bear on a file, the widest first and its own last. If it is dismissed, there is only the one
 * that says so. A dismissal holds in any letter case, and gives way only to a setting that lies within it.
 */
export function sourcesOver(settings: WithSources, path: string): SourceSetting[] {
  if (settings.sources.length === 0) return [];
  const { wide, dismissedFiles, covering } = indexOf(settings.sources);
  return getOrCreate(covering, path, () => {
    const own = ownSource(settings, path) ?? dismissedFiles.get(foldPath(path));
    const over = wide.filter((source) => covers(source, path));
    const holds = (outer: SourceSetting, inner: SourceSetting): boolean =>
      matchesPattern(patternOf(outer), patternOf(inner));
    const depth = (inner: SourceSetting): number => over.filter((outer) => holds(outer, inner)).length;
    const kept = over.filter(({ dismissed }) => !dismissed).sort((a, b) => depth(a) - depth(b));
    const dismissal = own?.dismissed
      ? own
      : !own &&
        over.find((each) => each.dismissed && !kept.some((one) => holds(each, one) && !holds(one, each)));
    return dismissal ? [dismissal] : [...kept, ...(own ? [own] : [])];
  });
}

/**
 * What the settings say of a file, each part from the narrowest that gives it. `readingOf`, in lesson-files.ts, says
 * which section and shape are really used.
 */
export function sourceFor(settings: WithSources, path: string): SourceSetting | undefined {
  return sourcesOver(settings, path).reduce<SourceSetting | undefined>(
    (wider, source) => ({ ...wider, ...source }),
    undefined,
  );
}

export function isDismissed(settings: WithSources, path: string): boolean {
  return sourcesOver(settings, path)[0]?.dismissed === true;
}

/** Whether a file of this source could stand in the folder, or below it. */
export function mayLieIn(source: SourceSetting, folder: string): boolean {
  if (!isGlob(source.path)) {
    const [base, folded] = [foldPath(baseOf(source)), foldPath(folder)];
    return isWithin(base, folded) || isWithin(folded, base);
  }
  const parts = patternParts(patternOf(source));
  const start = parts.slice(0, folder === '' ? 0 : folder.split('/').length);
  const deep = start.indexOf('**');
  const way = `/${(deep < 0 ? start : start.slice(0, deep + 1)).join('/')}`;
  return folder === '' || matchesPattern(way, folder.replaceAll('*', '\0'));
}

/** Whether the source spells out this name. A wildcard does not lead into a dot folder or a library. */
export function spellsOut(source: SourceSetting, name: string): boolean {
  return patternParts(foldPath(source.path)).includes(foldPath(literalPath(name)));
}

/** Whether two settings are for one file, folder or glob. */
export function isSameSource(one: SourceSetting, other: SourceSetting): boolean {
  return sourceKey(one) === sourceKey(other);
}

export const sourceKey = cached((source: SourceSetting): string =>
  namesOneFile(source) ? baseOf(source) : foldPath(patternParts(source.path).join('/')),
);

/** The list with this setting in place of any for the same path. */
export function withSource(sources: readonly SourceSetting[], source: SourceSetting): SourceSetting[] {
  return [...sources.filter((each) => !isSameSource(each, source)), source];
}

const KEYS = ['path', 'section', 'as', 'workflow', 'dismissed'];

/** Why one source cannot be used, or null. */
export function sourceProblem(source: unknown): string | null {
  if (!isObject(source) || typeof source.path !== 'string')
    return 'Give each source a path, as in {"path": "Notes/Lessons.md"}.';
  const { path, section = 'any', as = 'note', workflow = '', dismissed = false } = source;
  // Any other unknown key may be a later version's.
  const meant = (key: string): string | undefined =>
    KEYS.find((each) => !(each in source) && typos(key.toLowerCase(), each, 2, 1) <= (each === 'as' ? 0 : 2));
  const misspelt = Object.keys(source).find((key) => !KEYS.includes(key) && meant(key));
  const problem = (): string | null => {
    if (vaultPath(path) === '' || path.split(/[/\\]/).includes('..'))
      return 'Name a file, a folder or a glob, from the vault root.';
    if (misspelt) return `There is no "${misspelt}". Write "${meant(misspelt)}".`;
    if (typeof section !== 'string' || section.trim() === '') return "Give a heading's text as the section.";
    if (!READINGS.some((each) => each === as)) return 'For "as", use bullets, headings, table or note.';
    if (typeof workflow !== 'string' || /(?:^|\/)\./.test(vaultPath(workflow)))
      return 'Give a folder that is not hidden as the workflow, or "" for the whole vault.';
    return typeof dismissed === 'boolean' ? null : 'Use true or false for dismissed.';
  };
  try {
    const message = problem();
    return message && `Source "${path}": ${message}`;
  } catch (error) {
    return `Source "${path}": ${messageOf(error)}`;
  }
}

/** What can be used of a source that is not valid. Nothing is briefed by it, but its guards have to be found. */
export function legibleSource(item: unknown): object {
  const { path, ...rest } = isObject(item) ? item : { path: item };
  const usable = Object.entries(rest).filter(
    ([key, value]) => sourceProblem({ path, [key]: value }) === null,
  );
  return { path, ...Object.fromEntries(usable) };
}
