/** How the setting `sources` follows a rename. */
import { foldPath, isWithin, vaultPath } from '../files/paths.ts';
import { ignoredAfterRename } from './ignored-paths.ts';
import { baseOf, isSameSource, literalPath, namesOneFile, type SourceSetting } from './sources.ts';

/**
 * The sources that read after a rename what these read before it, and for the same workflow. Moving a file out of a
 * source's folder ends that. `hasTwin` says that another path differs from the old one only in letter case.
 */
export function sourcesAfterRename(
  sources: readonly SourceSetting[],
  from: string,
  to: string,
  hasTwin: boolean,
): SourceSetting[] {
  const moved = (path: string, isExact: boolean): string | null =>
    isWithin(path.normalize('NFC'), from.normalize('NFC')) ||
    (!isExact && isWithin(foldPath(path), foldPath(from)))
      ? [to, ...path.split('/').slice(from.split('/').length)].join('/')
      : null;
  const pathsOf = (source: SourceSetting): string[] => {
    const path = moved(baseOf(source), true);
    if (namesOneFile(source)) return [path === null ? source.path : literalPath(path)];
    // A real star is a NUL here, so that it is no wildcard.
    const [old = '', now = ''] = [from, to].map((each) => each.replaceAll('*', '\0'));
    return ignoredAfterRename([source.path.replaceAll('[*]', '\0')], old, now, hasTwin && path === null).map(
      (each) => each.replaceAll('\0', '[*]'),
    );
  };
  const after = sources.flatMap((source) => {
    const workflow = source.workflow ? moved(vaultPath(source.workflow), hasTwin) : null;
    return pathsOf(source).map((path, at) => ({
      source: { ...source, path, ...(workflow === null ? {} : { workflow }) },
      // What moved to a path replaces a setting that was left there. What a glob adds gives way to both.
      rank: at > 0 ? 0 : path === source.path ? 1 : 2,
    }));
  });
  const changed = after.filter(({ rank }) => rank !== 1);
  return after
    .filter(
      (one) =>
        !(one.rank === 1 ? changed : after).some(
          (other) => other.rank > one.rank && isSameSource(one.source, other.source),
        ),
    )
    .map(({ source }) => source);
}
