/** Looks for files and sections that may hold lessons, and that are not read. It changes nothing. */
import { originalOfConflictCopy } from '../files/copy-names.ts';
import { foldPath, isHidden, isWithin, nameOf } from '../files/paths.ts';
import { readLessons } from '../lessons/catalog/both-sides.ts';
import { loadLessonFile, type Catalog } from '../lessons/catalog/catalog.ts';
import { isCopyNotInForce, isReadAt } from '../lessons/catalog/lesson-files.ts';
import { closedNames } from '../lessons/catalog/side-folders.ts';
import { Refusal } from '../refusal.ts';
import { isInIgnoredPaths } from '../settings/ignored-paths.ts';
import type { Settings } from '../settings/settings.ts';
import { isMarkdownPath, literalPath, sourcesOver } from '../settings/sources.ts';
import { redactLines } from '../text/secrets.ts';
import { isTutorialPath } from '../tutorials/tutorial.ts';
import type { VaultAccess } from '../vault/access.ts';
import { withoutLibraries } from '../vault/libraries.ts';
import { listOnly, walkFolders } from '../vault/walk.ts';
import { withChoices, withoutEntries, type Choices } from './choices.ts';
import { offersFor } from './likely.ts';
import { isSource, toSource, type Source } from './source.ts';

/** The hidden folders in which agents keep their instructions and memory. */
const AGENT_FOLDER =
  /^\.(?:agents?|ai|amazonq|augment|claude|clinerules|codex|continue|cursor|gemini|github|hermes|jules|junie|kilocode|kiro|learnings|memory|openclaw|opencode|openhands|planning|roo|serena|trae|windsurf)$/;
/** A skill is loaded by its agent, and a template's lessons are made up. */
const NEVER_SUGGESTED = /(?:^|[/ _.-])templates?(?:\/|\.mdc?$)|(?:^|\/)(?:skill|changelog)\.md$/i;
/** Each section that is tried costs a reading of the whole note. */
const MOST_TRIED = 8;

/** If it is stopped, it gives what it has found so far. */
export async function suggestSources(
  vault: VaultAccess,
  catalog: Catalog,
  onProgress?: (done: number, total: number) => void,
  signal?: { readonly aborted: boolean },
): Promise<Source[]> {
  const { settings } = vault;
  const isUnread = (path: string): boolean => {
    const file = catalog.files.get(path);
    return isMarkdownPath(path) && !isHidden(nameOf(path)) && !(file && isSource(settings, file));
  };
  const isEntered = (folder: string): boolean =>
    !signal?.aborted &&
    !isInIgnoredPaths(settings, folder) &&
    closedNames(folder).every((name) => AGENT_FOLDER.test(name));
  const { files } = await walkFolders(
    vault,
    listOnly(withoutLibraries(vault.files), isUnread, isEntered),
    [''],
    false,
  );
  // GEMINI.md is often a link to AGENTS.md, or a copy of it.
  const readTexts = new Set(
    [...catalog.files.values()].flatMap(({ text, lessons }) => (lessons.length > 0 ? text : [])),
  );

  const found: Source[] = [];
  for (const [done, path] of files.entries()) {
    await vault.yieldToUi();
    if (signal?.aborted) break;
    const source = await suggestionFor(vault, path, readTexts);
    if (source) found.push(source);
    onProgress?.(done + 1, files.length);
  }
  return found;
}

/** The choices, with the section and the reading that the file is suggested with where they give none. */
export async function asSuggested(vault: VaultAccess, path: string, choices: Choices): Promise<Choices> {
  if (choices.section !== undefined) return choices;
  const settings = withoutEntries(vault.settings, (each) => each.withFolder === true);
  const file = (await isReadAt(vault, path)) ? await loadLessonFile(vault, path) : null;
  const offer = file && isSource(settings, file) ? null : await suggestionFor({ ...vault, settings }, path);
  return {
    ...choices,
    section: offer?.section ?? undefined,
    as: choices.as === undefined ? (offer?.as ?? undefined) : choices.as,
  };
}

/** How a file that is not read would be offered. Null if it would not be, as for one that cannot be read. */
export async function suggestionFor(
  { files, settings }: VaultAccess,
  path: string,
  readTexts?: ReadonlySet<string>,
): Promise<Source | null> {
  if (!maySuggest(settings, path)) return null;
  try {
    const text = await files.read(path);
    return text === null || readTexts?.has(text) ? null : bestOffer(settings, path, text);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function maySuggest(settings: Settings, path: string): boolean {
  const folded = foldPath(path);
  return (
    sourcesOver(settings, path).length === 0 &&
    ![settings.logsFolder, settings.fleetFolder].some((folder) => isWithin(folded, foldPath(folder))) &&
    !isInIgnoredPaths(settings, path) &&
    !NEVER_SUGGESTED.test(path) &&
    !isTutorialPath(path) &&
    !isCopyNotInForce(settings, path) &&
    originalOfConflictCopy(path) === null
  );
}

function bestOffer(stored: Settings, path: string, text: string): Source | null {
  for (const { choices, isLikely } of offersFor(path, text)) {
    const [best] = choices
      .slice(0, MOST_TRIED)
      // The section is shown and stored, so its heading must hold no secret.
      .filter(({ section }) => !section || redactLines(section) === section)
      .map((each) => {
        const settings = withChoices({ ...stored, sources: [] }, literalPath(path), each);
        return { settings, file: { path, text, ...readLessons(settings, path, text) } };
      })
      .filter(({ file: { lessons } }) => lessons.length > 0 && isLikely(lessons))
      .sort((a, b) => b.file.lessons.length - a.file.lessons.length);
    if (best) return toSource(best.settings, best.file, 'suggested');
  }
  return null;
}
