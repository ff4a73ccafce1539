/** The rows of the Sources list: its sections, their folders and their files. */
import { folderOf, foldPath, isWithin, sharedFolder } from '../../core/files/paths.ts';
import { getOrCreate } from '../../core/maps.ts';
import type { Problem } from '../../core/refusal.ts';
import { shownPath, type SourceSetting } from '../../core/settings/sources.ts';
import type { Source } from '../../core/sources/source.ts';
import type { Sources } from './use-sources.ts';

export interface ListedEntry {
  entry: SourceSetting;
  /** How many of the read files it covers. */
  count: number;
  problem?: Problem;
}

export type SourceRow = { key: string } & (
  | { kind: 'section'; title: string; count: number; open: boolean }
  | { kind: 'folder'; folder: string; sources: Source[]; open: boolean }
  | { kind: 'file'; source: Source; isInFolder: boolean }
  | { kind: 'problem'; problem: Problem; isUnderFile: boolean }
  | ({ kind: 'entry' } & ListedEntry)
);

export interface Listed extends Pick<Sources, 'read' | 'suggested' | 'problems'> {
  dismissed: Source[];
  /** The settings that no file's row stands for: folders, globs, and files that are gone. */
  entries: ListedEntry[];
}

/** This many files in one folder are folded into one row. */
const CROWD = 8;

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The first folder below the file's workflow, so that `docs/solutions` is one row however it is divided. */
function crowdOf({ file, workflow }: Source): string {
  const folder = folderOf(file);
  if (!isWithin(folder, workflow)) return folder;
  return folder.split('/', workflow === '' ? 1 : workflow.split('/').length + 1).join('/');
}

/** `toggled` has the keys of the sections and folders that are not as they start. A search unfolds them. */
export function sourceRows(listed: Listed, query: string, toggled: readonly string[]): SourceRow[] {
  const wanted = foldPath(query.trim());
  const matches = (path: string): boolean => foldPath(path).includes(wanted);
  const isOpen = (key: string, atFirst: boolean): boolean =>
    (atFirst || wanted !== '') !== toggled.includes(key);
  const problemsOf = groupBy(listed.problems, ({ file }) => file);

  const problemRows = (file: string, isUnderFile: boolean): SourceRow[] =>
    (problemsOf.get(file) ?? []).map((problem, index) => ({
      kind: 'problem',
      key: `problem ${index} ${file}`,
      problem,
      isUnderFile,
    }));
  const fileRows = (source: Source, isInFolder: boolean): SourceRow[] => [
    { kind: 'file', key: `${source.state} ${source.file}`, source, isInFolder },
    ...(source.state === 'read' ? problemRows(source.file, true) : []),
  ];

  function section(
    title: string,
    all: readonly Source[],
    more: SourceRow[] = [],
    atFirst = true,
  ): SourceRow[] {
    const sources = all.filter(({ file }) => matches(file));
    const count = sources.length + more.length;
    const head: SourceRow = { kind: 'section', key: title, title, count, open: isOpen(title, atFirst) };
    if (count === 0 || !head.open) return count === 0 ? [] : [head];
    const groups = groupBy(sources, (source) =>
      problemsOf.has(source.file) ? source.file : crowdOf(source),
    );
    const rows = [...groups].flatMap(([name, group]): SourceRow[] => {
      if (group.length < CROWD) return group.flatMap((source) => fileRows(source, false));
      const key = `${title} ${name}`;
      const folder = sharedFolder(group.map(({ file }) => folderOf(file)));
      const open = isOpen(key, false);
      const files = open ? group.flatMap((source) => fileRows(source, true)) : [];
      return [{ kind: 'folder', key, folder, sources: group, open }, ...files];
    });
    return [head, ...more, ...rows];
  }

  const needsLook = ({ file, doubt }: Source): boolean => doubt !== null || problemsOf.has(file);
  const read = new Set(listed.read.map(({ file }) => file));
  // An entry whose file or folder is gone stands with that problem, since removing it is one way out.
  const entries = listed.entries.flatMap((each, index) => {
    const { entry, count } = each;
    const problem = count === 0 && !entry.dismissed ? problemsOf.get(shownPath(entry))?.[0] : undefined;
    return matches(entry.path)
      ? ({ kind: 'entry', key: `entry ${index} ${entry.path}`, ...each, problem } as const)
      : [];
  });
  const broken = entries.filter(({ problem }) => problem);
  const strays = [...problemsOf.keys()]
    .filter((file) => !read.has(file) && matches(file))
    .flatMap((file) =>
      problemRows(file, false).slice(broken.some(({ problem }) => problem?.file === file) ? 1 : 0),
    );
  const sound = entries.filter(({ problem }) => !problem);
  return [
    ...section('Needs a look', listed.read.filter(needsLook), [...strays, ...broken]),
    ...section('Suggested', listed.suggested),
    ...section(
      'Read',
      listed.read.filter((source) => !needsLook(source)),
    ),
    ...section(
      'Added by hand',
      [],
      sound.filter(({ entry }) => !entry.dismissed),
    ),
    ...section(
      'Dismissed',
      listed.dismissed,
      sound.filter(({ entry }) => entry.dismissed),
      false,
    ),
  ];
}
