/** Hermes has no event for a start, a resume or a compaction, but it sends the whole history with each prompt. */
import { isObject, objectsIn, type JsonObject } from '../../json.ts';
import type { ToolCall, Turn } from '../definition/protocol.ts';
import { optionalText, readToolCall, text, type Tools } from '../definition/read-event.ts';

/** Hermes appends our text to the user's message. This line ends a full briefing, so that it can be found there. */
export const BRIEFING_MARK = '\n\n(From Mistake Ledger, for this whole conversation.)';
const SUMMARY_MARK = '[CONTEXT COMPACTION';

export function readTurn(tools: Tools, extra: JsonObject): Turn {
  const history = objectsIn(extra.conversation_history);
  // Only an event with a turn's id has the true history. One that is typed by hand has none, nor has our plugin's.
  const hasLost = extra.turn_id !== undefined && !holdsBriefing(history);
  return {
    // If the field is missing we brief: one briefing too many does less harm than none.
    start: extra.is_first_turn !== false ? 'new' : hasLost ? 'compacted' : null,
    prompt: textOf(extra.user_message),
    // Hermes 0.19 adds nothing to a message that is a list of parts.
    mayNotArrive: Array.isArray(extra.user_message),
    earlier: unwarnedCalls(tools, history),
  };
}

/** Not after a compaction, nor when a client of the API server keeps the history. `api_content` is what the model got. */
function holdsBriefing(history: readonly JsonObject[]): boolean {
  const summary = history
    .map(({ role, content }) => role !== 'tool' && textOf(content).includes(SUMMARY_MARK))
    .lastIndexOf(true);
  return history
    .slice(Math.max(summary, 0))
    .some(
      ({ role, content, api_content }) =>
        role === 'user' && textOf(api_content ?? content).includes(BRIEFING_MARK),
    );
}

/** A message with a picture is a list of parts. */
function textOf(message: unknown): string {
  if (typeof message === 'string') return message;
  return objectsIn(message)
    .flatMap((part) => optionalText(part, 'text') ?? [])
    .join('\n');
}

/**
 * The tool calls of the last turn, newest first, but for those whose result has a warning from our plugin. The
 * history may or may not end with the prompt of this turn.
 */
function unwarnedCalls(tools: Tools, history: readonly JsonObject[]): ToolCall[] {
  const roles = history.map(({ role }) => role);
  const turn = history.slice(roles.lastIndexOf('user', roles.lastIndexOf('assistant')) + 1);
  const warned = turn
    .filter(({ role, content }) => role === 'tool' && textOf(content).includes('Warning from lesson'))
    .map(({ tool_call_id }) => tool_call_id);
  return turn
    .flatMap((message) => objectsIn(message.tool_calls))
    .filter(({ id }) => !warned.includes(id))
    .flatMap(({ function: called }) => {
      try {
        return isObject(called)
          ? readToolCall(tools, text(called, 'name'), JSON.parse(text(called, 'arguments')))
          : [];
      } catch {
        // A call with malformed arguments never ran, so it needs no warning.
        return [];
      }
    })
    .reverse();
}
