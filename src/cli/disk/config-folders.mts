/** Obsidian's config folder is `.obsidian` unless the user has renamed it, and each device may have its own. */
import { join } from 'node:path';
import { usableSettings, type UsableSettings } from '../../core/lessons/catalog/usable-settings.ts';
import { messageOf, Refusal } from '../../core/refusal.ts';
import { joinNameLists, NAMES_FILE, readNameLists } from '../../core/settings/former-names.ts';
import { readSeenNames, SEEN_FOLDER } from '../../core/settings/seen-names.ts';
import { readSettingsFile, type SettingsFile } from '../../core/settings/settings-file.ts';
import type { JobsCheck } from '../../core/settings/settings.ts';
import type { Files } from '../../core/vault/access.ts';
import { explainFileErrors, ifPossible, unlessMissing } from './file-errors.mts';
import { fs } from './fs.mts';
import { readSettled } from './read-file.mts';

const USUAL_FOLDER = '.obsidian';
const PLUGIN_FOLDER = 'plugins/mistake-ledger';

/** The names of the config folders in a folder, the usual one first. Obsidian requires a leading dot. */
export function configFolders(diskPath: string): string[] {
  const has = (...parts: string[]): boolean => fs.existsSync(join(diskPath, ...parts));
  const isRenamed = (name: string): boolean =>
    has(name, PLUGIN_FOLDER, 'data.json') ||
    has(name, PLUGIN_FOLDER, 'manifest.json') ||
    (name.startsWith(USUAL_FOLDER) && has(name, 'app.json'));
  const others = (ifPossible(() => fs.readdirSync(diskPath)) ?? [])
    .filter((name) => name.startsWith('.') && name !== USUAL_FOLDER && isRenamed(name))
    .sort();
  return has(USUAL_FOLDER) ? [USUAL_FOLDER, ...others] : others;
}

/** The `data.json` of each config folder that has the plugin. Failing that, one in the leading folder. */
export function settingsFilesToWrite(root: string): string[] {
  const folders = configFolders(root);
  const hasPlugin = (folder: string): boolean =>
    ['data.json', 'manifest.json'].some((name) => fs.existsSync(join(root, folder, PLUGIN_FOLDER, name)));
  const chosen = folders.some(hasPlugin) ? folders.filter(hasPlugin) : [folders[0] ?? USUAL_FOLDER];
  return chosen.map((folder) => `${folder}/${PLUGIN_FOLDER}/data.json`);
}

export async function readSettings(
  root: string,
  folders: readonly string[],
  files: Files,
  checkJobs: JobsCheck,
): Promise<UsableSettings> {
  const found = await Promise.all(
    folders.map((folder) => readOne(root, `${folder}/${PLUGIN_FOLDER}/data.json`)),
  );
  const remembered = joinNameLists([
    readNameLists(await files.read(NAMES_FILE).catch(() => null)),
    readSeenNames((await files.list(SEEN_FOLDER).catch(() => null))?.files ?? []),
  ]);
  return usableSettings(
    found.filter((file) => file !== null),
    remembered,
    checkJobs,
  );
}

/** Null only if nothing is there. A link that leads nowhere stands for settings that we cannot see. */
function readOne(root: string, path: string): Promise<SettingsFile | null> {
  const diskPath = join(root, path);
  return explainFileErrors('read', path, () => {
    if (unlessMissing(() => fs.lstatSync(diskPath)) === null) return null;
    const bytes = unlessMissing(() => fs.statSync(diskPath))?.isFile() ? readSettled(diskPath) : null;
    if (bytes === null) throw new Refusal(`${path} is not a file, or a link to one. Repair or delete it.`);
    return readSettingsFile(path, bytes);
  }).catch((error: unknown) => ({ path, stored: {}, damage: messageOf(error) }));
}
