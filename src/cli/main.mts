#!/usr/bin/env node
/** The program's entry point. It serves a hook itself, and loads a bundle of its own for any other verb. */
import { join } from 'node:path';
import { VERBS_FILE } from '../core/agents/definition/cli-copy.ts';
import { serveHook } from './agents/serve-hook.mts';
import { EXIT } from './arguments/verb.mts';
import { fs } from './disk/fs.mts';

const argv = process.argv.slice(2);
const [verb, agent = '-', flag, vault] = argv;
const user = argv.length === 3 && flag === '--user';
// Any other way to write a hook's command, such as `hook --help`, needs the verbs' argument parser.
const isHook =
  verb === 'hook' &&
  !agent.startsWith('-') &&
  (argv.length === 2 || user || (argv.length === 4 && flag === '--vault'));
const verbsPath = join(__dirname, VERBS_FILE);

if (isHook) {
  void serveHook(agent, { vault, user }).then((exit) => process.exit(exit));
} else if (fs.existsSync(verbsPath)) {
  module.require(verbsPath);
} else {
  console.error(`${verbsPath} is missing. Install mistake-ledger, and run that instead.`);
  process.exitCode = EXIT.refused;
}
