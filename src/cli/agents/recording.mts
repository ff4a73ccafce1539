/** Plans the permissions with which an unattended agent may read and record lessons. */
import { posix } from 'node:path';
import type { Agent } from '../../core/agents/definition/agent.ts';
import { CLI_COPY, CLI_FILE } from '../../core/agents/definition/cli-copy.ts';
import { shellLine } from '../../core/text/shell-quote.ts';
import type { Change } from '../disk/outside-files.mts';
import { commandForms } from './command-for.mts';
import type { VaultOnDisk } from './set-up.mts';
import { rulesUndoIn, withRules } from './settings-rules.mts';

/**
 * None of these confirms, retires, promotes or deletes anything. A rule permits whatever follows its words, so one
 * for `sources` alone would also permit `sources remove`, which can switch guards off.
 */
export const PERMITTED_VERBS = [
  'brief',
  'list',
  'show',
  'similar',
  'guard',
  'review',
  'sources list',
  'sources show',
  'add',
  'again',
  'usage',
  'judge',
];

/** As the skill writes it, for an agent at the top of the vault. */
const FROM_THE_TOP = `node ${CLI_COPY}`;

/** The rules for these starts of a command line. Empty for an agent whose settings list no rules. */
export function rulesFor({ setUp }: Agent, commands: readonly string[]): string[] {
  const rule = setUp.recording?.allowList?.rule;
  return rule ? commands.flatMap((command) => PERMITTED_VERBS.map((verb) => rule(`${command} ${verb}`))) : [];
}

/** Whether `rulesFor` could have given this rule, on any machine. */
export function isOurRule(agent: Agent, rule: string): boolean {
  const endings = ['', '"', "'"].flatMap((quote) =>
    rulesFor(agent, [`\0${CLI_FILE}${quote}`]).map((each) => each.slice(each.indexOf('\0') + 1)),
  );
  return (
    rulesFor(agent, commandForms('.')[0]).includes(rule) || endings.some((ending) => rule.endsWith(ending))
  );
}

/**
 * The changes in the vault that grant the permissions or take them back, and what to store for the next call.
 * `read` gives a file's text as the earlier changes leave it.
 */
export async function planRecording(
  root: string,
  agent: Agent,
  read: (file: string) => Promise<string | null>,
  stored: unknown,
  isAllowed: boolean,
): Promise<{ changes: Change[]; undo: object }> {
  const { rulesFile, allowList } = agent.setUp.recording ?? {};
  const changes: Change[] = [];
  const known = rulesUndoIn(stored);
  let undo: object = {};

  if (rulesFile) {
    const after = isAllowed ? rulesFile.text(commandForms(root), PERMITTED_VERBS) : null;
    changes.push({ file: rulesFile.path, before: await read(rulesFile.path), after });
  }
  if (allowList && (isAllowed || known)) {
    const local = allowList.path;
    const wanted = isAllowed ? rulesFor(agent, [...commandForms(root).map(shellLine), FROM_THE_TOP]) : [];
    const settings = await read(local);
    const result = withRules(local, settings, wanted, (rule) => isOurRule(agent, rule), known);
    changes.push({ file: local, before: settings, after: result.text });
    undo = result.undo;

    // The rules hold this machine's paths, and are one person's choice.
    const file = posix.join(posix.dirname(local), '.gitignore');
    const before = await read(file);
    changes.push({ file, before, after: ignoreText(before, posix.basename(local), isAllowed) });
  }
  return { changes: changes.filter(({ before, after }) => before !== after), undo };
}

/** A .gitignore with or without our lines for a file beside it. Null if it would hold nothing. */
function ignoreText(before: string | null, name: string, isIgnored: boolean): string | null {
  const text = before ?? '';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const ours = `# Written by "mistake-ledger connect --allow-recording".${newline}${name}`;
  if (!isIgnored) {
    const found = [ours + newline, newline + ours].find((each) => text.includes(each));
    return found ? text.replace(found, '') || null : before;
  }
  if (text.split('\n').some((line) => [name, `/${name}`].includes(line.trim()))) return before;
  // A file that has no final newline gets none.
  return /(?:^|\n)$/.test(text) ? text + ours + newline : text + newline + ours;
}

/** Whether the permissions are in place for this machine. They are not in settings that cannot be read. */
export function allowsRecording({ root, vault }: VaultOnDisk, agent: Agent): Promise<boolean> {
  return planRecording(root, agent, vault.files.read, null, true).then(
    ({ changes }) => changes.length === 0,
    () => false,
  );
}
