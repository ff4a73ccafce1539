/**
 * `npm run test:agents [AGENT[:CASE]...]` installs the real agents, builds the CLI, and runs each agent's cases.
 * KEEP=1 keeps the requests and logs. AGENTS_DIR is where the agents are installed.
 */
import { join } from 'node:path';
import { fail, installMissingDependencies, runNode } from '../../scripts/project.mjs';
import { namespaceFault } from './namespace.mjs';

const RUNNERS = ['claude-code', 'codex', 'hermes', 'openclaw'];
/** Tells a caller that nothing was tested, as opposed to a failed check. */
const EXIT_SKIPPED = 77;

const wanted = (process.argv.length > 2 ? process.argv.slice(2) : RUNNERS).map((each) => each.split(':'));
for (const [name] of wanted)
  if (!RUNNERS.includes(name)) fail(`There is no agent "${name}". Use any of: ${RUNNERS.join(', ')}.`);

const fault = namespaceFault();
if (fault !== null) {
  console.error(
    `SKIPPED: no agent was run, because no network namespace can be made here (${fault}).\n` +
      'That takes Linux, unshare, iproute2, and either root or user namespaces.',
  );
  process.exit(EXIT_SKIPPED);
}

installMissingDependencies();
if (runNode(['esbuild.config.mjs', '--cli']) !== 0) fail('The CLI could not be built.');

const failed = wanted.filter(([name, ...cases]) => {
  const runner = join('test', 'agents', `${name}.mjs`);
  return runNode([runner, '--install']) !== 0 || runNode([runner, ...cases]) !== 0;
});
if (failed.length > 0) fail(`Failed: ${failed.map((each) => each.join(':')).join(', ')}.`);
console.log('Every check passed.');
