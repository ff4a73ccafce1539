import { fail, installMissingDependencies, runNode } from './project.mjs';
import { installPlugin, makeDemoVault, namedVault } from './vaults.mjs';

const ownVault = namedVault(process.argv.slice(2));
installMissingDependencies();
if (runNode(['esbuild.config.mjs']) !== 0) fail('The build failed, so nothing was installed.');

if (ownVault) {
  console.log(`Installed Mistake Ledger in ${installPlugin(ownVault)}
Your notes and settings were not changed.

In Obsidian, open Settings > Community plugins, reload the list and turn on Mistake Ledger.
If it was on already, turn it off and on again to load this build.`);
} else {
  const demo = makeDemoVault();
  installPlugin(demo);
  console.log('The lessons in the demo vault:\n');
  process.exitCode = runNode(['dist/mistake-ledger.cjs', 'list', '--vault', demo]);
  console.log(`
In Obsidian, choose "Open folder as vault", pick the folder below, and trust its plugins.
  ${demo}
Then run "Mistake Ledger: Log a mistake" from the command palette. Delete the folder to start afresh.

To try it without Obsidian:     npm run preview
To install it in your vault:    npm start -- PATH`);
}
