/** Reads our hooks back from an agent's settings, and compares the copies of the CLI that they run with this one. */
import { isAbsolute } from 'node:path';
import type { Agent, ConfiguredHook, FoundHooks } from '../../../core/agents/definition/agent.ts';
import { COPY_FOLDER, LAUNCHER_FILE } from '../../../core/agents/definition/cli-copy.ts';
import type { Problem } from '../../../core/refusal.ts';
import type { Files } from '../../../core/vault/access.ts';
import { readOutside } from '../../disk/outside-files.mts';
import { placeInVault } from '../../disk/worktrees.mts';
import { outdatedBundles, outdatedHookCopy } from '../copy-files.mts';
import { machineFor, pluginFiles, type VaultOnDisk } from '../set-up.mts';
import { ourHandlers, parseAgentSettings } from '../settings-hooks.mts';
import { connectionsOf, isInPlace, readUserConnections, userCopyFolder } from '../user-record.mts';

/** The hooks that one `connect` sets up. Each set has to be whole. */
export interface HookSet extends FoundHooks {
  /** Where a missing hook belongs. */
  file: string;
  /** What to do about a fault, as a sentence. */
  remedy: string;
}

/** The vault's set, and one for each of the user's settings that `--user` has changed. Refuses invalid settings. */
export async function readHookSets(onDisk: VaultOnDisk, agent: Agent): Promise<HookSet[]> {
  const sets = [await readVaultSet(onDisk, agent)];
  if (!agent.setUp.user?.hooksFile) return sets;
  const remedy = `Run "mistake-ledger connect ${agent.id} --user".`;
  const connections = connectionsOf(readUserConnections(), agent.id, onDisk.root);
  for (const connection of connections) {
    const { file, vault } = connection;
    if (!isInPlace(connection)) {
      if (connections.some((each) => each.file === file && isInPlace(each))) continue;
      const message = `These hooks do not act here: they are for the vault that was at ${vault}, and has been moved or replaced. ${remedy}`;
      sets[0]?.problems.push({ file, line: null, message });
      continue;
    }
    const hooks = hooksIn(agent, file, await readOutside(file));
    sets.push({
      file,
      remedy,
      hooks,
      problems: await staleCopy({ read: readOutside }, userCopyFolder(), hooks, remedy),
    });
  }
  return sets;
}

async function readVaultSet(onDisk: VaultOnDisk, agent: Agent): Promise<HookSet> {
  const { settingsFiles = [], userSettings } = agent.setUp;
  const { files } = onDisk.vault;
  const connect = `Run "mistake-ledger connect ${agent.id}"`;
  const set: HookSet = { file: settingsFiles[0] ?? '', remedy: `${connect}.`, hooks: [], problems: [] };

  for (const file of settingsFiles) set.hooks.push(...hooksIn(agent, file, await files.read(file)));
  const other = set.hooks.map(({ command }) => otherVault(onDisk.root, String(command))).find(Boolean);
  if (other) {
    const message = `The hooks are for the vault at ${other}, and not for this one. ${connect}.`;
    set.problems.push({ file: set.file, line: null, message });
  }
  for (const [file, text] of pluginFiles(onDisk, agent)) {
    const found = (await files.read(file))?.replaceAll('\r\n', '\n');
    const fault = found === undefined ? 'is missing' : 'was changed, or made for another folder or version';
    if (found !== text)
      set.problems.push({ file, line: null, message: `This part of the plugin ${fault}. ${connect}.` });
  }
  if (userSettings) {
    const machine = machineFor(onDisk, agent);
    set.file = userSettings.file(machine);
    set.remedy = `${connect}, and add the lines that it prints.`;
    const found = userSettings.read(machine, set.file, (await readOutside(set.file)) ?? '');
    set.hooks.push(...found.hooks);
    set.problems.push(...found.problems);
  }
  set.problems.push(...(await staleCopy(files, COPY_FOLDER, set.hooks, `${connect}.`)));
  return set;
}

/** The folder that a command names in place of this vault, as in settings that were copied or cloned. */
function otherVault(root: string, command: string): string | null {
  const named = / --vault (["'])(.+)\1$/.exec(command)?.[2]?.replaceAll("'\\''", "'");
  return named && isAbsolute(named) && placeInVault(named, root) !== '' ? named : null;
}

function hooksIn(agent: Agent, file: string, text: string | null): ConfiguredHook[] {
  return ourHandlers(agent, parseAgentSettings(agent, file, text ?? '')).map(
    ({ event, matcher, command, place }) => ({
      event,
      matcher,
      command,
      source: { file, ...place },
    }),
  );
}

async function staleCopy(
  files: Pick<Files, 'read'>,
  folder: string,
  hooks: readonly ConfiguredHook[],
  remedy: string,
): Promise<Problem[]> {
  const commands = hooks.map(({ command }) => String(command)).join();
  // A hook that the user wrote may run an installed CLI instead.
  if (!commands.includes('mistake-ledger/bin/')) return [];
  const launcher = (await outdatedHookCopy(files, folder)).filter(
    ({ file }) => file.endsWith(LAUNCHER_FILE) && commands.includes(LAUNCHER_FILE),
  );
  const [first] = [...(await outdatedBundles(files, folder)), ...launcher];
  if (!first) return [];
  const fault = first.before === null ? 'is missing' : 'is stale: it is another build than this one';
  return [{ file: first.file, line: null, message: `This copy of the CLI ${fault}. ${remedy}` }];
}
