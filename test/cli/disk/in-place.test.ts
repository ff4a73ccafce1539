import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { RECOVERY_COPY } from '../../../src/core/vault/unfinished-write.ts';
import { addArgs } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LOG = 'Logs/heartbeat.md';
const OLD = '# Tëst\n- second\n- first, which is the longest\n';
const CHANGES = {
  appends: `${OLD}- third\n`,
  'inserts at the top': OLD.replace('- second', '- thïrd\n- second'),
  'keeps the length': OLD.replace('second', 'SECOND'),
  shortens: '# Tëst\n- third\n- second\n',
};
const STEPS = [
  'readFileSync',
  'writeFileSync',
  'writeSync',
  'fsyncSync',
  'renameSync',
  'ftruncateSync',
  'rmSync',
];

const edit = (vault, path, from, to) =>
  applyEdits(vault, [{ path, change: (text) => text.replace(from, to) }]);

/** Runs `action` just before the `step`th call to the disk within `update`. Says whether there was such a call. */
async function atStep({ vault }, after, step, action, names = STEPS) {
  let left = step;
  const spies = names.map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name).mockImplementation((...args) => {
      if (--left === 0) action(name, args, real);
      return real(...args);
    });
  });
  try {
    await vault.files.update(
      LOG,
      (text) => text.replace(OLD, after),
      () => true,
    );
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return left <= 0;
}

test.each([
  LOG,
  'Logs/2026.md',
  'Logs/memory/2026-03-14.md',
  'Fleet/inbox.md',
  'Fleet/incidents.md',
  'fleet/tasks.md',
])('a script that holds %s open keeps its line', async (path) => {
  const { vault, root, snapshot } = makeVault({ [path]: 'old\n' });
  const script = fs.openSync(join(root, path), 'a');
  await edit(vault, path, 'old', 'new\nold');
  fs.writeSync(script, 'theirs\n');
  fs.closeSync(script);
  expect(snapshot()).toEqual({ [path]: 'new\nold\ntheirs\n' });
});

test('a log is changed in place under any name, and in the folder that the settings give', async () => {
  const { vault, root } = makeVault({ 'Ops/log.md': 'old\n' }, { settings: { logsFolder: 'Ops' } });
  fs.symlinkSync('Ops/log.md', join(root, 'link.md'));
  const { ino } = fs.statSync(join(root, 'link.md'));
  await edit(vault, 'link.md', 'old', 'new');
  expect(fs.statSync(join(root, 'Ops/log.md')).ino).toBe(ino);
});

test.each(['longer text', 'x'])('a hard link sees the new text "%s"', async (text) => {
  const { vault, root, snapshot } = makeVault({ 'AGENTS.md': 'old\n' });
  fs.linkSync(join(root, 'AGENTS.md'), join(root, 'CLAUDE.md'));
  await edit(vault, 'AGENTS.md', 'old', text);
  expect(snapshot()).toEqual({ 'AGENTS.md': `${text}\n`, 'CLAUDE.md': `${text}\n` });
});

test('a log that a script makes at the last moment is not replaced', async () => {
  const { vault, write, snapshot } = makeVault();
  const link = fs.linkSync;
  const spy = vi
    .spyOn(fs, 'linkSync')
    .mockImplementationOnce((from, to) => (write(LOG, 'theirs\n'), link(from, to)));
  onTestFinished(() => spy.mockRestore());
  await applyEdits(vault, [{ path: LOG, change: (text) => `ours\n${text ?? ''}` }]);
  expect(snapshot()).toEqual({ [LOG]: 'ours\ntheirs\n' });
});

describe('a ledger that a script appends to', () => {
  const LEDGER = 'A/MISTAKE_LEDGER.md';

  test('keeps a line that comes just before the rename', async () => {
    const { vault, root, snapshot } = makeVault({ [LEDGER]: 'old\n' });
    const rename = fs.renameSync;
    vi.spyOn(fs, 'renameSync').mockImplementationOnce((from, to) => {
      fs.appendFileSync(join(root, LEDGER), 'theirs\n');
      rename(from, to);
    });
    await edit(vault, LEDGER, 'old', 'new');
    expect(snapshot()).toEqual({ [LEDGER]: 'new\ntheirs\n' });
  });

  test('is changed in place if the script keeps writing', async () => {
    const { vault, root, read } = makeVault({ [LEDGER]: 'old\n' });
    const script = fs.openSync(join(root, LEDGER), 'a');
    let count = 0;
    await vault.files.update(LEDGER, (text) => {
      fs.writeSync(script, `${++count}\n`);
      return text.replace('old', 'newer');
    });
    fs.writeSync(script, 'last\n');
    fs.closeSync(script);
    expect(read(LEDGER)).toBe('newer\n1\n2\nlast\n');
  });
});

describe.each(Object.entries(CHANGES))('a write that %s', (_, after) => {
  test('keeps a line that is appended at any step', async () => {
    // No system call cuts a file only if it has not grown, so the instant before that one is left out.
    const steps = STEPS.filter((name) => name !== 'ftruncateSync');
    let step = 1;
    for (; ; step++) {
      const folder = makeVault({ [LOG]: OLD });
      const append = () => fs.appendFileSync(join(folder.root, LOG), 'theirs\n');
      if (!(await atStep(folder, after, step, append, steps))) break;
      const orders = [`${after}theirs\n`, after.replace(OLD, `${OLD}theirs\n`)];
      expect(orders.filter((text) => text !== after)).toContain(folder.read(LOG));
    }
    expect(step).toBeGreaterThan(6);
  });

  test('leaves a whole file when the disk fails at any step', async () => {
    const fail = (name, args, real) => {
      if (name === 'writeFileSync') real(args[0], args[1].slice(0, 3));
      if (name === 'writeSync') real(args[0], args[1], args[2], Math.min(args[3], 12), args[4]);
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    };
    const seen = new Set();
    for (let step = 1; ; step++) {
      const folder = makeVault({ [LOG]: OLD });
      const message = await atStep(folder, after, step, fail).catch((error) => error.message);
      if (message === false) break;
      if (message !== true) expect(message).toContain('the disk is full');
      expect([OLD, after]).toContain(folder.read(LOG));
      expect(Object.keys(folder.snapshot())).toEqual([LOG]);
      seen.add(folder.read(LOG));
    }
    expect(seen).toContain(OLD);
  });
});

test('a script that appends without a pause loses no line', { timeout: 120_000 }, async () => {
  const { vault, root, read, write } = makeVault({ [LOG]: 'head\n' });
  const script = `const fs = require('fs'), log = fs.openSync('${LOG}', 'a'), nap = new Int32Array(new SharedArrayBuffer(4));
    let n = 0;
    for (; !fs.existsSync('stop'); Atomics.wait(nap, 0, 0, 0.1)) fs.writeSync(log, 'line ' + n++ + '\\n');
    fs.writeFileSync('count', String(n));`;
  const child = spawn(process.execPath, ['-e', script], { cwd: root });
  onTestFinished(() => void child.kill());
  await expect.poll(() => read(LOG), { timeout: 30_000 }).toContain('line 0');
  for (let round = 0; round < 30; round++) await edit(vault, LOG, 'head\n', `head\nours ${round}\n`);
  await edit(vault, LOG, /(?:ours \d+\n){29}/, '');
  write('stop', '');
  await once(child, 'exit');
  const theirs = Array.from({ length: Number(read('count')) }, (_, n) => `line ${n}`);
  expect(
    read(LOG)
      .split('\n')
      .filter((line) => line.trim()),
  ).toEqual(['head', 'ours 0', ...theirs]);
});

describe('after a crash in the middle of a write', () => {
  /** Copies the vault as it is when half of the new bytes are written. */
  async function crashed() {
    const [folder, left] = [makeVault({ [LOG]: OLD }), makeVault()];
    fs.chmodSync(join(folder.root, LOG), 0o600);
    const real = fs.writeSync;
    const spy = vi
      .spyOn(fs, 'writeSync')
      .mockImplementation((descriptor, bytes, offset, length, position) => {
        if (position !== 0) return real(descriptor, bytes, offset, length, position);
        const written = real(descriptor, bytes, 0, 15, 0);
        fs.cpSync(folder.root, left.root, { recursive: true });
        return written;
      });
    await folder.vault.files.update(
      LOG,
      () => CHANGES['inserts at the top'],
      () => true,
    );
    spy.mockRestore();
    expect([OLD, CHANGES['inserts at the top']]).not.toContain(left.read(LOG));
    return left;
  }

  test('readers get the old text and what was appended since, and the next write mends the file', async () => {
    const { vault, root, snapshot } = await crashed();
    fs.appendFileSync(join(root, LOG), 'theirs\n');
    const before = snapshot();
    expect(fs.statSync(join(root, RECOVERY_COPY)).mode & 0o777).toBe(0o600);
    expect(await vault.files.read(LOG)).toBe(`${OLD}theirs\n`);
    expect(snapshot()).toEqual(before);
    await applyEdits(vault, [{ path: 'other.md', change: () => 'x' }]);
    expect(snapshot()).toEqual({ [LOG]: `${OLD}theirs\n`, 'other.md': 'x' });
  });

  test('a file that someone has edited since is left alone, and its old text is put beside it', async () => {
    const { vault, write, snapshot } = await crashed();
    write(LOG, 'Repaired by hand.\n');
    await applyEdits(vault, []);
    expect(Object.entries(snapshot()).sort()).toEqual([
      [expect.stringMatching(/^Logs\/heartbeat \(before an interrupted write \w+\)\.md$/), OLD],
      [LOG, 'Repaired by hand.\n'],
    ]);
  });
});

test.each(['nonsense', '9 9 0 Logs/heartbeat.md\nshort', '1 1 0 ../outside.md\nab'])(
  'a damaged recovery copy stops no write: %j',
  async (copy) => {
    const { vault, snapshot } = makeVault({ [LOG]: 'old\n', [RECOVERY_COPY]: copy });
    await edit(vault, LOG, 'old', 'new');
    expect(snapshot()).toEqual({ [LOG]: 'new\n' });
  },
);

test('a script that runs the CLI while it holds a ledger open keeps its entry', () => {
  const { root, read } = makeVault({ 'News/MISTAKE_LEDGER.md': ledger({}) });
  const script = 'exec 3>> News/MISTAKE_LEDGER.md; "$@" && echo "## By the script" >&3';
  spawnSync(
    'sh',
    ['-c', script, 'sh', process.execPath, inject('cliPath'), ...addArgs({ workflow: 'News' })],
    { cwd: root },
  );
  expect(
    read('News/MISTAKE_LEDGER.md')
      .match(/^## .*/gm)
      .slice(2),
  ).toEqual(['## By the script']);
});
