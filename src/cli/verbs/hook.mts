import { serveHook } from '../agents/serve-hook.mts';
import type { RawVerb } from '../arguments/verb.mts';

export const hook: RawVerb = {
  name: 'hook',
  positionals: ['AGENT'],
  flags: {},
  summary: 'Answer one event on stdin from claude-code, codex, hermes or openclaw',
  example: 'hook claude-code',
  serve: ([agent = ''], vault) => serveHook(agent, vault),
};
