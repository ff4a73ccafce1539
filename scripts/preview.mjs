import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installMissingDependencies } from './project.mjs';
import { makeDemoVault, namedVault } from './vaults.mjs';

const vault = namedVault(process.argv.slice(2)) ?? makeDemoVault();
installMissingDependencies();
const { buildSite } = await import('../test/host/server/site.mjs');
const { serve } = await import('../test/host/server/server.mjs');

const site = mkdtempSync(join(tmpdir(), 'mistake-ledger-preview-'));
process.on('exit', () => rmSync(site, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

await buildSite(site);
const { url } = await serve({ site, vault, port: Number(process.env.PORT ?? 0) });
console.log(`Mistake Ledger is running in a stand-in for Obsidian. What you do there is written to
${vault}

  Desktop  ${url}/
  Phone    ${url}/?mobile

In the page, Ctrl+P or Cmd+P opens the command palette. Here, Ctrl+C stops the preview.`);
