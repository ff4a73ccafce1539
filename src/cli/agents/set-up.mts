/** Describes this machine to an agent's `setUp`, and asks it for its files and lines. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import JSON5 from 'json5';
import { parse as parseToml } from 'smol-toml';
import { version } from '../../../package.json';
import type { Agent, Machine } from '../../core/agents/definition/agent.ts';
import { decode } from '../../core/files/decode.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { git } from '../disk/git.mts';
import { realPath, resolveDiskPath } from '../disk/paths.mts';
import { inMainCheckout } from '../disk/worktrees.mts';
import { HOOK_SECONDS, isOurCommand, vaultHookCommand } from './hook-command.mts';
import hermesPlugin from './hermes-plugin.py?raw';
import openClawPlugin from './openclaw-plugin.mjs?raw';
import { withoutYamlItems, withYamlItem } from './yaml-edit.mts';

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
    withYamlItem,
    withoutYamlItems,
    parseJson5: (source) => JSON5.parse<unknown>(source),
    parseToml: (source) => parseToml(source, { integersAsBigInt: 'asNeeded' }),
    sha256: (text) => createHash('sha256').update(text).digest('hex'),
    mainCheckout: inMainCheckout,
    repositoryTop() {
      const top = git(root, 'rev-parse', '--show-toplevel')?.replace(/\r?\n$/, '');
      return top ? (inMainCheckout(top) ?? top) : null;
    },
    version,
    hook: {
      ...vaultHookCommand(agent, root, agent.setUp.projectVariable),
      timeoutSeconds: HOOK_SECONDS,
      isOurs: (command) => isOurCommand(agent, command),
    },
    openClawPlugin,
    hermesPlugin,
  };
}

/** Whether the vault's settings are the user's own too, as when the vault is the home folder. */
export function hasUsersSettings(onDisk: VaultOnDisk, agent: Agent): boolean {
  const { user, settingsFiles } = agent.setUp;
  const file = user?.hooksFile?.(machineFor(onDisk, agent));
  return !!file && !!settingsFiles && realPath(file) === realPath(join(onDisk.root, settingsFiles[0]));
}

export function pluginFiles(onDisk: VaultOnDisk, agent: Agent): [path: string, text: string][] {
  return Object.entries(agent.setUp.pluginFiles?.(machineFor(onDisk, agent)) ?? {});
}

export function userLines(onDisk: VaultOnDisk, agent: Agent): UserLines | null {
  const [{ userSettings }, machine] = [agent.setUp, machineFor(onDisk, agent)];
  return userSettings ? { file: userSettings.file(machine), lines: userSettings.lines(machine) } : null;
}
