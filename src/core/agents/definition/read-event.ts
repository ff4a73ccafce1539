/**
 * Helpers for reading an agent's JSON. A missing field is refused, so that a changed format cannot switch
 * guards off unseen.
 */
import { isObject } from '../../is-object.ts';
import { Refusal } from '../../refusal.ts';
import { shorten } from '../../text/sentences.ts';
import type { HookEvent, HookProtocol, JsonObject, ToolCall, Turn } from './hook-protocol.ts';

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

/** The objects in a list. Empty if the value is not a list. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

function unknownEvent(name: string, events: Record<string, string>): Refusal {
  const known = [...new Set(Object.values(events))].join(', ');
  return new Refusal(`The event "${shorten(name, 60)}" is unknown. Set the hook for these only: ${known}.`);
}

/** Reads events that have `hook_event_name` and `cwd`, and for an action `tool_name` and `tool_input`. */
export function eventReader(
  events: HookProtocol['events'],
  tools: Tools,
  readTurn: (event: JsonObject, name: string) => Turn,
): HookProtocol['readEvent'] {
  return (event): HookEvent => {
    const name = text(event, 'hook_event_name');
    if (!Object.values(events).includes(name)) throw unknownEvent(name, events);
    const cwd = text(event, 'cwd');
    return name === events.action
      ? { name, cwd, kind: 'action', call: readToolCall(tools, text(event, 'tool_name'), event.tool_input) }
      : { name, cwd, kind: 'turn', turn: readTurn(event, name) };
  };
}

/** A tool that is not in `tools` neither runs nor writes anything, and gives an empty call. */
export function readToolCall(tools: Tools, name: string, input: unknown): ToolCall {
  const read = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!read) return {};
  if (!isObject(input)) throw new Refusal(`The event has no input for the tool ${name}.`);
  return read(input);
}

/** A call that writes these pieces of text to a file. With no text, guards still check the path. */
export function writing(path: string, ...contents: (string | null)[]): ToolCall {
  return { writes: (contents.length > 0 ? contents : [null]).map((content) => ({ path, content })) };
}
