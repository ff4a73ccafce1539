/**
 * Mistake Ledger for OpenClaw, written by `mistake-ledger connect openclaw`. It hands each event to the command
 * in hook.json. OpenClaw blocks a tool when a handler throws, so every failure here is logged and goes no further.
 */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {{ sessionKey?: string, sessionId?: string, workspaceDir?: string }} Context
 * @typedef {{ toolName: string, params: unknown }} ToolEvent
 * @typedef {{ prompt: string, currentUserMessage?: string, messages?: { role?: string }[] }} PromptEvent
 * @typedef {{ workspace?: string, warnings: Set<string> }} Session
 * @typedef {{
 *   on: <Event>(name: string, handler: (event: Event, context?: Context) => Promise<object | undefined>) => void,
 *   logger: { warn: (message: string) => void },
 *   config?: { agents?: { defaults?: { workspace?: string } } },
 * }} Api
 */

const FOLDER = fileURLToPath(new URL('.', import.meta.url));
const TIMEOUT_MILLISECONDS = 10_000;
const BLOCKED = 2;
const MOST = { sessions: 200, warnings: 5 };

/** @returns {{ command: [string, ...string[]], tools: string[] }} */
function readSettings() {
  return JSON.parse(readFileSync(`${FOLDER}hook.json`, 'utf8'));
}

/**
 * @param {object} event
 * @returns {Promise<{ block?: string, context?: string, notice?: string }>}
 */
async function ask(event) {
  const [program, ...args] = readSettings().command;
  const child = spawn(program, args, { cwd: FOLDER, timeout: TIMEOUT_MILLISECONDS, windowsHide: true });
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

/** @param {Api} api */
function register(api) {
  /** @type {Map<string, Session>} */
  const sessions = new Map();

  /** A tool event may lack the workspace, so it is kept from the prompt. @param {Context} context */
  const sessionOf = ({ sessionKey, sessionId, workspaceDir }) => {
    const key = sessionKey ?? sessionId ?? '';
    const session = sessions.get(key) ?? { warnings: new Set() };
    session.workspace = workspaceDir ?? session.workspace ?? api.config?.agents?.defaults?.workspace;
    sessions.delete(key);
    sessions.set(key, session);
    for (const oldest of [...sessions.keys()].slice(0, -MOST.sessions)) sessions.delete(oldest);
    return session;
  };

  /**
   * @template Event
   * @param {string} name
   * @param {(event: Event, session: Session, send: typeof ask) => Promise<object | undefined>} handle
   */
  const on = (name, handle) =>
    api.on(name, async (/** @type {Event} */ event, context = {}) => {
      try {
        const session = sessionOf(context);
        return await handle(event, session, async (fields) => {
          const answer = await ask({ hook_event_name: name, cwd: session.workspace ?? FOLDER, ...fields });
          if (answer.notice) api.logger.warn(answer.notice);
          return answer;
        });
      } catch (error) {
        api.logger.warn(`Mistake Ledger: nothing was checked. ${error}`);
        return undefined;
      }
    });

  on('before_tool_call', async (/** @type {ToolEvent} */ { toolName, params }, { warnings }, send) => {
    if (!readSettings().tools.includes(toolName)) return undefined;
    const { block, context } = await send({ tool_name: toolName, tool_input: params });
    if (block) return { block: true, blockReason: block };
    if (context) {
      // This event takes no context, so the model gets the warning with the next prompt.
      if (warnings.size < MOST.warnings) warnings.add(context);
      api.logger.warn(context);
    }
    return undefined;
  });

  on('before_prompt_build', async (/** @type {PromptEvent} */ event, { warnings }, send) => {
    const { context } = await send({
      prompt: event.currentUserMessage ?? event.prompt,
      first_turn: !event.messages?.some(({ role }) => role === 'assistant'),
    });
    const late = warnings.size > 0 ? `About your last turn:\n${[...warnings].join('\n\n')}` : '';
    warnings.clear();
    const prependContext = [late, context].filter(Boolean).join('\n\n');
    return prependContext === '' ? undefined : { prependContext };
  });
}

export default { id: 'mistake-ledger', name: 'Mistake Ledger', register };
