/**
 * Adds our hooks to JSON settings and removes them. The layout is `hooks`, then the event, its groups, and
 * their handlers.
 */
import type { Agent } from '../../core/agents/definition/agent.ts';
import { isObject, objectsIn, type JsonObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { HOOK_SECONDS, isOurCommand } from './hook-command.mts';
import { appendChild, nodeAt, removeChild, replaceNode, sourceOf, type JsonPath } from './json-edit.mts';

/**
 * The text of each object or array that was empty before `connect` added to it, by its path (`''` is the whole
 * file). With these, `disconnect` can restore the file byte for byte, and we store none of the user's values.
 */
export type EmptyContainers = Record<string, string>;

interface Handler {
  event: string;
  matcher: unknown;
  command: string;
  path: JsonPath;
}

/**
 * Accepts only strict JSON, as the agents do. The parser's own message is left out, since it may quote a
 * credential.
 */
export function parseAgentSettings(agent: Agent, file: string, text: string): JsonObject {
  const refusal = (cause: string): Refusal => new Refusal(`${file} ${cause}. Repair it, then try again.`);
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || '{}');
  } catch {
    throw refusal('is not valid JSON, which allows no comment and no comma after the last item');
  }
  if (!isObject(settings)) throw refusal('does not hold a JSON object');
  const { hooks = {} } = settings;
  if (!isObject(hooks)) throw refusal('has a "hooks" that is not an object');
  const odd = Object.values(agent.hooks.events).find(
    (event) => event in hooks && !Array.isArray(hooks[event]),
  );
  if (odd) throw refusal(`has a "hooks.${odd}" that is not a list`);
  return settings;
}

export function ourHandlers(agent: Agent, { hooks }: JsonObject): Handler[] {
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group) =>
      objectsIn(group.hooks).flatMap((handler) => {
        if (!isOurCommand(agent, handler.command)) return [];
        const path = ['hooks', event, placeIn(groups, group), 'hooks', placeIn(group.hooks, handler)];
        return { event, matcher: group.matcher, command: handler.command, path };
      }),
    ),
  );
}

function placeIn(list: unknown, item: unknown): number {
  return Array.isArray(list) ? list.indexOf(item) : -1;
}

/**
 * Gives each event exactly one handler of ours. One that is already right stays, with any timeout that the
 * user set.
 */
export function withHooks(
  agent: Agent,
  file: string,
  before: string | null,
  command: string,
): { text: string; empties: EmptyContainers } {
  const { events, tools } = agent.hooks;
  const empties: EmptyContainers = {};
  if (before !== null && Object.keys(parseAgentSettings(agent, file, before)).length === 0)
    empties[''] = before;
  let text = before?.trim() ? before : '{}\n';

  const add = (path: JsonPath, value: unknown, key?: string): string => {
    const container = nodeAt(text, path);
    if (!container)
      return add(path.slice(0, -1), key === undefined ? [value] : { [key]: value }, String(path.at(-1)));
    if (path.length > 0 && container.children?.length === 0)
      empties[path.join('.')] = sourceOf(text, container);
    return appendChild(text, container, value, key);
  };

  for (const event of Object.values(events)) {
    const group = {
      matcher: event === events.action ? tools.join('|') : undefined,
      hooks: [{ type: 'command', command, timeout: HOOK_SECONDS }],
    };
    const present = ourHandlers(agent, parseAgentSettings(agent, file, text)).filter(
      (each) => each.event === event,
    );
    const right = present.find((each) => each.command === command && each.matcher === group.matcher);
    if (!right) text = add(['hooks', event], group);
    for (const stale of present.reverse()) if (stale !== right) text = prune(text, stale.path, {}) ?? text;
  }
  return { text, empties };
}

/** Null when the file held nothing but our hooks. */
export function withoutHooks(
  agent: Agent,
  file: string,
  before: string,
  empties: EmptyContainers,
): string | null {
  return ourHandlers(agent, parseAgentSettings(agent, file, before)).reduceRight<string | null>(
    (text, { path }) => (text === null ? null : prune(text, path, empties)),
    before,
  );
}

/** Removes a value, and each container that was only there to hold it. */
function prune(text: string, path: JsonPath, empties: EmptyContainers): string | null {
  const node = nodeAt(text, path);
  if (!node) return text;
  const rest = removeChild(text, node);
  if (rest !== null) return rest;
  const outer = path.slice(0, -1);
  const [container, empty] = [nodeAt(text, outer), empties[outer.join('.')]];
  if (outer.length === 0) return empty ?? null;
  if (container && empty !== undefined) return replaceNode(text, container, empty);
  // A group without handlers goes whole, with its matcher.
  return prune(text, typeof outer.at(-2) === 'number' ? outer.slice(0, -1) : outer, empties);
}
