/** Codex's `config.toml`: whether it lets our hooks run, and the setting with which it finds a vault that has no git. */
import { isObject, parseObject, type JsonObject } from '../../json.ts';
import { Refusal, type Problem } from '../../refusal.ts';
import { connectionRecord } from '../../vault/connections.ts';
import type { ConfiguredHook, Machine, SettingsEdit } from '../definition/agent.ts';
import { HOOK_GROUPS, isHookGroup } from '../definition/hook-groups.ts';

const PROJECT_CONFIG = '.codex/config.toml';
const DEFAULT_TIMEOUT = 600;
const HANDLER_TYPES = ['command', 'mcp_tool', 'prompt', 'agent'];
/** Codex takes no notice of any other event. */
const KNOWN_EVENT =
  /^(?:(?:Pre|Post)(?:ToolUse|Compact)|Session(?:Start|End)|Subagent(?:Start|Stop)|UserPromptSubmit|PermissionRequest|Stop)$/;

export function codexHome({ env, home, join, diskPath }: Machine): string {
  return env.CODEX_HOME ? diskPath('.', env.CODEX_HOME) : join(home, '.codex');
}

function parse({ parseToml }: Machine, toml: string): JsonObject | null {
  try {
    return parseToml(toml.replace(/^\ufeff/, ''));
  } catch {
    // The parser's message quotes the text, which may hold a credential.
    return null;
  }
}

function tableAt(table: unknown, ...keys: string[]): JsonObject {
  const found = keys.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), table);
  return isObject(found) ? found : {};
}

export function configProblems(machine: Machine, hooks: readonly ConfiguredHook[]): Problem[] {
  const { root, join, diskPath, readText } = machine;
  const file = join(codexHome(machine), 'config.toml');
  const problem = (message: string, where = file): Problem => ({ file: where, line: null, message });
  const [config, project] = [file, join(root, PROJECT_CONFIG)].map((each) => parse(machine, readText(each)));
  if (!config || !project)
    return [
      problem('This is not valid TOML, so Codex does not start. Repair it.', config ? PROJECT_CONFIG : file),
    ];

  const problems: Problem[] = [];
  for (const each of new Set(hooks.flatMap(({ source }) => source?.file ?? []))) {
    const fault = hooksFileFault(readText(diskPath(root, each)));
    if (fault) problems.push(problem(`${fault}, so Codex ignores this file and its hooks. Repair it.`, each));
  }
  const [inProject, inUsers] = [project, config].map((each) => {
    const features = tableAt(each, 'features');
    return features.hooks ?? features.codex_hooks;
  });
  if ((inProject ?? inUsers) === false) {
    const message = 'The feature "hooks" is off, so no hook runs. Remove it from [features].';
    problems.push(problem(message, inProject === false ? PROJECT_CONFIG : file));
  }

  const projects = Object.entries(tableAt(config, 'projects'));
  const [trust] = [root, machine.repositoryTop()].flatMap((folder) =>
    projects.flatMap(([path, entry]) =>
      folder !== null && diskPath(root, path) === diskPath(root, folder)
        ? (tableAt(entry).trust_level ?? [])
        : [],
    ),
  );
  if (trust !== 'trusted') {
    const message = `Codex does not trust this project, so it ignores the vault's hooks. Start Codex in ${root}, and trust it.`;
    problems.push(problem(message));
  }

  const eventsByFault = new Map<string, Set<string>>();
  for (const hook of hooks) {
    const fault = trustFault(machine, tableAt(config, 'hooks', 'state'), hook);
    const key = `in ${hook.source?.file} ${fault}`;
    if (fault) eventsByFault.set(key, (eventsByFault.get(key) ?? new Set<string>()).add(hook.event));
  }
  for (const [fault, events] of eventsByFault)
    problems.push(
      problem(
        `Our hook ${fault}, so Codex skips it for ${[...events].join(', ')}. Review it with /hooks in Codex.`,
      ),
    );
  return problems;
}

function hooksFileFault(json: string): string | null {
  if (json.startsWith('\ufeff')) return 'It starts with a byte order mark';
  const settings = parseObject(json) ?? {};
  const key = Object.keys(settings).find((each) => each !== 'hooks' && each !== 'description');
  if (key !== undefined) return `It has the key "${key}"`;
  const [event] =
    Object.entries(tableAt(settings, 'hooks')).find(
      ([name, groups]) =>
        KNOWN_EVENT.test(name) &&
        !(Array.isArray(groups) && groups.every((group) => isHookGroup(group, HANDLER_TYPES))),
    ) ?? [];
  return event === undefined ? null : `"hooks.${event}" is not ${HOOK_GROUPS}`;
}

/** Codex keeps a hook's trust under its file and its place there, as a hash of its definition with the keys sorted. */
function trustFault(
  machine: Machine,
  states: JsonObject,
  { event, matcher, command, source }: ConfiguredHook,
): string | null {
  if (!source) return null;
  const { root, diskPath, mainCheckout, sha256 } = machine;
  const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const place = `:${name}:${source.group}:${source.index}`;
  const file = diskPath(root, source.file);
  const isThisHook = (key: string): boolean =>
    key.endsWith(place) && [file, mainCheckout(file)].includes(diskPath(root, key.slice(0, -place.length)));
  const state = tableAt(Object.entries(states).find(([key]) => isThisHook(key))?.[1]);

  const { additionalContextLimit, async = false, statusMessage, timeout = DEFAULT_TIMEOUT } = source.handler;
  const handler = { additionalContextLimit, async, command, statusMessage, timeout, type: 'command' };
  const hash = `sha256:${sha256(JSON.stringify({ event_name: name, hooks: [handler], matcher: matcher ?? undefined }))}`;
  if (state.enabled === false) return 'is switched off';
  if (state.trusted_hash === undefined) return 'is not trusted';
  return state.trusted_hash === hash ? null : 'has changed since it was trusted';
}

const MARKERS = 'project_root_markers';
/** Only a vault that is connected to Codex has this file, so no other project is affected. */
const MARKER = connectionRecord('codex');
const MARKERS_LINE = `${MARKERS} = [".git", "${MARKER}"] # Added by "mistake-ledger connect codex --user"`;

/**
 * Codex loads skills and rules from the folders between its own and the project's root, which it finds by `.git`.
 * This adds a marker for a vault that is in no repository. Each change is read back with the parser.
 */
export function rootMarkerEdit(machine: Machine, file: string): SettingsEdit {
  const markersIn = (toml: string): unknown => parse(machine, toml)?.[MARKERS];
  const isMarked = (toml: string): boolean => [markersIn(toml)].flat().includes(MARKER);
  const item = `"${MARKER}", `;
  return {
    file,
    isShared: true,
    add(toml) {
      if (!parse(machine, toml)) throw new Refusal(`${file} is not valid TOML. Repair it, then try again.`);
      if (isMarked(toml) || machine.repositoryTop() !== null) return toml;
      // A key at the top belongs to no table.
      if (markersIn(toml) === undefined)
        return toml.replace(
          /^\ufeff?/,
          (mark) => mark + MARKERS_LINE + (toml.includes('\r\n') ? '\r\n' : '\n'),
        );
      const marked = [...toml.matchAll(new RegExp(`${MARKERS}["']?\\s*=\\s*\\[`, 'g'))]
        .map((found) => found.index + found[0].length)
        .map((at) => toml.slice(0, at) + item + toml.slice(at))
        .find(isMarked);
      if (marked === undefined)
        throw new Refusal(`${file} has a "${MARKERS}" that is not a list. Repair it, then try again.`);
      return marked;
    },
    remove: (toml) =>
      [`${MARKERS_LINE}\r\n`, `${MARKERS_LINE}\n`, item, `, "${MARKER}"`]
        .map((ours) => toml.replace(ours, ''))
        .find((rest) => parse(machine, rest) && !isMarked(rest)) ?? toml,
  };
}
