/** Reads a shell command into what it runs, what it only mentions, where it works and what it writes. */
import type { Context } from './context.ts';
import { newFlow, onlyQuoted, type Flow, type Known } from './flow.ts';
import type { Script } from './script.ts';
import { newShell } from './state.ts';
import { readSource, visit } from './statements.ts';

/** To read a longer script again could outlast the hook's time limit, and the action would then go ahead. */
const MOST_COMMANDS_READ_AGAIN = 5000;

/** What becomes of a stored text shows only later in the line, so a line that stores one is read again. */
export function readScript(command: string): Script {
  const known: Known = { run: new Set(), quoted: new Map() };
  let reading = readOnce(command, known);
  if (reading.commands > MOST_COMMANDS_READ_AGAIN) {
    const { script, flow } = reading;
    if (flow.run.size > 0) script.passages.push({ role: 'command', step: null, text: () => command });
    return script;
  }
  known.run = reading.flow.run;
  if (known.run.size > 0) reading = readOnce(command, known);
  known.quoted = onlyQuoted(reading.flow);
  return (known.quoted.size > 0 ? readOnce(command, known) : reading).script;
}

function readOnce(command: string, known: Known): { script: Script; flow: Flow; commands: number } {
  const script: Script = { passages: [], steps: [], writes: [], mentions: new Set(), folder: null };
  const flow = newFlow(command, known);
  const bulk: Context['bulk'] = { total: 0, byProgram: new Map(), step: null };
  const shell = newShell();
  readSource(command, {
    script,
    flow,
    reader: { visit, readSource },
    bulk,
    shell,
    depth: 0,
    isSure: true,
    isStored: false,
    sink: 'shown',
    step: null,
    runner: null,
  });
  script.folder = shell.folder;
  return { script, flow, commands: bulk.total };
}
