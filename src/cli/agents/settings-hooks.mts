/**
 * Adds our hooks to JSON settings and removes them. The layout is `hooks`, then the event, its groups, and
 * their handlers.
 */
import type { Agent } from '../../core/agents/definition/agent.ts';
import { isObject, objectsIn, type JsonObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { HOOK_SECONDS, isOurCommand } from './hook-command.mts';
import { addAt, openForAdding, prune, replaceAt, type EmptyContainers, type JsonPath } from './json-edit.mts';

interface Handler {
  event: string;
  matcher: unknown;
  command: string;
  path: JsonPath;
  /** It is the only handler in its group. */
  isAlone: boolean;
  place: { group: number; index: number; handler: JsonObject };
}

/**
 * Accepts only strict JSON, as the agents do. The parser's own message is left out, since it may quote a
 * credential.
 */
export function parseSettings(file: string, text: string): JsonObject {
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || '{}');
  } catch {
    throw refusal(file, 'is not valid JSON, which allows no comment and no comma after the last item');
  }
  if (!isObject(settings)) throw refusal(file, 'does not hold a JSON object');
  return settings;
}

function refusal(file: string, cause: string): Refusal {
  return new Refusal(`${file} ${cause}. Repair it, then try again.`);
}

export function parseAgentSettings(agent: Agent, file: string, text: string): JsonObject {
  const settings = parseSettings(file, text);
  const { hooks = {} } = settings;
  if (!isObject(hooks)) throw refusal(file, 'has a "hooks" that is not an object');
  const odd = Object.values(agent.hooks.events).find(
    (event) => event in hooks && !Array.isArray(hooks[event]),
  );
  if (odd) throw refusal(file, `has a "hooks.${odd}" that is not a list`);
  return settings;
}

export function ourHandlers(agent: Agent, { hooks }: JsonObject): Handler[] {
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group) =>
      objectsIn(group.hooks).flatMap((handler) => {
        if (!isOurCommand(agent, handler.command)) return [];
        const place = { group: placeIn(groups, group), index: placeIn(group.hooks, handler), handler };
        const path = ['hooks', event, place.group, 'hooks', place.index];
        const isAlone = objectsIn(group.hooks).length === 1;
        return { event, matcher: group.matcher, command: handler.command, path, isAlone, place };
      }),
    ),
  );
}

function placeIn(list: unknown, item: unknown): number {
  return Array.isArray(list) ? list.indexOf(item) : -1;
}

/**
 * Gives each event exactly one handler of ours. An outdated one is changed where it stands: it keeps any timeout that
 * the user set, and Codex goes on trusting the user's own hooks, which it knows by their places.
 */
export function withHooks(
  agent: Agent,
  file: string,
  before: string | null,
  command: string,
): { text: string; empties: EmptyContainers } {
  const { events, tools } = agent.hooks;
  const empties: EmptyContainers = {};
  let text = openForAdding(before, empties);

  for (const event of Object.values(events)) {
    const matcher = event === events.action ? tools.join('|') : undefined;
    const present = ourHandlers(agent, parseAgentSettings(agent, file, text)).filter(
      (each) => each.event === event,
    );
    const kept =
      present.find((each) => each.matcher === matcher) ??
      present.find((each) => each.isAlone && matcher !== undefined && each.matcher !== undefined);
    if (!kept) {
      const group = { matcher, hooks: [{ type: 'command', command, timeout: HOOK_SECONDS }] };
      text = addAt(text, ['hooks', event], group, empties);
    } else {
      if (kept.command !== command) text = replaceAt(text, [...kept.path, 'command'], command);
      if (kept.matcher !== matcher) text = replaceAt(text, [...kept.path.slice(0, -2), 'matcher'], matcher);
    }
    for (const stale of present.reverse()) if (stale !== kept) text = prune(text, stale.path, {}) ?? text;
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
