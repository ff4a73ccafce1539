import { type Browser, chromium, type Page } from 'playwright-core';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findChrome } from '../../scripts/find-chrome.mjs';
import { serve } from './server/server.mjs';

interface PageOptions {
  viewport: { width: number; height: number };
  touch: boolean;
  theme?: 'light' | 'dark';
  now?: string;
  movableClock?: boolean;
  timezone?: string;
}

type DiskHook = (operation: string, path: string) => Promise<void>;
type Tab = Awaited<ReturnType<typeof openTab>>;

// These last as long as the worker, because the tests run with `isolate: false`.
let browser: Promise<Browser> | undefined;
let spareTab: Tab | undefined;

/** A fixture is Vitest's only way to act when a worker ends. each-file.ts puts it to use. */
// eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
export const closingBrowser = test.extend('closer', { scope: 'worker' }, ({}, { onCleanup }) =>
  onCleanup(async () => (await browser)?.close()),
);

function launch() {
  const executablePath = findChrome();
  if (!executablePath) throw new Error('Chrome or Chromium was not found. Install one, or set CHROME_PATH.');
  const loopbackOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', loopbackOnly] });
}

/** A page with a server of its own, and a list of what went wrong in it. */
async function openTab(vault: string, timezoneId = 'UTC') {
  const page = await (await (browser ??= launch())).newPage({ timezoneId, locale: 'en-US' });
  const server = await serve({ site: inject('sitePath'), vault, cached: true });
  const devtools = await page.context().newCDPSession(page);
  const tab = { page, server, devtools, errors: [] as string[], diskHook: null as DiskHook | null };

  page.on('pageerror', (error) => tab.errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && tab.errors.push(message.text()));
  page.context().on('request', (request) => {
    if (new URL(request.url()).origin !== server.url) tab.errors.push(`The page asked for ${request.url()}`);
  });
  await page.exposeFunction('sendToDisk', async (request: string) => {
    if (tab.diskHook) await tab.diskHook(...(JSON.parse(request) as Parameters<DiskHook>));
    return server.answer(request);
  });
  return tab;
}

/** Runs in the page. Shifts the date and leaves the timers alone. */
function shiftDate(milliseconds: number) {
  const realNow = Date.now;
  Date.now = () => realNow() + milliseconds;
  window.Date = new Proxy(Date, {
    construct: (RealDate, parts, type) =>
      Reflect.construct(RealDate, parts.length > 0 ? parts : [Date.now()], type),
  });
}

function refuseClock(): never {
  throw new Error('To use page.clock, open the app with `movableClock: true`.');
}

/** Stops the app, and undoes what a test can have changed in the page. */
async function clean({ page, server }: Tab) {
  await page.goto(`${server.url}/blank.html`);
  await Promise.all([
    page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear())),
    page.mouse.move(0, 0),
    page.unrouteAll(),
    page.context().clearPermissions(),
  ]);
}

/**
 * Lends the running test a blank page whose server has this vault, and fails the test if the page has errors.
 * A new page costs more than most tests do, so it is cleaned and kept for the next one. It is closed instead if
 * the test failed, or if it has a time zone or Playwright's clock, which cannot be taken out again.
 */
export async function borrowPage(vault: string, options: PageOptions) {
  const { viewport, touch, theme = 'light', now, movableClock, timezone } = options;
  const isReusable = !movableClock && !timezone;
  let tab: Tab | undefined;
  if (isReusable) [tab, spareTab] = [spareTab, undefined];
  tab ??= await openTab(vault, timezone);
  const { page, server, devtools, errors } = tab;
  let dateShift: Awaited<ReturnType<Page['addInitScript']>> | undefined;

  onTestFinished(async ({ task }) => {
    const seen = [...errors];
    if (isReusable && !spareTab && seen.length === 0 && task.result?.state !== 'fail') {
      await dateShift?.dispose();
      await clean(tab);
      spareTab = tab;
    } else {
      await page.close();
      await server.close();
    }
    expect(seen, 'errors in the page').toEqual([]);
  });

  errors.length = 0;
  tab.diskHook = null;
  server.switchVault(vault);
  page.setDefaultTimeout(15_000);
  await Promise.all([
    page.setViewportSize(viewport),
    page.emulateMedia({ colorScheme: theme }),
    devtools.send('Emulation.setTouchEmulationEnabled', { enabled: touch }),
  ]);
  if (movableClock) await page.clock.install({ time: now });
  else {
    Object.defineProperty(page, 'clock', { get: refuseClock, configurable: true });
    if (now) dateShift = await page.addInitScript(shiftDate, Date.parse(now) - Date.now());
  }

  return {
    page,
    url: server.url,
    errors,
    /** Each of the page's file operations then waits for `hook`, so a test can make the disk slow. */
    beforeDiskCall: (hook: DiskHook) => void (tab.diskHook = hook),
  };
}
