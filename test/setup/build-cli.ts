import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { buildCli } from '../../esbuild.config.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    cliPath: string;
    compileCache: string;
    hookCache: string;
  }
}

/** Each run has its own build, so that it tests today's source and disturbs no other run. */
export default async function setup(project: TestProject) {
  const folder = await mkdtemp(join(tmpdir(), 'mistake-ledger-cli-'));
  project.provide('cliPath', await buildCli(join(folder, 'dist')));
  project.provide('compileCache', join(folder, 'compile-cache'));
  project.provide('hookCache', join(folder, 'hook-cache'));
  return () => rm(folder, { recursive: true, force: true });
}
