/** The files that are not yet where the settings want them. */
import { folderOf, foldPath, isNotePath, isWithin, joinPath, nameOf } from '../../files/paths.ts';
import { hasNameOf } from '../../settings/former-names.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Move } from '../../vault/follow-moves.ts';
import { walkVault } from '../../vault/walk.ts';
import { fileRule, isLessonPath } from './lesson-files.ts';

export const FOLDER_KEYS = ['logsFolder', 'fleetFolder'] as const;
export type FolderKey = (typeof FOLDER_KEYS)[number];

/** What we keep in each folder. Whatever else stands there is the user's, and stays. */
const OWN_FILES: Record<FolderKey, RegExp> = {
  logsFolder: /^(?:heartbeat|\d{4}|hermes-task-queue|memory\/.+|usage\/device-\w{10})\.md$/i,
  fleetFolder: /^(?:inbox|incidents|lessons|tasks|state|rules\/.+)\.md$/i,
};

/** The files with a former name. One whose new name is taken is left out, and is still read. */
export function pendingRenames(settings: Settings, paths: readonly string[]): Move[] {
  const moves = paths.flatMap((from) => {
    const key = fileRule(settings, from)?.formerly;
    return key && isLessonPath(settings, from) ? [{ from, to: joinPath(folderOf(from), settings[key]) }] : [];
  });
  return toFreePaths(moves, paths);
}

/** Our files in a folder that the setting named before, as long as the new folder has none of ours. */
export function leftBehind(
  settings: Settings,
  key: FolderKey,
  former: string,
  paths: readonly string[],
): Move[] {
  const namesIn = (folder: string): string[] =>
    paths.filter((path) => isWithin(path, folder)).map((path) => path.slice(folder.length + 1));
  const isOwn = (name: string): boolean => OWN_FILES[key].test(name);
  const names = namesIn(former);
  if (
    foldPath(former) === foldPath(settings[key]) ||
    !names.some(isOwn) ||
    namesIn(settings[key]).some(isOwn)
  )
    return [];
  // The drafts of incidents' lessons stand beside the incidents.
  const moves = names
    .filter((name) => isOwn(name) || (key === 'fleetFolder' && hasNameOf(settings, 'draftsFile', name)))
    .map((name) => ({ from: joinPath(former, name), to: joinPath(settings[key], name) }));
  return toFreePaths(moves, paths);
}

const LEDGER_MARK = /^(?:\ufeff?# Mistake Ledger\s*$|\*\*Verified fix:\*\*)/m;

/**
 * The name before this one may have left no trace, as in a fresh clone. So until a file has been read under the new
 * name, every note is looked at.
 */
async function unreadLedgerMessages(vault: VaultAccess): Promise<string[]> {
  const { files, settings } = vault;
  const { ledgerFile, formerNames } = settings;
  if (ledgerFile === DEFAULT_SETTINGS.ledgerFile || formerNames.ledgerFile?.includes(ledgerFile)) return [];
  const firstByName = new Map<string, string>();
  for (const path of (await walkVault(vault)).files) {
    if (!isNotePath(path) || isLessonPath(settings, path) || firstByName.has(nameOf(path))) continue;
    if (LEDGER_MARK.test((await files.read(path).catch(() => null)) ?? ''))
      firstByName.set(nameOf(path), path);
  }
  return [...firstByName].map(
    ([name, path]) =>
      `${path} looks like a ledger, but is not read, because the setting ledgerFile is ${ledgerFile}. Rename it, or add ${name} to formerNames.`,
  );
}

/** For the CLI, which knows no former folder but the default one. */
export async function leftBehindMessages(vault: VaultAccess): Promise<string[]> {
  const { files, settings } = vault;
  const messages = await unreadLedgerMessages(vault);
  for (const key of FOLDER_KEYS.filter((each) => settings[each] !== DEFAULT_SETTINGS[each])) {
    const [former, now] = [DEFAULT_SETTINGS[key], settings[key]];
    const listings = await Promise.all([former, now].map((folder) => files.list(folder).catch(() => null)));
    const [first] = leftBehind(
      settings,
      key,
      former,
      listings.flatMap((listing) => listing?.files ?? []),
    );
    if (first)
      messages.push(`${first.from} is not in use, because the setting ${key} is ${now}. Move it there.`);
  }
  return messages;
}

function toFreePaths(moves: readonly Move[], paths: readonly string[]): Move[] {
  const taken = new Set(paths.map(foldPath));
  return moves.filter(({ to }) => !taken.has(foldPath(to)) && taken.add(foldPath(to)));
}
