/** Which agents are connected. Two of them keep their settings outside the vault, and three share one skill. */
import { ALL_AGENTS, type Agent } from '../../core/agents/skill.ts';
import { isObject } from '../../core/is-object.ts';
import { Refusal } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { SET_UPS } from './set-ups/index.mts';
import type { Empties } from './settings-hooks.mts';

export function agentNamed(typed: string): Agent {
  const agent = ALL_AGENTS.find((each) => each === typed);
  if (!agent) throw new Refusal(`There is no agent "${typed}". Use one of: ${ALL_AGENTS.join(', ')}.`);
  return agent;
}

export function recordPath(agent: Agent): string {
  return `.mistake-ledger/connected/${agent}.json`;
}

export function recordText(empties: Empties): string {
  return `${JSON.stringify({ empties }, null, 2)}\n`;
}

/** A record that is lost or damaged costs no more than an empty pair of brackets. */
export function emptiesIn(record: string | null): Empties {
  const stored = ifPossible((): unknown => JSON.parse(record ?? ''));
  const entries = Object.entries(isObject(stored) && isObject(stored.empties) ? stored.empties : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] =>
      /^(?:|\{\}|\[\])$/.test(String(entry[1]).replace(/\s/g, '')),
    ),
  );
}

/** Those that `connect` recorded, and those whose settings in the vault call our hook. */
export async function connectedAgents({ files }: VaultAccess): Promise<Agent[]> {
  const connected: Agent[] = [];
  for (const agent of ALL_AGENTS) {
    const texts = await Promise.all(
      SET_UPS[agent].settingsFiles.map((file) => files.read(file).catch(() => null)),
    );
    const callsUs = texts.some((text) => text?.includes('mistake-ledger') && text.includes(` hook ${agent}`));
    if (callsUs || (await files.read(recordPath(agent))) !== null) connected.push(agent);
  }
  return connected;
}
