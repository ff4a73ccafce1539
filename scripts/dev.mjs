// `npm run dev -- [VAULT]` builds again whenever a source file changes, and installs the plugin in the vault.
import { basename, join } from 'node:path';
import { installMissingDependencies, ROOT } from './project.mjs';
import { installPlugin, namedVault } from './vaults.mjs';

const vault = namedVault(process.argv.slice(2));
installMissingDependencies();
const { context } = await import('esbuild');
const { cliOptions, pluginOptions, readerOptions, styleOptions, verbsOptions } =
  await import('../esbuild.config.mjs');

/**
 * esbuild prints the errors of a build that fails. The vault then keeps the last build that worked.
 * @param {import('esbuild').BuildOptions} options
 * @param {string | null} installIn
 */
async function watch(options, installIn) {
  const name = basename(options.outfile ?? '');
  /** @param {import('esbuild').BuildResult} result */
  const afterBuild = ({ errors }) => {
    if (errors.length > 0) return;
    const folder = installIn && installPlugin(installIn, [name, 'manifest.json']);
    console.log(folder ? `Built ${name}, and installed it in ${folder}` : `Built ${name}`);
  };
  const builder = await context({
    ...options,
    plugins: [
      ...(options.plugins ?? []),
      { name: 'after-build', setup: (bundler) => bundler.onEnd(afterBuild) },
    ],
  });
  await builder.watch();
}

console.log('Watching src/. Ctrl+C stops.');
if (vault) console.log('To load a new build in Obsidian, turn Mistake Ledger off and on again.');
await watch({ ...pluginOptions(ROOT), minify: false, sourcemap: 'inline' }, vault);
await watch(styleOptions(ROOT), vault);
await watch(cliOptions(join(ROOT, 'dist')), null);
await watch(readerOptions(join(ROOT, 'dist')), null);
await watch(verbsOptions(join(ROOT, 'dist')), null);
