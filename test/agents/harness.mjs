/** Runs cases against a real agent: in a network namespace with only loopback, each with a new HOME, vault and mock. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findChrome } from '../../scripts/find-chrome.mjs';
import { ROOT } from '../../scripts/project.mjs';
import { AGENTS_DIR } from './install.mjs';
import { startMock } from './mock.mjs';
import { assertOnlyLoopback, runInNamespace } from './namespace.mjs';
import { VAULT_FILES } from './vault.mjs';

export const LEDGER_CLI = resolve(process.env.LEDGER_CLI || join(ROOT, 'dist', 'mistake-ledger.cjs'));
const PASSED_ON = ['WORK_DIR', 'KEEP', 'MODEL'];
const MOST_SECONDS = 150;

/** Starts this script again in the namespace, with nothing of the caller's environment but our own settings. */
function isolate() {
  if (process.env.ISOLATED) return assertOnlyLoopback();
  const settings = [
    'ISOLATED=1',
    `AGENTS_DIR=${AGENTS_DIR}`,
    `LEDGER_CLI=${LEDGER_CLI}`,
    `CHROME_PATH=${findChrome() ?? ''}`,
    ...PASSED_ON.filter((name) => process.env[name]).map((name) => `${name}=${process.env[name]}`),
  ];
  const { status, error } = runInNamespace(settings, process.argv);
  if (error) throw error;
  process.exit(status ?? 1);
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Waits for something that an agent does in the background. `failure` words the error if it never does. */
export async function until(isDone, failure) {
  for (const end = Date.now() + 2 * MOST_SECONDS * 1000; !(await isDone()); await sleep(200))
    if (Date.now() > end) throw new Error(failure());
}

async function openBox(agent, options) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(process.env.WORK_DIR ?? os.tmpdir(), `${agent.name}-`)));
  const [home, vault, bin, tmp] = ['home', options.vaultName ?? 'My Vault', 'bin', 'tmp'].map((name) =>
    join(folder, name),
  );
  for (const each of [home, bin, tmp]) fs.mkdirSync(each);
  writeFiles(vault, { ...VAULT_FILES, ...options.files });
  fs.symlinkSync(process.execPath, join(bin, 'node'));
  // As after "npm install --global", unless the case is about npx or a checkout.
  if (options.onPath !== false)
    writeFiles(bin, { 'mistake-ledger': `#!/bin/sh\nexec node "${LEDGER_CLI}" "$@"\n` });
  // Debian's /etc/profile resets the PATH of a login shell.
  writeFiles(home, { '.profile': `PATH="${bin}:$PATH"\n` });

  const mock = await startMock();
  const env = { HOME: home, TMPDIR: tmp, PATH: `${bin}:/usr/bin:/bin`, SHELL: '/bin/bash', LANG: 'C.UTF-8' };
  const started = [];
  const box = { folder, home, vault, bin, env, mock, options, log: '' };

  box.start = (program, args, cwd = vault) => {
    const child = spawn(program, args, { cwd, env, detached: true });
    started.push(child);
    child.output = '';
    box.log += `\n$ ${program} ${args.join(' ')}\n`;
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (data) => ((child.output += data), (box.log += data)));
    return child;
  };
  box.run = async (program, args, cwd) => {
    const child = box.start(program, args, cwd);
    child.stdin.end();
    const [status] = await once(child, 'close', { signal: AbortSignal.timeout(MOST_SECONDS * 1000) });
    return { status, output: child.output };
  };
  box.ledger = (...args) => box.run(process.execPath, [LEDGER_CLI, ...args]);
  box.json = async (...args) => JSON.parse((await box.ledger(...args, '--json')).output);
  box.git = (...args) =>
    box.run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args]);
  box.has = (path, from = vault) => fs.existsSync(join(from, path));
  box.find = (from, pattern) =>
    fs
      .readdirSync(from, { recursive: true })
      .filter((path) => pattern.test(path))
      .map((path) => join(from, path));

  /** One prompt, with the model's steps. Gives its first and last request, and the tools' results as the model got them. */
  box.turn = async (prompt, steps = [], how = {}) => {
    mock.script(prompt, steps);
    const { output } = await agent.prompt(box, prompt, how);
    const requests = mock.requestsFor(prompt);
    if (requests.length === 0) throw new Error(`No request reached the model. ${output.slice(-400)}`);
    return {
      first: requests[0].raw,
      last: requests.at(-1).raw,
      results: requests.at(-1).results.join('\n'),
      output,
    };
  };

  box.close = () => {
    mock.close();
    for (const { pid } of started)
      try {
        process.kill(-pid, 'SIGKILL');
      } catch {
        // That group has ended already.
      }
    if (!process.env.KEEP) return fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    writeFiles(folder, {
      'log.txt': box.log,
      'requests.json': JSON.stringify(
        mock.requests.map(({ body }) => body),
        null,
        1,
      ),
    });
  };
  return box;
}

/**
 * A case is `[name, run, options]`, and `run` calls `check(label, passed, whatWasSeen)`. The script's arguments choose
 * cases by name. With `--install` it only calls `agent.install(folder)`, outside the namespace.
 */
export async function runCases(agent, cases) {
  if (process.argv[2] === '--install') return agent.install(join(AGENTS_DIR, agent.name));
  isolate();
  const wanted = process.argv.slice(2);
  const unknown = wanted.filter((name) => !cases.some(([each]) => each === name));
  if (unknown.length > 0)
    throw new Error(`There is no case ${unknown}. Use: ${cases.map(([name]) => name).join(' ')}`);
  for (const [name, run, options = {}] of cases.filter(
    ([each]) => wanted.length === 0 || wanted.includes(each),
  )) {
    const print = (verdict, label, seen) => {
      if (verdict !== 'pass') process.exitCode = 1;
      const detail =
        verdict !== 'pass' && seen ? `  [${String(seen).replace(/\s+/g, ' ').slice(0, 240)}]` : '';
      console.log(`${verdict.padEnd(5)} ${agent.name} ${name}: ${label}${detail}`);
    };
    const box = await openBox(agent, options);
    const interrupted = () => (box.close(), process.exit(130));
    process.once('SIGINT', interrupted);
    try {
      const connected = await box.ledger('connect', agent.name, ...(options.connect ?? []));
      if (connected.status !== 0) throw new Error(connected.output);
      if (options.git)
        for (const args of [
          ['init', '-qb', 'main'],
          ['add', ...options.git],
          ['commit', '-qm', 'Start'],
        ])
          await box.git(...args);
      await agent.setUp(box, connected.output);
      await run(box, (label, passed, seen) => print(passed ? 'pass' : 'FAIL', label, seen));
    } catch (error) {
      print('ERROR', 'did not finish', error.message);
    } finally {
      process.off('SIGINT', interrupted);
      box.close();
      if (process.env.KEEP) console.log(`      kept ${box.folder}`);
    }
  }
}
