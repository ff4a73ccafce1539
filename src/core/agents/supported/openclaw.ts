/** OpenClaw runs no hook commands, so these events come from a plugin of ours. docs/hooks.md has the protocol. */
import { objectsIn, valueAt, type JsonObject } from '../../json.ts';
import type { Agent, FoundHooks, Machine } from '../definition/agent.ts';
import type { HookAnswer, HookReply, Sample, Turn } from '../definition/protocol.ts';
import {
  eventReader,
  lastTurn,
  optionalText,
  patching,
  readContextReply,
  reading,
  running,
  text,
  writing,
  type Tools,
} from '../definition/read-event.ts';
import { parseConfig } from './openclaw-config.ts';

const PLUGIN_ID = 'mistake-ledger';
const PLUGIN_FOLDER = '.mistake-ledger/openclaw';
const SKILLS_FOLDER = '.agents/skills';
const EVENTS = {
  start: 'before_prompt_build',
  prompt: 'before_prompt_build',
  action: 'before_tool_call',
  answer: 'agent_end',
};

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
  read: (input) => reading(pathOf(input)),
  ls: (input) => reading(optionalText(input, 'path')),
};

export const openClaw: Agent = {
  id: 'openclaw',
  name: 'OpenClaw',
  skillsFolder: SKILLS_FOLDER,
  instructionFile: 'AGENTS.md',
  hooks: {
    events: EVENTS,
    tools: Object.keys(TOOLS),
    briefingCap: 10_000,
    reasonCap: 4000,
    forgetsEachTurn: true,
    readEvent: eventReader(EVENTS, TOOLS, readTurn, ({ messages }) => ({
      last: '',
      messages: lastTurn(messages),
    })),
    reply,
    sampleEvent,
    readReply: readContextReply,
  },
  setUp: {
    pluginFiles,
    userSettings: {
      file: configFile,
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

function pluginFiles({ root, hook, version, openClawPlugin }: Machine): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return {
    [`${PLUGIN_FOLDER}/index.mjs`]: openClawPlugin,
    [`${PLUGIN_FOLDER}/hook.json`]: json({ command: hook.words, tools: Object.keys(TOOLS), vault: root }),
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
      contracts: { agentToolResultMiddleware: ['openclaw'] },
      configSchema: { type: 'object', additionalProperties: false, properties: {} },
    }),
  };
}

function configLines({ root }: Machine): string {
  const entries = { [PLUGIN_ID]: { enabled: true, hooks: { allowConversationAccess: true } } };
  const plugins = { load: { paths: [`${root}/${PLUGIN_FOLDER}`] }, entries };
  return JSON.stringify({ plugins, skills: { load: { extraDirs: [`${root}/${SKILLS_FOLDER}`] } } }, null, 2);
}

function configFile({ env, home, join }: Machine): string {
  const profile =
    env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== 'default' ? `-${env.OPENCLAW_PROFILE}` : '';
  const folder = env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || home, `.openclaw${profile}`);
  return env.OPENCLAW_CONFIG_PATH || join(folder, 'openclaw.json');
}

function readConfig(machine: Machine, file: string, json5: string): FoundHooks {
  const { root, hook, env, diskPath } = machine;
  const config = parseConfig(machine, file, json5);
  const setting = (path: string): unknown => valueAt(config, path.split('.'));
  const texts = (path: string): string[] => [setting(path)].flat().filter((each) => typeof each === 'string');
  const hasFolder = (path: string, folder: string): boolean =>
    texts(path)
      .map((each) => each.replace(/\$\{(\w+)\}/g, (written, name: string) => env[name] ?? written))
      .some((each) => diskPath(machine.home, each) === diskPath(root, folder));
  const hasId = (path: string): boolean => texts(path).some((id) => id.trim().toLowerCase() === PLUGIN_ID);

  const entry = `plugins.entries.${PLUGIN_ID}`;
  const add = 'Add what "mistake-ledger connect openclaw" prints.';
  const faults = [
    !hasFolder('plugins.load.paths', PLUGIN_FOLDER) &&
      `The plugin is missing from "plugins.load.paths", so no hook runs. ${add}`,
    ...['plugins.enabled', `${entry}.enabled`].map(
      (path) => setting(path) === false && `"${path}" is false, so no hook runs. Set it to true.`,
    ),
    hasId('plugins.deny') && `"plugins.deny" has "${PLUGIN_ID}", so no hook runs. Remove it there.`,
    texts('plugins.allow').length > 0 &&
      !hasId('plugins.allow') &&
      `"plugins.allow" lacks "${PLUGIN_ID}", so no hook runs. Add it there.`,
    setting(`${entry}.hooks.allowConversationAccess`) !== true &&
      `"allowConversationAccess" is not on, so no briefing arrives. ${add}`,
    setting(`${entry}.hooks.allowPromptInjection`) === false &&
      `"${entry}.hooks.allowPromptInjection" is false, so no briefing arrives. Remove it.`,
    !hasFolder('skills.load.extraDirs', SKILLS_FOLDER) &&
      !hasFolder('agents.defaults.workspace', '.') &&
      `"skills.load.extraDirs" lacks ${root}/${SKILLS_FOLDER}, so the skill is not loaded. ${add}`,
  ];
  return {
    hooks: [EVENTS.action, EVENTS.prompt, EVENTS.answer].map((event) => ({
      event,
      matcher: null,
      command: hook.words,
    })),
    problems: faults.flatMap((message) => (message ? { file, line: null, message } : [])),
  };
}
