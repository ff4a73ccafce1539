import { isObject } from '../../is-object.ts';
import type { Answer, HookContract, HookEvent, Reply, Sample, ToolCall, Turn } from './contract.ts';
import {
  eventReader,
  objectsIn,
  optionalText,
  readToolCall,
  text,
  writing,
  type Fields,
  type Tools,
} from './fields.ts';
import { patching, running } from './patch.ts';

const EVENTS = { start: 'pre_llm_call', prompt: 'pre_llm_call', action: 'pre_tool_call' };

const TOOLS: Tools = {
  terminal: (input) => running(text(input, 'command'), optionalText(input, 'workdir')),
  write_file: (input) => writing(text(input, 'path'), text(input, 'content')),
  patch: (input) =>
    input.mode === 'patch' || input.path === undefined
      ? patching(text(input, 'patch'))
      : writing(text(input, 'path'), text(input, 'new_string')),
};

export const hermes: HookContract = {
  events: EVENTS,
  matcher: Object.keys(TOOLS).join('|'),
  briefingCap: 10_000,
  reasonCap: 400,
  isMachineWide: true,
  read: eventReader(EVENTS, TOOLS, readTurn),
  reply,
  sampleEvent,
};

function readTurn(event: Fields): Turn {
  const extra = isObject(event.extra) ? event.extra : event;
  return {
    // One briefing too many does less harm than none.
    start: extra.is_first_turn !== false,
    prompt: promptOf(extra.user_message),
    earlier: lastTurnCalls(objectsIn(extra.conversation_history)),
  };
}

/** A message with a picture is a list of parts. */
function promptOf(message: unknown): string {
  if (typeof message === 'string') return message;
  return objectsIn(message)
    .flatMap((part) => optionalText(part, 'text') ?? [])
    .join('\n');
}

/** Newest first. The history may or may not end with the prompt of this turn. */
function lastTurnCalls(history: readonly Fields[]): ToolCall[] {
  const roles = history.map(({ role }) => role);
  const from = roles.lastIndexOf('user', roles.lastIndexOf('assistant'));
  return history
    .slice(from + 1)
    .flatMap((message) => objectsIn(message.tool_calls))
    .flatMap(({ function: called }) => {
      try {
        return isObject(called)
          ? readToolCall(TOOLS, text(called, 'name'), JSON.parse(text(called, 'arguments')))
          : [];
      } catch {
        // A call that the model got wrong did nothing to warn of.
        return [];
      }
    })
    .reverse();
}

/**
 * Hermes has no way to address its user. It logs stderr as a warning only after a failing exit code, and still
 * reads stdout then. Before an action it takes no context, so a warning goes to that log too.
 */
function reply({ block, context, notice }: Answer, event: HookEvent | null): Reply {
  if (block) return { exit: 2, stdout: '', stderr: block };
  const isTurn = event?.kind === 'turn';
  const stderr = [notice, isTurn ? '' : context].filter(Boolean).join('\n');
  return { exit: stderr ? 1 : 0, stdout: isTurn && context ? JSON.stringify({ context }) : '', stderr };
}

function sampleEvent(cwd: string, sample: Sample): Fields {
  if (sample === 'start')
    return { hook_event_name: EVENTS.start, cwd, extra: { is_first_turn: true, user_message: '' } };
  const tool = 'command' in sample ? 'terminal' : 'write_file';
  return { hook_event_name: EVENTS.action, cwd, tool_name: tool, tool_input: sample, extra: {} };
}
