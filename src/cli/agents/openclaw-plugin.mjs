/**
 * Mistake Ledger for OpenClaw, written by `mistake-ledger connect openclaw`. It hands each event to the command
 * in hook.json. OpenClaw blocks a tool when a handler throws, so every failure here is logged and goes no further.
 */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {{ sessionKey?: string, sessionId?: string, workspaceDir?: string }} Context
 * @typedef {{ toolName: string, toolCallId?: string, params: unknown }} ToolEvent
 * @typedef {{ role?: string, content?: { text?: string }[] }} Message
 * @typedef {{ prompt: string, currentUserMessage?: string, messages?: Message[] }} PromptEvent
 * @typedef {{ toolCallId: string, result: { content: object[] } }} ResultEvent
 * @typedef {{ id: string, workspace?: string, waiting: Map<string, string> }} Session `waiting` is text for the model, by call
 * @typedef {{
 *   on: <Event>(name: string, handler: (event: Event, context?: Context) => Promise<object | undefined>) => void,
 *   registerAgentToolResultMiddleware?: (
 *     handler: (event: ResultEvent, context: Context) => object | undefined,
 *     options: { runtimes: string[] },
 *   ) => void,
 *   logger: { warn: (message: string) => void },
 *   config?: { agents?: { defaults?: { workspace?: string } } },
 * }} Api
 */

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
const TIMEOUT_MILLISECONDS = 10_000;
const BLOCKED = 2;
const MOST = { sessions: 200, waiting: 50 };

/** @returns {{ command: [string, ...string[]], tools: string[], vault: string }} */
function readSettings() {
  return JSON.parse(readFileSync(`${FOLDER}hook.json`, 'utf8'));
}

/**
 * @param {object} event
 * @returns {Promise<{ block?: string, context?: string, notice?: string }>}
 */
async function ask(event) {
  const [program, ...args] = readSettings().command;
  // A service's PATH may have no Node, but OpenClaw itself runs on one.
  const env = { ...process.env, PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) };
  const child = spawn(program, args, { cwd: FOLDER, env, timeout: TIMEOUT_MILLISECONDS, windowsHide: true });
  const ended = new Promise((resolve, reject) => {
    child.on('close', (code, signal) => resolve(code ?? signal)).on('error', reject);
  });
  // A command that ends without reading shows its failure in its exit code.
  child.stdin.on('error', () => undefined).end(JSON.stringify(event));
  const [exit, stdout, stderr] = await Promise.all([ended, text(child.stdout), text(child.stderr)]);
  // Another program, such as a shell, may exit 2 for a failure of its own.
  if (exit === BLOCKED && stderr.startsWith('Blocked by')) return { block: stderr.trim() };
  return {
    context: stdout === '' ? undefined : JSON.parse(stdout).context,
    notice: exit === 0 ? undefined : stderr.trim() || `Mistake Ledger: the hook ended with ${exit}.`,
  };
}

/**
 * OpenClaw loads this module more than once, and one copy may get a call while another gets its result.
 * @type {typeof globalThis & { mistakeLedgerSessions?: Map<string, Session> }}
 */
const shared = globalThis;
const sessions = (shared.mistakeLedgerSessions ??= new Map());

/**
 * A tool event lacks the workspace, so it is kept from the prompt.
 * @param {Context} context
 * @param {Api} api
 */
function sessionOf({ sessionKey, sessionId, workspaceDir }, { config }) {
  // The key outlasts a compaction, which may change the id.
  const id = sessionKey ?? sessionId ?? '';
  /** @type {Session} */
  const session = sessions.get(id) ?? { id, waiting: new Map() };
  session.workspace = workspaceDir ?? session.workspace ?? config?.agents?.defaults?.workspace;
  sessions.delete(id);
  sessions.set(id, session);
  for (const oldest of [...sessions.keys()].slice(0, -MOST.sessions)) sessions.delete(oldest);
  return session;
}

/**
 * The paragraphs of a briefing, without the lessons that came with a tool's result and are still in the history.
 * @param {string} briefing
 * @param {Message[]} messages
 */
function withoutHeldLessons(briefing, messages) {
  const isLesson = (/** @type {string} */ line) => line.startsWith('- [');
  const results = messages.flatMap(({ role, content }) => (role === 'toolResult' && content) || []);
  const held = new Set(results.flatMap((block) => block.text?.split('\n').filter(isLesson) ?? []));
  return briefing.split('\n\n').flatMap((paragraph) => {
    const lines = paragraph.split('\n');
    const kept = lines.filter((line) => !held.has(line));
    return kept.length === lines.length || kept.some(isLesson) ? kept.join('\n') : [];
  });
}

/** @param {string[]} parts */
function joined(parts) {
  return parts.filter(Boolean).join('\n\n') || undefined;
}

/** @param {Api} api */
function register(api) {
  /**
   * @template Event
   * @param {string} name
   * @param {(event: Event, session: Session, send: typeof ask) => Promise<object | undefined>} handle
   */
  const on = (name, handle) =>
    api.on(name, async (/** @type {Event} */ event, context = {}) => {
      try {
        const session = sessionOf(context, api);
        const common = { hook_event_name: name, session_id: session.id, cwd: session.workspace ?? FOLDER };
        return await handle(event, session, async (fields) => {
          const answer = await ask({ ...common, ...fields });
          if (answer.notice) api.logger.warn(answer.notice);
          return answer;
        });
      } catch (error) {
        api.logger.warn(`Mistake Ledger: nothing was checked. ${error}`);
        return undefined;
      }
    });

  on('before_tool_call', async (/** @type {ToolEvent} */ event, { waiting }, send) => {
    if (!readSettings().tools.includes(event.toolName)) return undefined;
    const { block, context } = await send({ tool_name: event.toolName, tool_input: event.params });
    if (block) return { block: true, blockReason: block };
    if (context && waiting.size < MOST.waiting) waiting.set(event.toolCallId ?? context, context);
    return undefined;
  });

  // The event before a call takes no text, so the text goes with the call's result.
  api.registerAgentToolResultMiddleware?.(
    ({ toolCallId, result }, context) => {
      const { waiting } = sessionOf(context, api);
      const added = waiting.get(toolCallId);
      if (added === undefined) return undefined;
      waiting.delete(toolCallId);
      return { result: { ...result, content: [...result.content, { type: 'text', text: added }] } };
    },
    { runtimes: ['openclaw'] },
  );

  on('before_prompt_build', async (/** @type {PromptEvent} */ event, { waiting }, send) => {
    const { messages = [] } = event;
    const { context = '' } = await send({
      prompt: event.currentUserMessage ?? event.prompt,
      first_turn: !messages.some(({ role }) => role === 'assistant' || role === 'compactionSummary'),
    });
    // Text is still waiting if the call ran in a harness whose results a plugin cannot change.
    const late = [...new Set(waiting.values())].join('\n\n');
    waiting.clear();
    // OpenClaw drops both fields from its history, so the hook answers each prompt with all that the model should
    // know. What is only for this turn stays out of the system prompt, which the provider can then keep cached.
    const parts = withoutHeldLessons(context, messages);
    const isForThisTurn = (/** @type {string} */ part) => part.startsWith('Mistake Ledger:');
    return {
      appendSystemContext: joined(parts.filter((part) => !isForThisTurn(part))),
      prependContext: joined([late && `About your last turn:\n${late}`, ...parts.filter(isForThisTurn)]),
    };
  });

  on('agent_end', async (/** @type {{ messages?: Message[] }} */ { messages = [] }, _, send) => {
    const turn = messages.slice(messages.map(({ role }) => role).lastIndexOf('user') + 1);
    await send({
      messages: turn.map(({ role, content }) => (role === 'assistant' ? { role, content } : { role })),
    });
    return undefined;
  });

  // OpenClaw's default workspace is outside the vault, where "mistake-ledger add" would not find it.
  on('resolve_exec_env', () => Promise.resolve({ MISTAKE_LEDGER_VAULT: readSettings().vault }));
}

export default { id: 'mistake-ledger', name: 'Mistake Ledger', register };
