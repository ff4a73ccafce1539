/** Reads the JSON Lines that Claude Code, Codex, Hermes and OpenClaw write. */
import { isObject, objectsIn, parseObject, type JsonObject } from '../../json.ts';
import { typedPart } from './injected.ts';
import type { LineReader, Utterance } from './utterance.ts';

const TEXT_BLOCKS: unknown[] = ['text', 'input_text', 'output_text'];
/** Keeps an admission from being paired with the last words of another conversation. */
const NEW_CONVERSATION: Utterance = { speaker: 'user', text: '', continues: false, startsConversation: true };

/** A sub-agent's conversation is skipped, since its "user" is the agent that started it. */
export function recordReader(): LineReader {
  let isSubAgent = false;
  let cwd: string | undefined;
  return (line) => {
    if (line.trim() === '') return [];
    const record = parseObject(line);
    if (!record) return 'unreadable';
    const { type, payload, source, messages } = record;
    const folder = [record.cwd, record.workspaceDir, isObject(payload) && payload.cwd].find(isText);
    cwd = Array.isArray(messages) ? folder : (folder ?? cwd);
    const heardIn = (message: JsonObject): Utterance[] =>
      utteranceOf(message).map((said) => ({ ...said, cwd, time: timeOf(record) ?? timeOf(message) }));
    if (type === 'session_meta' && isObject(payload)) {
      // A Codex sub-agent's file goes on with a copy of its parent's.
      isSubAgent ||= isObject(payload.source) && 'subagent' in payload.source;
      return isSubAgent ? [NEW_CONVERSATION] : [];
    }
    // Hermes exports a whole conversation on each line.
    if (Array.isArray(messages))
      return [NEW_CONVERSATION, ...(source === 'subagent' ? [] : objectsIn(messages).flatMap(heardIn))];
    const isAside = [isSubAgent, record.isMeta, record.isSidechain, record.isCompactSummary].includes(true);
    return isAside ? [] : heardIn(messageIn(record));
  };
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

/** Hermes gives seconds since 1970, and the others a date and time. */
function timeOf({ timestamp, ts }: JsonObject): Date | undefined {
  const given = typeof timestamp === 'number' ? timestamp * 1000 : [timestamp, ts].find(isText);
  const time = new Date(given ?? NaN);
  return time.getFullYear() >= 2000 && time.getFullYear() <= 9999 ? time : undefined;
}

function messageIn(record: JsonObject): JsonObject {
  const { type, payload, data, message } = record;
  // Codex
  if (type === 'response_item' && isObject(payload)) return payload;
  // OpenClaw
  if (isObject(data) && isObject(data.message)) return data.message;
  // Claude Code
  return { role: type, ...(isObject(message) ? message : record) };
}

function utteranceOf(message: JsonObject): Utterance[] {
  const { role, content } = message;
  if (role !== 'user' && role !== 'assistant') return [];
  // Tool results arrive in the user's name, as blocks of another type.
  const blocks = Array.isArray(content) ? objectsIn(content) : [{ type: 'text', text: content }];
  const text = blocks
    .flatMap(({ type, text: words }, at) => {
      if (!TEXT_BLOCKS.includes(type) || typeof words !== 'string') return [];
      return role === 'assistant' ? words : isFromCodex(message, at) ? [] : typedPart(words);
    })
    .join('\n');
  return text.trim() === '' ? [] : [{ speaker: role === 'user' ? 'user' : 'agent', text, continues: false }];
}

/** Newer versions of Codex note who wrote each block of a message. */
function isFromCodex(
  { internal_chat_message_metadata_passthrough: notes }: JsonObject,
  block: number,
): boolean {
  const origin = isObject(notes) ? objectsIn(notes.content_item_metadata)[block]?.provenance : null;
  return isObject(origin) && (origin.type === 'harness' || origin.type === 'tool');
}
