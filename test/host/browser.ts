import { type Browser, chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { findChrome } from '../../scripts/find-chrome.mjs';

let launched: Promise<Browser> | undefined;

afterAll(async () => (await launched)?.close());

/** One browser for each test file. */
export function sharedBrowser() {
  const executablePath = findChrome();
  if (!executablePath) throw new Error('Chrome or Chromium was not found. Install one, or set CHROME_PATH.');
  launched ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  return launched;
}
