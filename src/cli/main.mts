#!/usr/bin/env node
/** The program's entry point. It serves a hook itself, and leaves any other verb to the second bundle. */
import { messageOf } from '../core/refusal.ts';
import { secondBundle } from './agents/load-reader.mts';
import { serveHook } from './agents/serve-hook.mts';
import { EXIT } from './arguments/verb.mts';

const argv = process.argv.slice(2);
const [verb, agent = '-', flag, vault] = argv;
const user = argv.length === 3 && flag === '--user';
// Any other way to write a hook's command, such as `hook --help`, needs the verbs' argument parser.
const isHook =
  verb === 'hook' &&
  !agent.startsWith('-') &&
  (argv.length === 2 || user || (argv.length === 4 && flag === '--vault'));

if (isHook) {
  void serveHook(agent, { vault, user }).then((exit) => process.exit(exit));
} else {
  try {
    void secondBundle().runVerb();
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = EXIT.refused;
  }
}
