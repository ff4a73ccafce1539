/** The user's own folder, outside every vault: a copy of the CLI, and the record of what `connect --user` has done. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { COPY_FOLDER, VAULT_ID_FILE } from '../../core/agents/definition/cli-copy.ts';
import { isObject, objectsIn, parseObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { ifPossible, unlessMissing } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { realPath } from '../disk/paths.mts';
import { withSlashes } from './shell-quote.mts';

/** One vault, connected in one set of an agent's settings. A user may keep several sets, such as one for work. */
export interface UserConnection {
  agent: string;
  /** The vault's real path. */
  vault: string;
  /** What the vault's id file held at `connect`. */
  id: string;
  /** The user's settings file that holds our hooks. */
  file: string;
  allowsRecording: boolean;
  /** What `disconnect` needs to restore the settings. */
  undo: Record<string, unknown>;
}

/** In the user's folder. See event-claim.mts. */
export const CLAIMS_FOLDER = 'claims';

/** No variable such as XDG_DATA_HOME moves it, since a desktop app's hooks would not see that variable. */
export function userFolder(): string {
  return withSlashes(join(homedir(), '.local', 'share', 'mistake-ledger'));
}

export function userCopyFolder(): string {
  return `${userFolder()}/bin`;
}

export function userRecordFile(): string {
  return `${userFolder()}/connected.json`;
}

export function readUserConnections(): UserConnection[] {
  const file = userRecordFile();
  const text = unlessMissing(() => fs.readFileSync(file, 'utf8'));
  if (text === null) return [];
  const record = parseObject(text.trim());
  if (!record)
    throw new Refusal(`${file} is damaged. Delete it, and run "connect AGENT --user" in each vault.`);
  return objectsIn(record.connections).flatMap(({ agent, vault, id, file, allowsRecording, undo }) =>
    typeof agent === 'string' && typeof vault === 'string' && typeof file === 'string'
      ? {
          agent,
          vault,
          id: String(id),
          file,
          allowsRecording: allowsRecording === true,
          undo: isObject(undo) ? undo : {},
        }
      : [],
  );
}

export function vaultIdAt(root: string): string | null {
  return ifPossible(() => fs.readFileSync(join(root, COPY_FOLDER, VAULT_ID_FILE), 'utf8').trim());
}

/** Whether the folder at its path is still the vault that was connected. Nothing acts in any other. */
export function isInPlace({ vault, id }: UserConnection): boolean {
  return vaultIdAt(vault) === id;
}

/** The connections at this path, and those of this vault from before it was moved here. */
export function connectionsOf(
  all: readonly UserConnection[],
  agentId: string,
  root: string,
): UserConnection[] {
  const id = vaultIdAt(root);
  return all.filter(
    (each) =>
      each.agent === agentId &&
      (realPath(each.vault) === realPath(root) || (each.id === id && !isInPlace(each))),
  );
}

/** Null when nothing is left to record. */
export function userRecordText(connections: readonly UserConnection[]): string | null {
  return connections.length === 0 ? null : `${JSON.stringify({ connections }, null, 2)}\n`;
}
