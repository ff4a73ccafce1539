import { chromium } from 'playwright-core';
import { findChrome } from '../../../scripts/find-chrome.mjs';
import { serve } from '../../host/server/server.mjs';

/**
 * Runs `work` with one Chromium. `open(vault)` starts the built plugin in the stand-in over that folder, in a
 * fresh page where `app` and `host` exist. Without Chromium it says so and does nothing.
 */
export async function withStandIn(site, work) {
  const executablePath = findChrome();
  if (!executablePath) return console.log('\nSkipped: Chrome or Chromium was not found. Set CHROME_PATH.');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const servers = new Map();
  const open = async (vault) => {
    if (!servers.has(vault)) servers.set(vault, await serve({ site, vault }));
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(servers.get(vault).url);
    await page.locator('body.is-ready').waitFor({ state: 'attached', timeout: 120_000 });
    return page;
  };
  try {
    return await work(open);
  } finally {
    await browser.close();
    for (const server of servers.values()) await server.close();
  }
}
