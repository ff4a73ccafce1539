import { AGENT_IDS, AGENTS } from '../../core/agents/supported/index.ts';
import { serveHook } from '../agents/serve-hook.mts';
import type { RawVerb } from '../arguments/verb.mts';

export const hook: RawVerb = {
  name: 'hook',
  positionals: ['AGENT'],
  summary: `Answer one event on stdin from ${AGENT_IDS.slice(0, -1).join(', ')} or ${AGENT_IDS.at(-1)}`,
  example: `hook ${AGENTS[0].id}`,
  flags: { user: { help: 'Act only in the vaults that were connected with --user' } },
  serve: ([agent = ''], { vault, user }) => serveHook(agent, { vault, user: user === true }),
};
