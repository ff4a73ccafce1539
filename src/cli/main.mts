/** A hook runs before every action of an agent, so its usual spelling is served without loading the other verbs. */
async function main(argv: readonly string[]): Promise<void> {
  const [verb, agent = '-', flag, vault] = argv;
  const isPlainHook =
    verb === 'hook' &&
    !agent.startsWith('-') &&
    (argv.length === 2 || (argv.length === 4 && flag === '--vault'));
  if (isPlainHook) process.exit(await (await import('./agents/serve-hook.mts')).serveHook(agent, vault));
  return (await import('./run-verb.mts')).runVerb(argv);
}

void main(process.argv.slice(2));
