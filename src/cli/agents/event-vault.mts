/** Finds the vault that a hook's event is about. */
import fs from 'node:fs';
import type { HookEvent } from '../../core/agents/definition/protocol.ts';
import { lessonFilesAbove } from '../../core/lessons/catalog/files-above.ts';
import { Refusal } from '../../core/refusal.ts';
import { checkedVaultFolder, findVault, openVault, type OpenVault } from '../disk/open-vault.mts';
import { resolveDiskPath } from '../disk/paths.mts';

/**
 * The vault that `--vault` names, or else the one around the event's paths. With no config folder or `.git` above
 * them, the working folder counts as a vault only if it holds lessons.
 */
export async function vaultFor(event: HookEvent, folder: string | undefined): Promise<OpenVault> {
  const openAt = (root: string): Promise<OpenVault> =>
    openVault(root, { now: () => new Date(), parseYaml }, null);
  if (folder !== undefined) return openAt(checkedVaultFolder(folder));
  const cwd = resolveDiskPath('', event.cwd);
  const { workdir = '.', writes = [] } = event.kind === 'action' ? event.call : {};
  const root = findVault(
    [workdir, '.', ...writes.map(({ path }) => path)].map((path) => resolveDiskPath(cwd, path)),
  );
  if (root !== null) return openAt(root);
  const open = fs.existsSync(cwd) ? await openAt(cwd) : null;
  if (open && (await lessonFilesAbove(open.vault, [])).length > 0) return open;
  throw new Refusal(`There is no vault at or above ${cwd}. Add --vault DIR to the hook's command.`);
}

/**
 * No hook reads YAML. The library would make the bundle that starts before every action more than half as
 * large again.
 */
function parseYaml(): never {
  throw new Error('Lessons hold no YAML, so a hook has no parser for it.');
}
