/** OpenClaw runs no hook commands, so these events come from a plugin of ours. docs/hooks.md has the protocol. */
import { objectsIn, type JsonObject } from '../../json.ts';
import type { Agent, FoundHooks, Machine } from '../definition/agent.ts';
import type { HookAnswer, HookReply, Sample, Turn } from '../definition/protocol.ts';
import {
  eventReader,
  optionalText,
  patching,
  readContextReply,
  running,
  text,
  writing,
  type Tools,
} from '../definition/read-event.ts';

const PLUGIN_ID = 'mistake-ledger';
const PLUGIN_FOLDER = '.mistake-ledger/openclaw';
const EVENTS = { start: 'before_prompt_build', prompt: 'before_prompt_build', action: 'before_tool_call' };

const pathOf = (input: JsonObject): string => text(input, 'path', 'file_path');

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

/** It follows OpenClaw's documentation of plugin hooks and of `apply_patch`. */
export const openClaw: Agent = {
  id: 'openclaw',
  name: 'OpenClaw',
  skillsFolder: '.agents/skills',
  instructionFile: 'AGENTS.md',
  hooks: {
    events: EVENTS,
    tools: Object.keys(TOOLS),
    briefingCap: 10_000,
    reasonCap: 4000,
    readEvent: eventReader(EVENTS, TOOLS, readTurn),
    reply,
    sampleEvent,
    readReply: readContextReply,
  },
  setUp: {
    pluginFiles,
    userSettings: {
      file: ({ env, home, join }) => env.OPENCLAW_CONFIG_PATH || join(home, '.openclaw', 'openclaw.json'),
      lines: configLines,
      read: readConfig,
    },
    lastStep: 'Then restart the OpenClaw gateway.',
  },
};

function readTurn(event: JsonObject): Turn {
  return { start: event.first_turn === true ? 'new' : null, prompt: text(event, 'prompt') };
}

function reply({ block, context, notice }: HookAnswer): HookReply {
  if (block) return { exit: 2, stdout: '', stderr: block };
  return { exit: notice ? 1 : 0, stdout: context ? JSON.stringify({ context }) : '', stderr: notice ?? '' };
}

function sampleEvent(cwd: string, sample: Sample): JsonObject {
  if (sample === 'start') return { hook_event_name: EVENTS.start, cwd, first_turn: true, prompt: '' };
  const tool = 'command' in sample ? 'exec' : 'write';
  return { hook_event_name: EVENTS.action, cwd, tool_name: tool, tool_input: sample };
}

function pluginFiles({ hook, version, openClawPlugin }: Machine): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return {
    [`${PLUGIN_FOLDER}/index.mjs`]: openClawPlugin,
    [`${PLUGIN_FOLDER}/hook.json`]: json({ command: hook.words, tools: Object.keys(TOOLS) }),
    [`${PLUGIN_FOLDER}/package.json`]: json({
      name: PLUGIN_ID,
      version,
      private: true,
      type: 'module',
      openclaw: { extensions: ['./index.mjs'] },
    }),
    [`${PLUGIN_FOLDER}/openclaw.plugin.json`]: json({
      id: PLUGIN_ID,
      name: 'Mistake Ledger',
      description: 'Briefs the agent on recorded lessons, and checks its actions against their guards.',
      activation: { onStartup: true },
      configSchema: { type: 'object', additionalProperties: false, properties: {} },
    }),
  };
}

function configLines({ root }: Machine): string {
  const entries = { [PLUGIN_ID]: { enabled: true, hooks: { allowConversationAccess: true } } };
  return JSON.stringify({ plugins: { load: { paths: [`${root}/${PLUGIN_FOLDER}`] }, entries } }, null, 2);
}

/** The config is JSON5, for which we have no parser, so its text is only searched. */
function readConfig({ root, home, hook }: Machine, file: string, json5: string): FoundHooks {
  const config = json5.replaceAll('\\\\', '/').replace(/(["'])~/g, (_, quote: string) => quote + home);
  const fault = !config.includes(`${root}/${PLUGIN_FOLDER}`)
    ? 'The plugin is missing from "plugins.load.paths", so no hook runs.'
    : !/allowConversationAccess["']?\s*:\s*true/.test(config) &&
      '"allowConversationAccess" is not on, so no briefing arrives.';
  const message = `${fault} Add what "mistake-ledger connect openclaw" prints.`;
  return {
    hooks: [EVENTS.action, EVENTS.prompt].map((event) => ({ event, matcher: null, command: hook.words })),
    problems: fault ? [{ file, line: null, message }] : [],
  };
}
