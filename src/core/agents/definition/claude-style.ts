/** The events and replies of Claude Code, which Codex has adopted. The two differ in their tools and caps. */
import { isObject, type JsonObject } from '../../json.ts';
import type { HookAnswer, HookEvent, HookProtocol, HookReply, Said, Sample, Turn } from './protocol.ts';
import { conversationOf, eventReader, optionalText, text, type Tools } from './read-event.ts';

const EVENTS = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  action: 'PreToolUse',
  subAgent: 'SubagentStart',
  answer: 'Stop',
  subAgentAnswer: 'SubagentStop',
};

export function claudeStyle(
  tools: Tools,
  sampleWrite: (path: string, content: string) => { tool_name: string; tool_input: JsonObject },
): Omit<HookProtocol, 'briefingCap' | 'reasonCap'> {
  const sampleEvent = (cwd: string, sample: Sample): JsonObject => {
    if (sample === 'start') return { hook_event_name: EVENTS.start, cwd, source: 'startup' };
    const call =
      'command' in sample
        ? { tool_name: 'Bash', tool_input: sample }
        : sampleWrite(sample.path, sample.content);
    return { hook_event_name: EVENTS.action, cwd, ...call };
  };
  return {
    events: EVENTS,
    tools: Object.keys(tools),
    readEvent: eventReader(EVENTS, tools, readTurn, readSaid),
    reply,
    sampleEvent,
    readReply,
  };
}

function readTurn(event: JsonObject, name: string): Turn {
  // A sub-agent's events may name its parent's transcript.
  const transcript = event.agent_id ? undefined : optionalText(event, 'transcript_path');
  if (name === EVENTS.prompt) return { start: null, prompt: text(event, 'prompt'), transcript };
  const { source, session_id } = event;
  if (name === EVENTS.subAgent)
    return { start: 'new', prompt: '', startedBy: conversationOf({ session_id }) };
  return { start: source === 'compact' ? 'compacted' : source === 'resume' ? 'resumed' : 'new', prompt: '' };
}

function readSaid(event: JsonObject, name: string): Said {
  return {
    last: optionalText(event, 'last_assistant_message') ?? '',
    transcript: optionalText(event, name === EVENTS.answer ? 'transcript_path' : 'agent_transcript_path'),
  };
}

/**
 * A notice goes out as `systemMessage` with exit 0, which both show to the user. After a failing exit code
 * Codex shows only the number, and drops the context.
 */
function reply({ block, context, notice }: HookAnswer, event: HookEvent | null): HookReply {
  if (block) return { exit: 2, stdout: '', stderr: block };
  const output = {
    ...(notice && { systemMessage: notice }),
    ...(context &&
      event && { hookSpecificOutput: { hookEventName: event.name, additionalContext: context } }),
  };
  return { exit: 0, stdout: notice || context ? JSON.stringify(output) : '', stderr: notice ?? '' };
}

function readReply({ exit, stderr }: HookReply, { hookSpecificOutput: output }: JsonObject): HookAnswer {
  if (exit === 2) return { block: stderr };
  return { context: isObject(output) ? optionalText(output, 'additionalContext') : undefined };
}
