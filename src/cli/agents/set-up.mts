/** Carries out an agent's `setUp`: plans the edits that add or remove our hooks, and reads the hooks back. */
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import JSON5 from 'json5';
import { version } from '../../../package.json';
import type { Agent, FoundHooks, Machine } from '../../core/agents/definition/agent.ts';
import { decode } from '../../core/files/decode.ts';
import type { Problem } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import type { Edit } from '../../core/vault/edits.ts';
import { HOOK_SECONDS, isOurCommand, vaultHookCommand } from './hook-command.mts';
import { explainFileErrors, ifPossible, unlessMissing } from '../disk/file-errors.mts';
import { realPath, resolveDiskPath } from '../disk/paths.mts';
import openClawPlugin from './openclaw-plugin.mjs?raw';
import {
  ourHandlers,
  parseAgentSettings,
  withHooks,
  withoutHooks,
  type EmptyContainers,
} from './settings-hooks.mts';

export interface VaultOnDisk {
  vault: VaultAccess;
  /** The vault's folder, with `/`. */
  root: string;
}

/** The lines that the user has to add to an agent's settings outside the vault. */
export interface UserLines {
  file: string;
  lines: string;
}

export function machineFor({ vault, root }: VaultOnDisk, agent: Agent): Machine {
  return {
    root,
    home: homedir(),
    env: process.env,
    join,
    diskPath: (folder, path) => realPath(resolveDiskPath(folder, path)),
    readText: (file) => ifPossible(() => decode(file, fs.readFileSync(file))) ?? '',
    parseYaml: vault.parseYaml,
    parseJson5: (source) => JSON5.parse<unknown>(source),
    version,
    hook: {
      ...vaultHookCommand(agent, root, agent.setUp.projectVariable),
      timeoutSeconds: HOOK_SECONDS,
      isOurs: (command) => isOurCommand(agent, command),
    },
    openClawPlugin,
  };
}

function pluginFiles(onDisk: VaultOnDisk, agent: Agent): [path: string, text: string][] {
  return Object.entries(agent.setUp.pluginFiles?.(machineFor(onDisk, agent)) ?? {});
}

export function userLines(onDisk: VaultOnDisk, agent: Agent): UserLines | null {
  const [{ userSettings }, machine] = [agent.setUp, machineFor(onDisk, agent)];
  return userSettings ? { file: userSettings.file(machine), lines: userSettings.lines(machine) } : null;
}

export async function planAddingHooks(
  onDisk: VaultOnDisk,
  agent: Agent,
): Promise<{ edits: Edit[]; empties: EmptyContainers }> {
  const edits = pluginFiles(onDisk, agent).map(([path, text]): Edit => ({ path, change: () => text }));
  const path = agent.setUp.settingsFiles?.[0];
  if (path === undefined) return { edits, empties: {} };
  const command = machineFor(onDisk, agent).hook.shellLine;
  edits.push({ path, change: (text) => withHooks(agent, path, text, command).text });
  return { edits, empties: withHooks(agent, path, await onDisk.vault.files.read(path), command).empties };
}

/** `removals` are the files that hold nothing of the user's. */
export async function planRemovingHooks(
  onDisk: VaultOnDisk,
  agent: Agent,
  empties: EmptyContainers,
): Promise<{ edits: Edit[]; removals: string[] }> {
  const edits: Edit[] = [];
  const removals = pluginFiles(onDisk, agent).map(([path]) => path);
  for (const [at, path] of (agent.setUp.settingsFiles ?? []).entries()) {
    const change = (text: string | null): string | null =>
      text && withoutHooks(agent, path, text, at === 0 ? empties : {});
    if (change(await onDisk.vault.files.read(path)) === null) removals.push(path);
    else edits.push({ path, change });
  }
  return { edits, removals };
}

/** Our hooks as the agent would find them. `file` is where a missing one belongs. Refuses settings that are invalid. */
export async function readHooks(onDisk: VaultOnDisk, agent: Agent): Promise<FoundHooks & { file: string }> {
  const { settingsFiles = [], userSettings } = agent.setUp;
  const hooks: FoundHooks['hooks'] = [];
  const problems: Problem[] = [];
  const report = (file: string, message: string): number => problems.push({ file, line: null, message });

  for (const path of settingsFiles) {
    const settings = parseAgentSettings(agent, path, (await onDisk.vault.files.read(path)) ?? '');
    hooks.push(...ourHandlers(agent, settings));
    if (settings.disableAllHooks === true)
      report(path, '"disableAllHooks" is on, so no hook runs. Remove it.');
  }
  for (const [path, text] of pluginFiles(onDisk, agent)) {
    const found = (await onDisk.vault.files.read(path))?.replaceAll('\r\n', '\n');
    const fault = found === undefined ? 'is missing' : 'was changed, or made for another folder or version';
    if (found !== text)
      report(path, `This part of the plugin ${fault}. Run "mistake-ledger connect ${agent.id}".`);
  }
  if (!userSettings) return { file: settingsFiles[0] ?? '', hooks, problems };

  const machine = machineFor(onDisk, agent);
  const file = userSettings.file(machine);
  const text = await explainFileErrors(
    'read',
    file,
    () => unlessMissing(() => decode(file, fs.readFileSync(file))) ?? '',
  );
  const found = userSettings.read(machine, file, text);
  return { file, hooks: [...hooks, ...found.hooks], problems: [...problems, ...found.problems] };
}
