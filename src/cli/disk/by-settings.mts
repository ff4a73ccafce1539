/** What the settings add to reading a file, for every verb and hook. */
import { nameOf } from '../../core/files/paths.ts';
import { Refusal } from '../../core/refusal.ts';
import { foldName } from '../../core/settings/former-names.ts';
import { isInIgnoredPaths } from '../../core/settings/ignored-paths.ts';
import { SEEN_FOLDER, seenNamePath } from '../../core/settings/seen-names.ts';
import { DEFAULT_SETTINGS, NAME_KEYS, type Settings } from '../../core/settings/settings.ts';
import type { Files } from '../../core/vault/access.ts';

/** The same files, except that a link cannot show what stands in an ignored path. */
export function withoutIgnoredLinks(files: Files, settings: Settings): Files {
  if (settings.ignoredPaths.length === 0) return files;
  const read: Files['read'] = async (path) => {
    const target = (await files.identify?.(path))?.realPath;
    if (target && isInIgnoredPaths(settings, target) && !isInIgnoredPaths(settings, path))
      throw new Refusal(`${path} is a link into an ignored path. Ignore the link too, or remove it.`);
    return files.read(path);
  };
  return { ...files, read };
}

/** The same files. A name from the settings is noted when a file is read under it, so that a later name hides none. */
export function notingNames(files: Files, settings: Settings): Files {
  const unnoted = new Map(
    NAME_KEYS.filter(
      (key) => settings[key] !== DEFAULT_SETTINGS[key] && !settings.formerNames[key]?.includes(settings[key]),
    ).map((key) => [foldName(settings[key]), seenNamePath(key, settings[key])]),
  );
  if (unnoted.size === 0) return files;
  const note = async (record: string): Promise<void> => {
    await files.write(`${SEEN_FOLDER}/.gitignore`, '*\n');
    await files.write(record, '');
  };
  const read: Files['read'] = async (path) => {
    const text = await files.read(path);
    const name = foldName(nameOf(path));
    const record = unnoted.get(name);
    // A vault that cannot be written is still read.
    if (text !== null && record && unnoted.delete(name)) await note(record).catch(() => undefined);
    return text;
  };
  return { ...files, read };
}
