/** Finds the vaults that a hook's event is about. */
import { basename } from 'node:path';
import type { HookEvent } from '../../core/agents/definition/protocol.ts';
import { lessonFilesAbove } from '../../core/lessons/catalog/files-above.ts';
import { Refusal } from '../../core/refusal.ts';
import { fs } from '../disk/fs.mts';
import { checkedVaultFolder, findVault, openVault, type OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath } from '../disk/paths.mts';
import { placeInVault } from '../disk/worktrees.mts';
import { isInOtherVault, mainVault } from '../worktree/checkouts.mts';

export interface EventVaults {
  /** The folders of the vaults that answer the event. */
  answering: string[];
  /** Those of vaults that can only block it. */
  guarding: string[];
}

export function openForHook(root: string): Promise<OpenVault> {
  return openVault(root, { now: () => new Date(), parseYaml }, null);
}

/** The vault that `--vault` names, or else the one around the event's paths. */
export async function vaultsFor(event: HookEvent, folder: string | undefined): Promise<EventVaults> {
  const root = mainVault(folder === undefined ? await vaultAround(event) : checkedVaultFolder(folder));
  return { answering: [root], guarding: [] };
}

/** Those of the user's connected vaults that the event touches, or that its command names. */
export function connectedVaultsFor(event: HookEvent, connected: readonly string[]): EventVaults {
  const present = [...connected].sort((a, b) => b.length - a.length);
  // Of two vaults around one path, the inner has the longer name.
  const around = pathsOf(event).flatMap(
    (path) => present.find((root) => placeInVault(root, path) !== null && !isInOtherVault(root, path)) ?? [],
  );
  const answering = [...new Set(around)];
  const command = (event.kind === 'action' && event.call.command?.replace(/[\\"']/g, '')) || '';
  const named = present.filter(
    (root) =>
      !answering.includes(root) &&
      command.includes(basename(root).replace(/["']/g, '')) &&
      !isInOtherVault(root, resolveDiskPath('', event.cwd)),
  );
  return { answering, guarding: named };
}

function pathsOf(event: HookEvent): string[] {
  const cwd = resolveDiskPath('', event.cwd);
  const { workdir = '.', writes = [], reads = [] } = event.kind === 'action' ? event.call : {};
  const paths = [workdir, '.', ...writes.map(({ path }) => path), ...reads];
  return [...new Set(paths.map((path) => resolveDiskPath(cwd, path)))];
}

/** With no config folder or `.git` above the event's paths, the working folder counts only if it holds lessons. */
async function vaultAround(event: HookEvent): Promise<string> {
  const root = findVault(pathsOf(event));
  if (root !== null) return root;
  const cwd = resolveDiskPath('', event.cwd);
  if (fs.existsSync(cwd) && (await lessonFilesAbove((await openForHook(cwd)).vault, [])).length > 0)
    return cwd;
  throw new Refusal(`There is no vault at or above ${cwd}. Add --vault DIR to the hook's command.`);
}

/** No hook reads YAML, and the library would slow the start of every one. */
function parseYaml(): never {
  throw new Error('Lessons hold no YAML, so a hook has no parser for it.');
}
