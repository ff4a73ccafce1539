/** OpenClaw runs no hook commands, so these events come from our own plugin. docs/hooks.md has the protocol. */
import type { Answer, HookContract, Reply, Sample, Turn } from './contract.ts';
import { eventReader, objectsIn, optionalText, text, writing, type Fields, type Tools } from './fields.ts';
import { patching, running } from './patch.ts';

const EVENTS = { start: 'before_prompt_build', prompt: 'before_prompt_build', action: 'before_tool_call' };

const pathOf = (input: Fields): string => text(input, 'path', 'file_path');

const TOOLS: Tools = {
  exec: (input) => running(text(input, 'command'), optionalText(input, 'workdir')),
  write: (input) => writing(pathOf(input), text(input, 'content')),
  edit: (input) =>
    writing(
      pathOf(input),
      ...(Array.isArray(input.edits) ? objectsIn(input.edits) : [input]).map((edit) =>
        text(edit, 'newText', 'new_string'),
      ),
    ),
  apply_patch: (input) => patching(text(input, 'input')),
};

export const openClaw: HookContract = {
  events: EVENTS,
  matcher: Object.keys(TOOLS).join('|'),
  briefingCap: 10_000,
  reasonCap: 4000,
  read: eventReader(EVENTS, TOOLS, readTurn),
  reply,
  sampleEvent,
};

function readTurn(event: Fields): Turn {
  return { start: event.first_turn === true, prompt: text(event, 'prompt') };
}

function reply({ block, context, notice }: Answer): Reply {
  if (block) return { exit: 2, stdout: '', stderr: block };
  return { exit: notice ? 1 : 0, stdout: context ? JSON.stringify({ context }) : '', stderr: notice ?? '' };
}

function sampleEvent(cwd: string, sample: Sample): Fields {
  if (sample === 'start') return { hook_event_name: EVENTS.start, cwd, first_turn: true, prompt: '' };
  const tool = 'command' in sample ? 'exec' : 'write';
  return { hook_event_name: EVENTS.action, cwd, tool_name: tool, tool_input: sample };
}
