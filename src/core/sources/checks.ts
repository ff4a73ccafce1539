/** Checks the section and the workflow that a person typed for a source. */
import { isHidden, vaultPath } from '../files/paths.ts';
import { nearFolderQuestion, nearFolders } from '../lessons/catalog/near-workflow.ts';
import { Refusal } from '../refusal.ts';
import { isInIgnoredPaths } from '../settings/ignored-paths.ts';
import type { Settings } from '../settings/settings.ts';
import { sourcesOver } from '../settings/sources.ts';
import { redactLines } from '../text/secrets.ts';
import { wordsOf } from '../text/words.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingSpelling, isFolder, walkVault } from '../vault/walk.ts';
import type { Choices } from './choices.ts';
import { headingsOf } from './headings.ts';
import type { Target } from './target.ts';

const MOST_HEADINGS = 30;

/** The choices, with the section and the workflow spelled as they are in the vault. */
export async function checkChoices(
  vault: VaultAccess,
  target: Target,
  { section, as, workflow, checked }: Choices,
): Promise<Choices> {
  return {
    as,
    checked,
    section: typeof section === 'string' ? await knownSection(vault, target, section) : section,
    workflow: typeof workflow === 'string' ? await knownFolder(vault, workflow) : workflow,
  };
}

async function knownSection(
  vault: VaultAccess,
  { path, files }: Target,
  typed: string,
): Promise<string | null> {
  if (typed.trim() === '') return null;
  const titles = new Set<string>();
  for (const file of files) {
    await vault.yieldToUi();
    const text = await vault.files.read(file).catch(() => null);
    for (const { title } of headingsOf(redactLines(text ?? ''))) titles.add(title);
  }
  const wanted = typed.trim().replace(/^#+\s+/, '');
  const words = (title: string): string => wordsOf(title).join(' ') || title;
  const found = titles.has(wanted) ? wanted : [...titles].find((title) => words(title) === words(wanted));
  if (found) return found;
  const listed = [...titles].slice(0, MOST_HEADINGS).map((title) => `"${title}"`);
  const more = titles.size > MOST_HEADINGS ? `, and ${titles.size - MOST_HEADINGS} more` : '';
  const known = titles.size > 0 ? `Its headings are ${listed.join(', ')}${more}.` : 'It has no headings.';
  throw new Refusal(`${path} has no heading "${wanted}". ${known}`, 'section');
}

async function knownFolder(vault: VaultAccess, typed: string): Promise<string> {
  const folder = await existingSpelling(vault.files, vaultPath(typed, 'workflow'));
  if (isInIgnoredPaths(vault.settings, folder))
    throw new Refusal(`${folder} is in the ignored paths.`, 'workflow');
  if (isHidden(folder)) throw new Refusal(`${folder} is hidden, so it is no workflow.`, 'workflow');
  if (await isFolder(vault.files, folder)) return folder;
  const near = nearFolders(folder, (await walkVault(vault)).folders, []);
  throw new Refusal(
    near.length > 0 ? nearFolderQuestion(folder, near) : `There is no folder ${folder} in the vault.`,
    'workflow',
  );
}

/** A file cannot go back to the default for a choice that a folder or glob makes for it. */
export function refuseInherited(settings: Settings, path: string, choices: Choices): void {
  for (const key of ['section', 'as', 'workflow'] as const) {
    const wider = sourcesOver(settings, path).find((source) => source[key] !== undefined);
    if (choices[key] === null && wider)
      throw new Refusal(
        `${path} takes "${key}" from the source ${wider.path}. Change it there, or choose another value for this file.`,
        key,
      );
  }
}
