import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const IS_WINDOWS = process.platform === 'win32';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs the contenders in turn, round after round, so that a busy moment falls on all alike. A first round
 * warms the disk cache and is dropped. A contender returns figures such as `{ wall }`; this gives their medians.
 */
export async function interleave(contenders, rounds, { warmUp = true } = {}) {
  const runs = Object.entries(contenders).map(([name, measure]) => ({ name, measure, samples: [] }));
  for (let round = warmUp ? 0 : 1; round <= rounds; round++) {
    for (const { measure, samples } of round % 2 ? runs.toReversed() : runs) {
      const sample = await measure();
      if (round > 0) samples.push(sample);
    }
  }
  const medians = (samples) =>
    Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((each) => each[key]))]));
  return Object.fromEntries(runs.map(({ name, samples }) => [name, medians(samples)]));
}

/**
 * A whole process, from start to exit, with its output read: `{ wall, cpu }` in milliseconds. The shell
 * reports the CPU time, so Windows has none. Any exit code but those expected is an error.
 */
export function timeProcess(command, { exits = [0], input = '', env: more = {} } = {}) {
  const [program, ...args] = IS_WINDOWS
    ? command
    : ['sh', '-c', '"$@"; code=$?; times >&2; exit $code', 'sh', ...command];
  // Extra certificates add more than 100 ms to each start of Node.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...more };
  const started = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { env, input, maxBuffer: Infinity });
  const wall = performance.now() - started;
  if (!exits.includes(status)) throw new Error(`${command.join(' ')} failed: ${error ?? stderr}`);
  if (IS_WINDOWS) return { wall };
  const [user, system] = [...String(stderr).matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .map(([, minutes, seconds]) => minutes * 60_000 + seconds * 1000);
  return { wall, cpu: user + system };
}

const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

/** The largest resident size of Node run with these arguments. A shell starts it, since a child inherits its parent's peak. */
export function peakMegabytes(args) {
  const command = [process.execPath, '--import', PRINT_PEAK, ...args];
  const [program, ...rest] = IS_WINDOWS ? command : ['sh', '-c', '"$@"; exit $?', 'sh', ...command];
  const output = execFileSync(program, rest, { maxBuffer: Infinity, encoding: 'utf8' });
  return Number(output.trimEnd().split('\n').at(-1)) / 1024;
}

export function findOnPath(program) {
  const name = IS_WINDOWS ? `${program}.exe` : program;
  const places = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  return places.find((place) => existsSync(place)) ?? null;
}
