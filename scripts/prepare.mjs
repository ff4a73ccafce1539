// npm runs this to build the CLI. In a global install from a git URL, it does so without installing the dependencies.
import { fail, hasDependencies, installMissingDependencies, runNode } from './project.mjs';

const { npm_config_global: isGlobal, npm_config_install_links: isCopied } = process.env;
if (isGlobal === 'true' && !hasDependencies()) {
  // Otherwise npm would report success, and leave a link to a clone that it has deleted.
  if (isCopied !== 'true')
    fail('From a git URL, add --install-links. In a checkout, run "npm install" first.');
  installMissingDependencies();
}
process.exitCode = runNode(['esbuild.config.mjs', '--cli']);
