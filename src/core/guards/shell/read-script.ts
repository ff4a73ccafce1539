/** Reads a shell command into what it runs, what it only mentions, where it works and what it writes. */
import { newFlow, onlyQuoted, type Flow, type Known } from './flow.ts';
import type { Script } from './script.ts';
import { newShell } from './state.ts';
import { readSource, visit } from './statements.ts';

/** What becomes of a stored text shows only later in the line, so a line that stores one is read again. */
export function readScript(command: string): Script {
  const known: Known = { run: new Set(), quoted: new Map() };
  let reading = readOnce(command, known);
  known.run = reading.flow.run;
  if (known.run.size > 0) reading = readOnce(command, known);
  known.quoted = onlyQuoted(reading.flow);
  return (known.quoted.size > 0 ? readOnce(command, known) : reading).script;
}

function readOnce(command: string, known: Known): { script: Script; flow: Flow } {
  const script: Script = { passages: [], steps: [], writes: [], mentions: new Set(), folder: null };
  const flow = newFlow(command, known);
  const shell = newShell();
  readSource(command, {
    script,
    flow,
    reader: { visit, readSource },
    bulk: { total: 0, byProgram: new Map(), step: null },
    shell,
    depth: 0,
    isSure: true,
    isStored: false,
    sink: 'shown',
    step: null,
    runner: null,
  });
  script.folder = shell.folder;
  return { script, flow };
}
