/** Installs and removes the merge driver. */
import { relative } from 'node:path';
import { CLI_COPY, VERBS_FILE } from '../../core/agents/definition/cli-copy.ts';
import { joinPath, nameOf } from '../../core/files/paths.ts';
import { findLessonFiles } from '../../core/lessons/catalog/lesson-files.ts';
import { Refusal, type Problem } from '../../core/refusal.ts';
import { kindOf } from '../../core/sync/file-kinds.ts';
import { shortHash } from '../../core/text/hash.ts';
import type { Files, VaultAccess } from '../../core/vault/access.ts';
import { applyEdits, previewEdits } from '../../core/vault/edits.ts';
import type { ConnectionChanges } from '../agents/connect.mts';
import { outdatedBundles } from '../agents/copy-files.mts';
import { withSlashes } from '../agents/shell-quote.mts';
import { PROGRAM } from '../arguments/help.mts';
import { git } from '../disk/git.mts';
import { nodeFiles } from '../disk/node-files.mts';
import { attributeLines, ourPatterns, withLines } from './attributes.mts';
import { commonFolder, DRIVER_NAME, findRepository, type Repository } from './repository.mts';

type Changes = ConnectionChanges['changes'];

/** It is committed, and tells each clone that the vault has a driver. */
export const SHARED_ATTRIBUTES = '.gitattributes';
/** In `.git`, so that it also holds while a rebase has checked out a commit from before `.gitattributes`. */
const CLONE_ATTRIBUTES = 'info/attributes';

interface Clone extends Repository {
  /** A repository may hold several vaults, so the name tells which. The program's copy is in a folder of that name. */
  driver: string;
  /** The files of `.git`. */
  files: Files;
  /** A path in `.git`, as seen from the vault. */
  shown: (path: string) => string;
  /** The driver's command as git has it now. */
  configured: string | null;
}

function cloneAt(root: string): Clone | null {
  const repository = findRepository(root);
  if (!repository) return null;
  const { top, prefix } = repository;
  const driver = prefix === '' ? DRIVER_NAME : `${DRIVER_NAME}-${shortHash(prefix)}`;
  const folder = commonFolder(repository);
  return {
    ...repository,
    driver,
    files: nodeFiles(folder),
    shown: (path) => joinPath(withSlashes(relative(root, folder)), path),
    configured: git(top, 'config', '--local', `merge.${driver}.driver`)?.trimEnd() ?? null,
  };
}

function requireClone(root: string): Clone {
  const clone = cloneAt(root);
  if (clone) return clone;
  throw new Refusal(
    `${root} is not in a git repository, or git is not installed. Run "git init" there first.`,
  );
}

/**
 * The program runs from `.git`, where no checkout can take it away. If it fails or Node is missing, git's own merge
 * runs: git would otherwise leave our side alone in the file, with no markers to show that the other is missing.
 */
function driverCommand({ driver, prefix }: Clone): string {
  const program = `"$(git rev-parse --git-common-dir)/${driver}/${nameOf(CLI_COPY)}"`;
  const vault = `'./${prefix.replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;
  return `node ${program} merge-driver --vault ${vault} -- %O %A %B %P || git merge-file -L ours -L base -L theirs %A %O %B`;
}

function configure({ top }: Clone, ...args: string[]): void {
  if (git(top, 'config', '--local', ...args) === null)
    throw new Refusal(
      `Git could not change the settings of ${top}. Check that you may write to its .git folder.`,
    );
}

export async function connectGit(vault: VaultAccess, root: string, dryRun: boolean): Promise<Changes> {
  const clone = requireClone(root);
  const { driver, files, configured, shown } = clone;
  const lessonFiles = (await findLessonFiles(vault)).paths.filter((path) => kindOf(vault.settings, path));
  const patterns = ourPatterns(vault.settings, lessonFiles);
  const change = (text: string | null): string =>
    withLines(text, driver, attributeLines(driver, '', patterns));
  const edits = [{ path: SHARED_ATTRIBUTES, change }];
  const shared = await previewEdits(vault, edits);

  const before = await files.read(CLONE_ATTRIBUTES);
  const after = withLines(before, driver, attributeLines(driver, clone.prefix, patterns));
  const own = [...(await outdatedBundles(files, driver)), { file: CLONE_ATTRIBUTES, before, after }].filter(
    (each) => each.after !== each.before,
  );
  const command = driverCommand(clone);
  const setting =
    command === configured ? [] : [{ file: 'config', before: configured ?? '', after: command }];
  if (!dryRun) {
    for (const { file, after: text } of own) await files.update(file, () => text);
    if (setting.length > 0) configure(clone, `merge.${driver}.driver`, command);
    if (shared.length > 0) await applyEdits(vault, edits);
  }
  return [...[...own, ...setting].map((each) => ({ ...each, file: shown(each.file) })), ...shared];
}

export async function disconnectGit(vault: VaultAccess, root: string, dryRun: boolean): Promise<Changes> {
  const clone = requireClone(root);
  const { driver, files, configured, shown } = clone;
  const withoutOurs = async (place: Files, file: string): Promise<Changes> => {
    const before = await place.read(file);
    const after = withLines(before, driver, []);
    return before === null || after === before ? [] : [{ file, before, after: after || null }];
  };
  const shared = await withoutOurs(vault.files, SHARED_ATTRIBUTES);
  const own = await withoutOurs(files, CLONE_ATTRIBUTES);
  for (const file of [nameOf(CLI_COPY), VERBS_FILE].map((name) => joinPath(driver, name))) {
    const before = await files.read(file);
    if (before !== null) own.push({ file, before, after: null });
  }
  const setting = configured === null ? [] : [{ file: 'config', before: configured, after: '' }];
  if (!dryRun) {
    for (const { file, after } of shared) {
      if (after === null) await vault.files.remove(file);
      else await applyEdits(vault, [{ path: file, change: (text) => withLines(text, driver, []) }]);
    }
    if (setting.length > 0) configure(clone, '--remove-section', `merge.${driver}`);
    for (const { file, after } of own)
      await (after === null ? files.remove(file) : files.update(file, () => after));
    await files.removeIfEmpty?.(driver);
  }
  return [...shared, ...[...setting, ...own].map((each) => ({ ...each, file: shown(each.file) }))];
}

/** What keeps the driver from running here. Null for a vault that does not use one. */
export async function driverProblems(vault: VaultAccess, root: string): Promise<Problem[] | null> {
  const shared = await vault.files.read(SHARED_ATTRIBUTES).catch(() => null);
  const clone = cloneAt(root);
  if (!clone || (clone.configured === null && !shared?.includes(` merge=${DRIVER_NAME}`))) return null;
  const fault = clone.configured === null ? 'is not installed in this clone' : 'is out of date';
  const message = `The merge driver ${fault}. Run "${PROGRAM} connect git".`;
  return (await connectGit(vault, root, true)).length === 0
    ? []
    : [{ file: SHARED_ATTRIBUTES, line: null, message }];
}
