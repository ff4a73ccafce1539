/** Reads what the model itself wrote, from the messages of any of the agents. */
import { isObject, objectsIn, type JsonObject } from '../json.ts';

/** What the model wrote before it next heard from the user or a tool. */
export interface Round {
  /** Its words to the user, without its thinking. */
  text: string;
  /** Its tool calls, as JSON. */
  calls: string;
  /** In milliseconds, if a transcript tells. */
  at?: number;
}

const TEXT_BLOCKS: unknown[] = ['text', 'output_text'];
const CALL_BLOCKS: unknown[] = ['tool_use', 'toolCall'];

/** Each record is a message, or a line of a transcript. */
export function roundsIn(records: readonly JsonObject[]): Round[] {
  const rounds: Round[] = [];
  let round: Round | null = null;
  for (const record of records) {
    const message = messageIn(record);
    const type = typeof message.type === 'string' ? message.type : '';
    const isCall = type.endsWith('_call');
    if (message.role !== 'assistant' && !isCall) {
      if (message.role !== undefined || type.endsWith('_output')) round = null;
      continue;
    }
    const at = typeof record.timestamp === 'string' ? Date.parse(record.timestamp) : NaN;
    if (!round) rounds.push((round = { text: '', calls: '', ...(at > 0 && { at }) }));
    const { content, tool_calls } = message;
    for (const block of typeof content === 'string' ? [{ type: 'text', text: content }] : objectsIn(content))
      if (CALL_BLOCKS.includes(block.type)) round.calls += `${JSON.stringify(block)}\n`;
      else if (TEXT_BLOCKS.includes(block.type) && typeof block.text === 'string')
        round.text += `${block.text}\n`;
    for (const call of isCall ? [message] : objectsIn(tool_calls)) round.calls += `${JSON.stringify(call)}\n`;
  }
  return rounds;
}

function messageIn(record: JsonObject): JsonObject {
  const { type, payload, message } = record;
  // Codex
  if (type === 'response_item' && isObject(payload)) return payload;
  // Claude Code, which also keeps copies of requests, and words an error as if the model had said it.
  if ((type === 'assistant' || type === 'user') && isObject(message))
    return record.isApiErrorMessage === true ? {} : { ...message, role: type };
  return type === undefined ? record : {};
}
