/** The command that an agent runs for each event. */
import type { Agent } from '../../core/agents/definition/agent.ts';
import { CLI_FILE, COPY_FOLDER, LAUNCHER_FILE } from '../../core/agents/definition/cli-copy.ts';
import { shellLine, singleQuoted } from '../../core/text/shell-quote.ts';
import { userCopyFolder } from './user-record.mts';

export const HOOK_SECONDS = 10;

export interface HookCommand {
  /** To be run without a shell. */
  words: string[];
  /** The same words for a shell, or for a program that splits them as a shell does. */
  shellLine: string;
}

/**
 * Runs the launcher, which needs no executable bit this way. A shell exits with 2 when a script is missing or damaged,
 * and an agent would take that for a block.
 */
const RUN_LAUNCHER = 'trap "exit 1" EXIT; . "$0"';
const SHELL = ['/bin/sh', '-c', RUN_LAUNCHER];
const SHELL_LINE = `/bin/sh -c ${singleQuoted(RUN_LAUNCHER)} `;

/** One word for a shell, with nothing in it that could run a second command. */
const WORD = /(?:'[^']*'|\\'|"(?:[^"`$\\]|\\[^"`$]|\$(?!\())*"|[\w./:~@-])+/.source;
const OUR_COMMAND = new RegExp(`^(?:node )?(${WORD}) hook ([\\w-]+)(?: --vault ${WORD}| --user)?$`);

/**
 * The command holds no version and no path of Node, since an agent may ask its user to trust a hook again whenever
 * the text changes. Windows has no `sh`, and there Node's installers put it on the PATH of every program.
 */
function commandOf(copyFolder: string, args: string[], lineOf = shellLine): HookCommand {
  if (process.platform === 'win32') {
    const words = ['node', `${copyFolder}/${CLI_FILE}`, ...args];
    return { words, shellLine: lineOf(words) };
  }
  const words = [`${copyFolder}/${LAUNCHER_FILE}`, ...args];
  return { words: [...SHELL, ...words], shellLine: SHELL_LINE + lineOf(words) };
}

/** Runs the vault's copy. With a `variable`, that stands for the vault's folder. */
export function vaultHookCommand(agent: Agent, root: string, variable?: string): HookCommand {
  const folder = variable ? `\${${variable}}` : root;
  const expanding = (words: readonly string[]): string =>
    words.map((word) => (word.startsWith(folder) ? `"${word}"` : word)).join(' ');
  const args = ['hook', agent.id, '--vault', folder];
  return commandOf(`${folder}/${COPY_FOLDER}`, args, variable ? expanding : shellLine);
}

/** Runs the user's own copy, which acts only in the vaults that the user has connected. */
export function userHookCommand(agent: Agent): HookCommand {
  return commandOf(userCopyFolder(), ['hook', agent.id, '--user']);
}

/** Whether a command calls our hook and nothing else. No other command is ever changed, removed or run. */
export function isOurCommand(agent: Agent, command: unknown): command is string {
  if (typeof command !== 'string') return false;
  const call = command.startsWith(SHELL_LINE) ? command.slice(SHELL_LINE.length) : command;
  const [, program = '', named] = OUR_COMMAND.exec(call) ?? [];
  return named === agent.id && /(?:^|[/\\"'])mistake-ledger(?:\.cjs|\.sh)?["']?$/.test(program);
}
