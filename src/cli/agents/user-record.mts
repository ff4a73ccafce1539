/** The user's own folder, outside every vault: a copy of the CLI, and the record of what `connect --user` has done. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isObject, objectsIn, parseObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { unlessMissing } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { realPath } from '../disk/paths.mts';
import { withSlashes } from './shell-quote.mts';

/** One vault, connected in one set of an agent's settings. A user may keep several sets, such as one for work. */
export interface UserConnection {
  agent: string;
  /** The vault's real path. */
  vault: string;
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
  return objectsIn(record.connections).flatMap(({ agent, vault, file, allowsRecording, undo }) =>
    typeof agent === 'string' && typeof vault === 'string' && typeof file === 'string'
      ? { agent, vault, file, allowsRecording: allowsRecording === true, undo: isObject(undo) ? undo : {} }
      : [],
  );
}

export function connectionsOf(
  all: readonly UserConnection[],
  agentId: string,
  root: string,
): UserConnection[] {
  return all.filter(({ agent, vault }) => agent === agentId && realPath(vault) === realPath(root));
}

/** Null when nothing is left to record. */
export function userRecordText(connections: readonly UserConnection[]): string | null {
  return connections.length === 0 ? null : `${JSON.stringify({ connections }, null, 2)}\n`;
}
