/** Who said what in a Claude Code JSONL file or a plain-text chat, one line at a time. */
import { isObject, parseObject } from '../../json.ts';
import { AGENTS } from '../supported/index.ts';

interface Utterance {
  /** Null in plain text that names no speaker. */
  speaker: 'user' | 'agent' | null;
  text: string;
  /** Whether this line continues the turn of the line before. */
  continues: boolean;
}

/** Null for a line in which nobody speaks. A `fence` line opens or closes a block of code. */
export type LineReader = (line: string) => Utterance | 'unreadable' | 'fence' | null;

/** The day or time that a log puts before a speaker's name. */
const STAMP = /^[[(]?(?=\d{4}-\d\d|\d\d?:\d\d)[\d:.,TZ +-]{4,40}(?:[AP]M|UTC)?[\])]?[ -]{0,3}/;
/** A chat calls an agent by the first word of its name. */
const AGENT_NAMES = AGENTS.flatMap(({ name }) => /\w+/.exec(name) ?? []).join('|');
/** A speaker's name at the start of a line. The first group is the user, and the second a tool. */
const LABEL = new RegExp(
  String.raw`^[#*[ ]{0,6}(?:(user|human|you|me)|assistant|agent|ai|${AGENT_NAMES}|chatgpt|(tool|tool result|system))(?: said)?(?:[*\]]{0,2}:\*{0,2}|[*\]]{1,2}|\s*$)\s*`,
  'i',
);
/** How Claude Code's terminal and its export mark the user, the agent and a tool's result. */
const MARK = /^(?:([>❯])|[⏺●]|\s{0,4}(⎿))\s+/;
/** What Claude Code itself puts into the user's turn. */
const INJECTED_BLOCK = /^\s*<(system-reminder|ide_\w{1,40})>[^]*?<\/\1>/;
const INJECTED =
  /^\s*(?:<(?:system-reminder|task-notification|(?:local-)?command-|bash-|ide_)|\[Request interrupted)/;

/** Chooses by the file's name and its first line that is not blank. */
export function readerFor(file: string, firstLine: string): LineReader {
  return /\.jsonl$/i.test(file) || /^\s*\{\s*"/.test(firstLine) ? readRecord : plainReader();
}

function readRecord(line: string): ReturnType<LineReader> {
  const record = parseObject(line);
  if (!record) return 'unreadable';
  // A side chain is a sub-agent's conversation, whose "user" is the agent that started it.
  if (record.isMeta === true || record.isSidechain === true || record.isCompactSummary === true) return null;
  const { role = record.type, content } = isObject(record.message) ? record.message : record;
  if (role !== 'user' && role !== 'assistant') return null;
  // Tool results arrive in the user's name, as blocks of another type.
  const blocks: unknown[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  const text = blocks
    .flatMap((block) =>
      isObject(block) && block.type === 'text' && typeof block.text === 'string' ? block.text : [],
    )
    .map(withoutInjected)
    .filter((each) => !INJECTED.test(each))
    .join('\n');
  return text.trim() === '' ? null : { speaker: role === 'user' ? 'user' : 'agent', text, continues: false };
}

/** Strips the injected blocks from the start of a text. The user's own words may follow them. */
function withoutInjected(text: string): string {
  let rest = text;
  for (let found; (found = INJECTED_BLOCK.exec(rest));) rest = rest.slice(found[0].length);
  return rest;
}

function plainReader(): LineReader {
  let speaker: Utterance['speaker'] | 'tool' = null;
  let [isLabelled, isFenced] = [false, false];
  return (stamped) => {
    if (/^\s*(?:```[^`]*$|`{4}|~~~)/.test(stamped)) {
      isFenced = !isFenced;
      return 'fence';
    }
    if (isFenced) return null;
    const unstamped = stamped.replace(STAMP, '');
    const line = LABEL.test(unstamped) ? unstamped : stamped;
    const label = LABEL.exec(line);
    isLabelled ||= label !== null;
    // Where speakers have names, ">" is a quotation.
    const start = label ?? (isLabelled ? null : MARK.exec(line));
    if (start) speaker = start[1] ? 'user' : start[2] ? 'tool' : 'agent';
    if (speaker === 'tool') return null;
    return { speaker, text: line.slice(start?.[0].length ?? 0), continues: start === null };
  };
}
