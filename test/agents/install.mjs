/** Installs pinned versions of the agents into a cache folder, one subfolder for each. No agent is started here. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const AGENTS_DIR = resolve(
  process.env.AGENTS_DIR ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mistake-ledger', 'agents'),
);

/** Runs an installer on this terminal, and throws if it fails. */
export function runInstaller(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (status !== 0) throw new Error(`"${program} ${args.join(' ')}" failed. ${error?.message ?? ''}`);
}

/** Installs exactly this version into `folder`, unless it is there. No package's install script is run. */
export function installFromNpm(folder, name, version, options = {}) {
  const manifest = join(folder, 'node_modules', name, 'package.json');
  if (fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, 'utf8')).version === version) return;
  fs.mkdirSync(folder, { recursive: true });
  const flags = ['--prefix', folder, '--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
  runInstaller('npm', ['install', ...flags, `${name}@${version}`], { cwd: folder, ...options });
}

/** The path of a program that npm installed for an agent. */
export function installed(agentName, program) {
  const path = join(AGENTS_DIR, agentName, 'node_modules', '.bin', program);
  if (!fs.existsSync(path)) throw new Error(`${path} is missing. Run "npm run test:agents ${agentName}".`);
  return path;
}
