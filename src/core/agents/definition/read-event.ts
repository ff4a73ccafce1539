/**
 * Reads an agent's events and tool calls. A missing field is refused, so that a changed format cannot switch
 * guards off unseen.
 */
import { isObject, objectsIn, type JsonObject } from '../../json.ts';
import { Refusal } from '../../refusal.ts';
import { shorten } from '../../text/sentences.ts';
import type { HookEvent, HookProtocol, Said, ToolCall, Turn } from './protocol.ts';

/** How to read the input of each tool, by the agent's name for it. */
export type Tools = Record<string, (input: JsonObject) => ToolCall>;

/** The first of these fields that holds text. */
export function optionalText(fields: JsonObject, ...names: string[]): string | undefined {
  return names.map((name) => fields[name]).find((value) => typeof value === 'string');
}

export function text(fields: JsonObject, ...names: [string, ...string[]]): string {
  const value = optionalText(fields, ...names);
  if (value === undefined) throw new Refusal(`The event has no text in "${names[0]}".`);
  return value;
}

/** Reads events that have `hook_event_name` and `cwd`, and for an action `tool_name` and `tool_input`. */
export function eventReader(
  events: HookProtocol['events'],
  tools: Tools,
  readTurn: (event: JsonObject, name: string) => Turn,
  readSaid: (event: JsonObject, name: string) => Said,
): HookProtocol['readEvent'] {
  const known = [...new Set(Object.values(events))];
  return (event): HookEvent => {
    const name = text(event, 'hook_event_name');
    if (!known.includes(name))
      throw new Refusal(
        `The event "${shorten(name, 60)}" is unknown. Set the hook for these only: ${known.join(', ')}.`,
      );
    const common = {
      name,
      cwd: text(event, 'cwd'),
      conversation: conversationOf(event),
    };
    if (name === events.answer || name === events.subAgentAnswer)
      return { ...common, kind: 'answer', said: readSaid(event, name) };
    return name === events.action
      ? { ...common, kind: 'action', call: readToolCall(tools, text(event, 'tool_name'), event.tool_input) }
      : { ...common, kind: 'turn', turn: readTurn(event, name) };
  };
}

export function conversationOf(event: JsonObject): string | null {
  const session = optionalText(event, 'session_id');
  return session ? JSON.stringify([session, optionalText(event, 'agent_id')]) : null;
}

/** The messages of a history that come after the user's last. */
export function lastTurn(history: unknown): JsonObject[] {
  const messages = objectsIn(history);
  return messages.slice(messages.map(({ role }) => role).lastIndexOf('user') + 1);
}

/** A tool that is not in `tools` neither runs nor writes anything, and gives an empty call. */
export function readToolCall(tools: Tools, name: string, input: unknown): ToolCall {
  const read = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!read) return {};
  if (!isObject(input)) throw new Refusal(`The event has no input for the tool ${name}.`);
  return read(input);
}

/** A call that reads a file, or searches a folder. With no path, it searches the working folder. */
export function reading(path = '.'): ToolCall {
  return { reads: [path] };
}

/** A call that writes these pieces of text to a file. With no text, guards still check the path. */
export function writing(path: string, ...contents: (string | null)[]): ToolCall {
  return { writes: (contents.length > 0 ? contents : [null]).map((content) => ({ path, content })) };
}

/** A line that names a file in the `*** Begin Patch` format, which several agents share. */
const FILE_LINE = /^\s*\*{3}\s*(?:(?:Add|Update|Delete|(Move))\s+File|(Move to)):(.*)$/s;

/** Every path that a patch touches, with the lines that it adds there. Lines that it removes or keeps do not count. */
function patchWrites(patch: string): NonNullable<ToolCall['writes']> {
  const files: { paths: string[]; added: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, hasArrow, isMove, named = ''] = FILE_LINE.exec(line) ?? [];
    const paths = (hasArrow ? named.split('->') : [named]).map((path) => path.trim());
    if (isMove) files.at(-1)?.paths.push(...paths);
    else if (named) files.push({ paths, added: [] });
    else if (line.startsWith('+')) files.at(-1)?.added.push(line.slice(1));
  }
  return files.flatMap(({ paths, added }) =>
    paths.map((path) => ({ path, content: added.length > 0 ? added.join('\n') : null })),
  );
}

export function patching(patch: string): ToolCall {
  const writes = patchWrites(patch);
  if (writes.length === 0) throw new Refusal('The patch in the event names no file.');
  return { writes };
}

/** A call that runs a command. A model may hand a patch to the shell, so its writes count too. */
export function running(command: string, workdir?: string): ToolCall {
  return { command, workdir, writes: command.includes('*** Begin Patch') ? patchWrites(command) : [] };
}

/** A patch that adds one file. */
export function samplePatch(path: string, content: string): string {
  const added = content.split('\n').map((line) => `+${line}`);
  return ['*** Begin Patch', `*** Add File: ${path}`, ...added, '*** End Patch'].join('\n');
}

/** Reads the reply of a hook that blocks with exit code 2, and otherwise prints `{"context": "…"}`. */
export const readContextReply: HookProtocol['readReply'] = ({ exit, stderr }, printed) =>
  exit === 2 ? { block: stderr } : { context: optionalText(printed, 'context') };
