import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const { metafile } = await build({
  absWorkingDir: fileURLToPath(new URL('../..', import.meta.url)),
  entryPoints: ['src/main.ts', 'src/cli/main.mts', 'src/cli/run-verb.mts'],
  bundle: true,
  packages: 'external',
  external: ['*?raw'],
  platform: 'node',
  outdir: 'unwritten',
  write: false,
  metafile: true,
});

test('no module imports itself, however indirectly', () => {
  const [cycles, done] = [[], new Set()];
  const visit = (path, chain) => {
    if (chain.includes(path)) cycles.push([...chain.slice(chain.indexOf(path)), path].join(' > '));
    else if (!done.has(path))
      for (const next of metafile.inputs[path]?.imports ?? []) visit(next.path, [...chain, path]);
    done.add(path);
  };
  for (const path of Object.keys(metafile.inputs)) visit(path, []);
  expect(Object.keys(metafile.inputs)).toContain('src/core/lessons/catalog/parse.ts');
  expect(cycles).toEqual([]);
});
