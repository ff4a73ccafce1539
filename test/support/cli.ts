import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { expect, inject } from 'vitest';
import { makeVault } from './vault.ts';

interface RunOptions {
  cwd?: string;
  stdin?: string | Buffer;
  env?: Record<string, string>;
}

/** Starts the built CLI as a real process, for a test that handles its pipes itself. */
export function startCli(args: string[], { cwd, env }: RunOptions = {}) {
  const child = spawn(process.execPath, [inject('cliPath'), ...args], {
    cwd,
    // From version 22, Node then compiles the CLI once for all the tests.
    env: {
      ...process.env,
      TZ: 'UTC',
      NODE_COMPILE_CACHE: inject('compileCache'),
      XDG_CACHE_HOME: inject('hookCache'),
      ...env,
    },
  });
  const exit = new Promise<number | null>((resolve, reject) =>
    child.on('close', resolve).on('error', reject),
  );
  return { child, exit };
}

export async function runCli(args: string[], options: RunOptions = {}) {
  const { child, exit } = startCli(args, options);
  child.stdin.end(options.stdin);
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exit]);
  return { stdout, stderr, exit: code };
}

/** A temporary vault, and ways to run the CLI on it with the clock set. */
export function makeCli(files: Parameters<typeof makeVault>[0] = {}, now = '2026-03-14T12:00:00Z') {
  const folder = makeVault(files);
  const run = (args: string[], options?: RunOptions) =>
    runCli(['--vault', folder.root, '--now', now, ...args], options);

  /** Expects success, and gives the JSON. */
  const json = async (args: string[], options?: RunOptions) => {
    const { stdout, stderr, exit } = await run([...args, '--json'], options);
    expect(exit, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  /** Expects a refusal that prints no result and changes nothing, and gives its message. */
  const refusal = async (args: string[], options?: RunOptions) => {
    const state = () => [folder.snapshot(), folder.exists('.mistake-ledger')];
    const before = state();
    const { stdout, stderr, exit } = await run(args, options);
    expect({ exit, stdout }, stderr).toEqual({ exit: 3, stdout: '' });
    expect(stderr).not.toContain('Unexpected error');
    expect(state()).toEqual(before);
    return stderr;
  };
  return { ...folder, run, json, refusal };
}

/** The arguments of a complete `add`. A flag given as null is left out. */
export function addArgs(flags: Record<string, string | null> = {}) {
  const all: Record<string, string | null> = {
    workflow: 'News',
    title: 'Sent with old links',
    task: 'Assemble the issue.',
    'went-wrong': 'The links were a week old.',
    cause: 'The draft was copied.',
    fix: 'Build the links from the input.',
    applies: 'Every issue.',
    recheck: 'In 90 days.',
    evidence: 'A test send passed.',
    ...flags,
  };
  return [
    'add',
    ...Object.entries(all).flatMap(([name, value]) => (value === null ? [] : [`--${name}`, value])),
  ];
}
