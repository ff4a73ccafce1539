import { isObject, type JsonObject } from '../../json.ts';
import type { Agent, Machine } from '../definition/agent.ts';
import type { HookAnswer, HookEvent, HookReply, Said, Sample } from '../definition/protocol.ts';
import {
  conversationOf,
  eventReader,
  lastTurn,
  optionalText,
  patching,
  reading,
  running,
  text,
  writing,
  type Tools,
} from '../definition/read-event.ts';
import {
  BRIEFING_CAP,
  configFile,
  configLines,
  readConfig,
  skillLines,
  SKILLS_FOLDER,
  userEdits,
} from './hermes-config.ts';
import { BRIEFING_MARK, readTurn } from './hermes-history.ts';

const EVENTS = {
  start: 'pre_llm_call',
  prompt: 'pre_llm_call',
  action: 'pre_tool_call',
  subAgent: 'subagent_start',
  answer: 'post_llm_call',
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
  // The tools that its script calls have events of their own.
  execute_code: () => ({}),
};

/** The settings of each hook, besides its command. */
const HOOKS = {
  [EVENTS.action]: { matcher: Object.keys(TOOLS).join('|') },
  [EVENTS.prompt]: {},
  [EVENTS.subAgent]: {},
  [EVENTS.answer]: {},
};

const LAST_STEP =
  'Then start "hermes" in a terminal, and approve each hook when it asks. Restart its gateway, if you run one.';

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
    userSettings: { file: configFile, lines: (machine) => configLines(machine, HOOKS), read: readConfig },
    user: {
      edits: (machine, file) => userEdits(machine, file, HOOKS),
      would:
        "merge these lines for you, and add a plugin that brings a workflow's lessons with a tool's result instead of the next prompt",
      lastStep: `Run "hermes plugins enable mistake-ledger". ${LAST_STEP}`,
    },
    lastStep: LAST_STEP,
  },
};

/** A gateway runs in ~/.hermes and a worktree session in the checkout, while their tools start in TERMINAL_CWD. */
function startFolder({ TERMINAL_CWD, TERMINAL_ENV }: Machine['env']): string | undefined {
  // In a container or over SSH, that is no folder of this machine.
  return (TERMINAL_ENV || 'local') === 'local' && /^(?:[a-z]:)?[\\/]/i.test(TERMINAL_CWD ?? '')
    ? TERMINAL_CWD
    : undefined;
}

/** A sub-agent and a script each start in the folder of their parent, and their events have an id of their own. */
function readEvent(event: JsonObject): HookEvent {
  const extra = isObject(event.extra) ? event.extra : event;
  const task = optionalText(extra, 'task_id');
  const session_id = optionalText(event, 'session_id') || task;
  const read = eventReader(
    EVENTS,
    TOOLS,
    () => readTurn(TOOLS, extra),
    () => readSaid(extra),
  )({ ...event, session_id });
  if (read.name !== EVENTS.subAgent && event.tool_name !== 'execute_code') return read;
  return {
    name: read.name,
    cwd: read.cwd,
    conversation: conversationOf({ session_id: optionalText(extra, 'child_session_id') ?? task }),
    kind: 'turn',
    turn: { start: null, prompt: '', parent: read.conversation },
  };
}

function readSaid(extra: JsonObject): Said {
  return {
    last: optionalText(extra, 'assistant_response') ?? '',
    messages: lastTurn(extra.conversation_history),
  };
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
  const stdout = isTurn && context ? JSON.stringify({ context: context + mark }) : '';
  return { exit: stderr ? 1 : 0, stdout, stderr };
}

function sampleEvent(cwd: string, sample: Sample): JsonObject {
  if (sample === 'start')
    return { hook_event_name: EVENTS.start, cwd, extra: { is_first_turn: true, user_message: '' } };
  const tool = 'command' in sample ? 'terminal' : 'write_file';
  return { hook_event_name: EVENTS.action, cwd, tool_name: tool, tool_input: sample, extra: {} };
}
