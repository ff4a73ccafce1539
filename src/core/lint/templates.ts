/** Which notes are templates, according to the settings of the plugins that fill them in. */
import { foldPath, isWithin, joinPath, resolveDots, withoutMd } from '../files/paths.ts';
import { objectsIn, parseObject, type JsonObject } from '../json.ts';
import type { VaultAccess } from '../vault/access.ts';

/** Paths are folded, and a note's has no `.md`. */
export interface Templates {
  folders: string[];
  notes: string[];
  /** Unless Templater is given a folder, it takes any note as a template. */
  templaterHasFolder: boolean;
}

/** The core plugins that each name one template: Daily notes, Unique note creator and Note composer. */
const WITH_ONE_TEMPLATE = ['daily-notes.json', 'zk-prefixer.json', 'note-composer.json'];
const IN_FOLDER_NAMED_TEMPLATES = /(?:^|[^a-z])templates?\//;

export async function loadTemplates({ files, configFolder }: VaultAccess): Promise<Templates> {
  // These files belong to other plugins. One that cannot be read names no template.
  const read = async (name: string): Promise<JsonObject> => {
    if (configFolder === undefined) return {};
    const text = await files.read(joinPath(configFolder, name)).catch(() => null);
    return parseObject(text?.trim() ?? '') ?? {};
  };
  const [core, templater, ...others] = await Promise.all([
    read('templates.json'),
    read('plugins/templater-obsidian/data.json'),
    ...WITH_ONE_TEMPLATE.map(read),
  ]);
  const named = [...others, ...objectsIn(templater.folder_templates), ...objectsIn(templater.file_templates)];
  return {
    folders: pathsIn([core.folder, templater.templates_folder]),
    notes: pathsIn([...named.map(({ template }) => template), templater.startup_templates].flat()),
    templaterHasFolder: pathsIn([templater.templates_folder]).length > 0,
  };
}

function pathsIn(values: readonly unknown[]): string[] {
  return values
    .map((value) => (typeof value === 'string' && resolveDots('', value.trim())) || '')
    .filter((path) => path !== '')
    .map((path) => withoutMd(foldPath(path)));
}

/** A clone of a vault often lacks Obsidian's settings, so where they name no folder, a folder's name decides. */
export function isTemplate({ folders, notes }: Templates, foldedPath: string): boolean {
  if (notes.some((note) => `/${foldedPath}`.endsWith(`/${note}.md`))) return true;
  if (folders.length === 0) return IN_FOLDER_NAMED_TEMPLATES.test(foldedPath);
  return folders.some((folder) => isWithin(foldedPath, folder));
}
