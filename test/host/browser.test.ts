import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { openApp } from './harness.ts';
import { serve } from './server/server.mjs';

declare const app;

/** Runs in the page. */
const surroundings = () => ({
  year: new Date().getFullYear(),
  width: innerWidth,
  touch: navigator.maxTouchPoints > 0,
  dark: app.isDarkMode(),
  stored: localStorage.getItem('left behind'),
  files: app.vault.getFiles().map((file) => file.path),
});

describe('a page that one test has used', () => {
  let used;

  test('is set up as that test asks', async () => {
    const { page } = await openApp({
      files: { 'Note.md': '' },
      now: '2001-06-01T12:00:00Z',
      mobile: true,
      theme: 'dark',
    });
    used = page;
    await page.evaluate(() => localStorage.setItem('left behind', 'yes'));
    expect(await page.evaluate(surroundings)).toEqual({
      year: 2001,
      width: 390,
      touch: true,
      dark: true,
      stored: 'yes',
      files: ['Note.md'],
    });
    expect(() => page.clock).toThrow('movableClock');
  });

  test('reaches the next test with nothing left in it', async () => {
    const { page } = await openApp();
    if (used) expect(page === used).toBe(true);
    expect(await page.evaluate(surroundings)).toEqual({
      year: new Date().getUTCFullYear(),
      width: 1280,
      touch: false,
      dark: false,
      stored: null,
      files: [],
    });
  });
});

test('a request to another address is caught for the test', async () => {
  const { page, root, takeErrors } = await openApp();
  const other = await serve({ site: inject('sitePath'), vault: root });
  onTestFinished(other.close);
  await page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(() => null), `${other.url}/blank.html`);
  await expect.poll(() => takeErrors().join()).toContain(`The page asked for ${other.url}`);
});

test('the page also reaches the disk over HTTP, as it does in the preview', async () => {
  const { page, read } = await openApp();
  await page.evaluate(() => delete window.sendToDisk);
  await Promise.all([
    page.waitForRequest('**/disk'),
    page.evaluate(() => app.vault.create('Note.md', 'Été').then(() => null)),
  ]);
  expect(read('Note.md')).toBe('Été');
});
