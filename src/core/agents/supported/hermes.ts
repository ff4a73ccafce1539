import { isObject, objectsIn, parseObject, valueAt, type JsonObject } from '../../json.ts';
import { Refusal } from '../../refusal.ts';
import type { Agent, ConfiguredHook, FoundHooks, Machine } from '../definition/agent.ts';
import type { HookAnswer, HookEvent, HookReply, Sample } from '../definition/protocol.ts';
import {
  conversationOf,
  eventReader,
  optionalText,
  patching,
  reading,
  running,
  text,
  writing,
  type Tools,
} from '../definition/read-event.ts';
import { BRIEFING_MARK, readTurn } from './hermes-history.ts';

const SKILLS_FOLDER = '.agents/skills';
const BRIEFING_CAP = 10_000;
const EVENTS = {
  start: 'pre_llm_call',
  prompt: 'pre_llm_call',
  action: 'pre_tool_call',
  subAgent: 'subagent_start',
};

const TOOLS: Tools = {
  terminal: (input) => ({
    ...running(text(input, 'command'), optionalText(input, 'workdir')),
    isBackground: input.background === true,
  }),
  write_file: (input) => writing(text(input, 'path'), text(input, 'content')),
  patch: (input) =>
    input.mode === 'patch' || input.path === undefined
      ? patching(text(input, 'patch'))
      : writing(text(input, 'path'), text(input, 'new_string')),
  read_file: (input) => reading(text(input, 'path')),
  search_files: (input) => reading(optionalText(input, 'path')),
};

export const hermes: Agent = {
  id: 'hermes',
  name: 'Hermes',
  skillsFolder: SKILLS_FOLDER,
  skillSetting: { file: '~/.hermes/config.yaml', lines: skillLines },
  instructionFile: 'AGENTS.md',
  hooks: {
    events: EVENTS,
    tools: Object.keys(TOOLS),
    briefingCap: BRIEFING_CAP - BRIEFING_MARK.length,
    reasonCap: 4000,
    isMachineWide: true,
    isDeafAtActions: true,
    hidesCd: true,
    startFolder,
    readEvent,
    reply,
    sampleEvent,
    readReply: (_, printed) => ({
      block: printed.action === 'block' ? optionalText(printed, 'message') : undefined,
      context: optionalText(printed, 'context'),
    }),
  },
  setUp: {
    userSettings: {
      file: (machine) => inHermesHome(machine, 'config.yaml'),
      lines: configLines,
      read: readConfig,
    },
    lastStep:
      'Then start "hermes" in a terminal, and approve each hook when it asks. Restart its gateway, if you run one.',
  },
};

/** A gateway runs in ~/.hermes and a worktree session in the checkout, while their tools start in TERMINAL_CWD. */
function startFolder({ TERMINAL_CWD, TERMINAL_ENV }: Machine['env']): string | undefined {
  // In a container or over SSH, that is no folder of this machine.
  return (TERMINAL_ENV || 'local') === 'local' && /^(?:[a-z]:)?[\\/]/i.test(TERMINAL_CWD ?? '')
    ? TERMINAL_CWD
    : undefined;
}

/** Two events name their conversation in `extra`: a sub-agent's start, and a tool call that a script makes. */
function readEvent(event: JsonObject): HookEvent {
  const extra = isObject(event.extra) ? event.extra : event;
  const session = optionalText(event, 'session_id') || optionalText(extra, 'task_id');
  const read = eventReader(EVENTS, TOOLS, (_, name) =>
    name === EVENTS.subAgent
      ? { start: null, prompt: '', parent: conversationOf({ session_id: session }) }
      : readTurn(TOOLS, extra),
  );
  return read({ ...event, session_id: optionalText(extra, 'child_session_id') ?? session });
}

/**
 * A hook cannot show Hermes's user a message, so a notice goes to Hermes's log. That takes stderr and a failing exit
 * code, after which stdout is still read. Hermes accepts no context before an action, so a warning is logged too.
 */
function reply({ block, context, notice }: HookAnswer, event: HookEvent | null): HookReply {
  // Hermes 0.19 runs the tool whatever the exit code, unless stdout says otherwise.
  if (block) return { exit: 2, stdout: JSON.stringify({ action: 'block', message: block }), stderr: block };
  const isTurn = event?.kind === 'turn';
  const stderr = [notice, isTurn ? '' : context].filter(Boolean).join('\n');
  const mark = isTurn && event.turn.start !== null ? BRIEFING_MARK : '';
  const stdout = isTurn && context ? JSON.stringify({ context: mark + context }) : '';
  return { exit: stderr ? 1 : 0, stdout, stderr };
}

function sampleEvent(cwd: string, sample: Sample): JsonObject {
  if (sample === 'start')
    return { hook_event_name: EVENTS.start, cwd, extra: { is_first_turn: true, user_message: '' } };
  const tool = 'command' in sample ? 'terminal' : 'write_file';
  return { hook_event_name: EVENTS.action, cwd, tool_name: tool, tool_input: sample, extra: {} };
}

function skillLines(vaultFolder: string): string {
  return `skills:\n  external_dirs:\n    - ${JSON.stringify(`${vaultFolder}/${SKILLS_FOLDER}`)}`;
}

function configLines({ root, hook }: Machine): string {
  const handler = [
    `    - command: '${hook.shellLine.replaceAll("'", "''")}'`,
    `      timeout: ${hook.timeoutSeconds}`,
  ];
  return [
    'hooks:',
    `  ${EVENTS.action}:`,
    ...handler,
    `      matcher: "${Object.keys(TOOLS).join('|')}"`,
    `  ${EVENTS.prompt}:`,
    ...handler,
    `  ${EVENTS.subAgent}:`,
    ...handler,
    skillLines(root),
  ].join('\n');
}

function readConfig(machine: Machine, file: string, yaml: string): FoundHooks {
  const { root, env, join, diskPath, parseYaml, hook } = machine;
  const invalid = new Refusal(
    `${file} is not valid YAML. Repair it. A key such as "hooks" may appear only once.`,
  );
  let config: unknown;
  try {
    config = parseYaml(yaml) ?? {};
  } catch {
    throw invalid;
  }
  if (!isObject(config)) throw invalid;

  // The file has the hooks of all the user's vaults, and `doctor` must run only this vault's.
  const isForThisVault = (command: string): boolean =>
    command === hook.shellLine ||
    !command.includes(' --vault ') ||
    command.replace(/["']/g, '').endsWith(` --vault ${root}`);
  const hooks = Object.entries(isObject(config.hooks) ? config.hooks : {}).flatMap(([event, handlers]) =>
    objectsIn(handlers).flatMap(({ command, matcher }) =>
      hook.isOurs(command) && isForThisVault(command) ? { event, matcher, command } : [],
    ),
  );

  const skills = join(root, SKILLS_FOLDER);
  const findsSkill = [valueAt(config, ['skills', 'external_dirs'])]
    .flat()
    .some(
      (each) =>
        typeof each === 'string' && diskPath(join(file, '..'), each) === diskPath(root, SKILLS_FOLDER),
    );
  const unapproved =
    isOn(config.hooks_auto_accept) || isOn(env.HERMES_ACCEPT_HOOKS) ? [] : withoutApproval(machine, hooks);
  const { enabled, max_chars } = { ...objectsIn([valueAt(config, ['hooks', 'output_spill'])])[0] };
  const faults = [
    !findsSkill && `"skills.external_dirs" lacks ${skills}, so the skill is not loaded. Add it.`,
    unapproved.length > 0 &&
      `Hermes skips a hook until you approve it, and these are not approved: ${unapproved.join(', ')}. Start "hermes" in a terminal, and answer "y" for each.`,
    isOn(env.HERMES_SAFE_MODE) && 'HERMES_SAFE_MODE is on, so no hook runs. Unset it.',
    enabled !== false &&
      Number(max_chars) > 0 &&
      Number(max_chars) < BRIEFING_CAP &&
      `"hooks.output_spill.max_chars" is under ${BRIEFING_CAP}, so Hermes may cut a briefing short. Raise it.`,
  ];
  return { hooks, problems: faults.flatMap((message) => (message ? { file, line: null, message } : [])) };
}

function isOn(setting: unknown): boolean {
  return setting === true || (typeof setting === 'string' && /^(?:1|true|yes|on)$/i.test(setting.trim()));
}

/** The events of these hooks that the user has not approved. An approval is for one event and one exact command. */
function withoutApproval(machine: Machine, hooks: readonly ConfiguredHook[]): string[] {
  const allowlist = parseObject(machine.readText(inHermesHome(machine, 'shell-hooks-allowlist.json')));
  const isApproved = ({ event, command }: ConfiguredHook): boolean =>
    objectsIn(allowlist?.approvals).some(
      (each) => each.event === event && each.command === String(command).trim(),
    );
  return hooks.filter((hook) => !isApproved(hook)).map(({ event }) => event);
}

function inHermesHome({ env, home, join }: Machine, path: string): string {
  return join(env.HERMES_HOME || join(home, '.hermes'), path);
}
