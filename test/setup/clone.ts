import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/project.mjs';
import { makeFolder } from '../host/folder.ts';

const SOURCES = ['src', 'scripts', 'test/demo-vault', 'test/host', 'esbuild.config.mjs'];

/** A copy of the project, so that a script's build does not touch this one. */
export function clone({ installed = true } = {}) {
  const project = makeFolder();
  for (const path of [...SOURCES, 'manifest.json', 'package.json', 'tsconfig.json']) {
    cpSync(join(ROOT, path), join(project.root, path), { recursive: true });
  }
  if (installed) symlinkSync(join(ROOT, 'node_modules'), join(project.root, 'node_modules'), 'junction');
  const run = (script, parameters = [], env = {}) =>
    spawnSync(process.execPath, [`scripts/${script}.mjs`, ...parameters], {
      cwd: project.root,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
  return { ...project, run };
}
