import type { Agent } from '../definition/agent.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { hermes } from './hermes.ts';
import { openClaw } from './openclaw.ts';

/** Every agent that we support. The first is the one that forms tick and examples name. */
// prettier-ignore
export const AGENTS: readonly [Agent, ...Agent[]] = [
  claudeCode,
  codex,
  hermes,
  openClaw,
];

export const AGENT_IDS = AGENTS.map(({ id }) => id);

/** The environment variables in which agents name their project's folder. */
export const PROJECT_VARIABLES = AGENTS.flatMap(({ setUp }) => setUp.projectVariable ?? []);

export function unknownAgentMessage(typed: string): string {
  return `There is no agent "${typed}". Use one of: ${AGENT_IDS.join(', ')}.`;
}
