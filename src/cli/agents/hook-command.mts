/** The command that an agent runs for each event. */
import fs from 'node:fs';
import { join, sep } from 'node:path';
import type { Agent } from '../../core/agents/definition/agent.ts';
import { folderOf, joinPath, nameOf } from '../../core/files/paths.ts';
import type { Files } from '../../core/vault/access.ts';
import type { FileChange } from '../../core/vault/edits.ts';

/**
 * Hooks run a copy of the CLI that is kept in the vault. Any other place may vanish (an npx cache, a checkout, a
 * global install under one version of Node), and an agent carries on unguarded when a hook's script is gone.
 */
export const CLI_COPY = '.mistake-ledger/bin/mistake-ledger.cjs';
/** The bundle that the CLI loads, from its own folder, for anything but a hook. */
export const VERBS_FILE = 'verbs.cjs';
export const VERBS_COPY = `.mistake-ledger/bin/${VERBS_FILE}`;
export const HOOK_SECONDS = 10;

/** One word for a shell, with nothing in it that could run a second command. */
const WORD = /(?:'[^']*'|\\'|"(?:[^"`$\\]|\\[^"`$]|\$(?!\())*"|[\w./:~@-])+/.source;
const OUR_COMMAND = new RegExp(`^(?:node )?(${WORD}) hook ([\\w-]+)(?: --vault ${WORD})?$`);

/** The files of a copy that differ from the running program. `before` is null for one that is missing. */
export async function outdatedCopies(files: Files, folder = folderOf(CLI_COPY)): Promise<FileChange[]> {
  const copyOf = async (file: string, original: string): Promise<FileChange> => ({
    file,
    before: await files.read(file),
    after: fs.readFileSync(original, 'utf8'),
  });
  const copies = [
    await copyOf(joinPath(folder, nameOf(CLI_COPY)), process.argv[1] ?? ''),
    await copyOf(joinPath(folder, VERBS_FILE), join(__dirname, VERBS_FILE)),
  ];
  return copies.filter(({ before, after }) => before !== after);
}

/** A path with `/` on Windows too: Node accepts it there, and a shell may read a backslash as an escape. */
export function withSlashes(root: string): string {
  return root.replaceAll(sep, '/');
}

/** The command holds no version, since an agent may ask its user to trust a hook again whenever the text changes. */
export function hookWords(agent: Agent, folder: string): string[] {
  return ['node', `${folder}/${CLI_COPY}`, 'hook', agent.id, '--vault', folder];
}

export function hookCommand(agent: Agent, root: string): string {
  const variable = agent.setUp.projectVariable;
  const folder = variable ? `\${${variable}}` : root;
  const quote = variable ? (path: string): string => `"${path}"` : quoted;
  return hookWords(agent, folder)
    .map((word) => (word.startsWith(folder) ? quote(word) : word))
    .join(' ');
}

/** Double quotes work in every shell, unless the path holds something that they would expand. */
function quoted(path: string): string {
  return /["$`\\]/.test(path) ? `'${path.replaceAll("'", "'\\''")}'` : `"${path}"`;
}

/** Whether a command calls our hook and nothing else. No other command is ever changed, removed or run. */
export function isOurCommand(agent: Agent, command: unknown): command is string {
  const [, program = '', named] = (typeof command === 'string' && OUR_COMMAND.exec(command)) || [];
  return named === agent.id && /(?:^|[/\\"'])mistake-ledger(?:\.cjs)?["']?$/.test(program);
}
