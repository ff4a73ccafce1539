import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { runCli } from './cli.ts';
import { guardLines, ledger } from './lessons.ts';
import { makeVault } from './vault.ts';

export const AGENTS = ['claude-code', 'codex', 'hermes', 'openclaw'];
export const LEDGER = 'My news/MISTAKE_LEDGER.md';

/** What Codex writes into its config.toml when its user trusts a project and its hooks. */
function codexTrust(root, hooksJson) {
  const tables = Object.entries(JSON.parse(hooksJson).hooks).map(([event, [{ matcher, hooks }]]) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const { command, timeout, type } = hooks[0];
    const identity = { event_name: name, hooks: [{ async: false, command, timeout, type }], matcher };
    const hash = createHash('sha256').update(JSON.stringify(identity)).digest('hex');
    const key = JSON.stringify(`${join(root, '.codex/hooks.json')}:${name}:0:0`);
    return `[hooks.state.${key}]\ntrusted_hash = "sha256:${hash}"\n`;
  });
  return `[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"\n${tables.join('')}`;
}

/** A vault with one guard, in a folder whose name has spaces, beside a home folder of its own. */
export function makeSite(files = {}, name = 'My work vault') {
  const all = {
    '.obsidian/app.json': '{}',
    [LEDGER]: ledger({ lines: [guardLines()] }),
    'Blog/a.md': '',
    ...files,
  };
  const disk = makeVault(
    Object.fromEntries(Object.entries(all).map(([path, text]) => [`${name}/${path}`, text])),
  );
  const [root, home] = [join(disk.root, name), join(disk.root, 'home')];
  const env = {
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: '',
    CODEX_HOME: '',
    HERMES_HOME: '',
    LOCALAPPDATA: '',
    OPENCLAW_CONFIG_PATH: '',
  };
  const run = (...args) => runCli(args, { cwd: join(root, 'My news'), env });
  const json = async (...args) => {
    const { stdout, stderr, exit } = await run(...args, '--json');
    expect(exit, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  /** Connects, and pastes any printed lines as the user would. */
  const connect = async (agent) => {
    const { outside } = await json('connect', agent);
    if (outside) disk.write(outside.file.slice(disk.root.length), outside.lines);
    if (agent === 'codex')
      disk.write('home/.codex/config.toml', codexTrust(root, disk.read(`${name}/.codex/hooks.json`)));
    if (agent === 'hermes') {
      const approvals = Object.entries(parse(outside.lines).hooks).map(([event, [{ command }]]) => ({
        event,
        command,
      }));
      disk.write('home/.hermes/shell-hooks-allowlist.json', JSON.stringify({ approvals }));
    }
  };
  return {
    disk,
    root,
    home,
    env,
    run,
    json,
    connect,
    read: (path) => disk.read(`${name}/${path}`),
    write: (path, text) => disk.write(`${name}/${path}`, text),
    exists: (path) => disk.exists(`${name}/${path}`),
  };
}
