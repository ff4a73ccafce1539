/** Follows the shell of an agent that keeps a `cd` from one command to the next, but does not tell its hooks. */
import type { Note, Notebook } from '../../core/agents/conversation.ts';
import type { AskingEvent, ToolCall } from '../../core/agents/definition/protocol.ts';
import { shortHash } from '../../core/text/hash.ts';

/** Where the shell is at this event. `start` is the folder that the event names. */
export function followShell(notebook: Notebook, event: AskingEvent, start: string): string {
  const shell = lastShell(notebook);
  if (!shell) return start;
  if (event.kind === 'action') {
    notebook.add({ ran: { call: keyOf(event.call), folder: shell.folder } });
    return shell.folder;
  }
  // A conversation that is resumed in a new process gets a new shell.
  if (shell.process === process.ppid && (event.turn.start !== 'new' || shell.isInherited))
    return shell.folder;
  moveShell(notebook, start);
  return start;
}

export function moveShell(notebook: Notebook, folder: string): void {
  notebook.add({ shell: { folder, process: process.ppid } });
}

export function inheritShell(notebook: Notebook, parent: Notebook): void {
  const shell = lastShell(parent);
  if (shell) notebook.add({ shell: { ...shell, isInherited: true } });
}

/** Gives the folder in which a past call ran, if the shell had moved by then. */
export function pastFolders(notebook: Notebook | null): (call: ToolCall) => string | undefined {
  const folders = new Map(
    notebook?.read().flatMap(({ ran }) => (ran ? [[ran.call, ran.folder] as const] : [])),
  );
  return (call) => folders.get(keyOf(call));
}

function lastShell(notebook: Notebook): Note['shell'] {
  return notebook
    .read()
    .flatMap(({ shell }) => shell ?? [])
    .at(-1);
}

function keyOf(call: ToolCall): string {
  return shortHash(JSON.stringify(call));
}
