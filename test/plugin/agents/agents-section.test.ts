import { execSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, inject, test } from 'vitest';
import { makeFolder } from '../../host/folder.ts';
import { openApp } from '../../host/harness.ts';
import { button, openVault } from '../lessons/form-fixtures.ts';
import { cliFor } from './built-cli.ts';

declare const app;

const row = (page: Page, name: string) => page.locator('.ml-agents li', { hasText: name });
const states = (page: Page) => page.locator('.ml-agent-head .ml-badge').allInnerTexts();
const returnToWindow = (page: Page) => page.evaluate(() => window.dispatchEvent(new Event('focus')));

test('the commands that the settings give connect an agent with no global install, and the section follows', async () => {
  const opened = await openApp({ files: { '.obsidian/app.json': '{}', 'a.md': 'A note.\n' } });
  const { page, root } = opened;
  const source = makeFolder({});
  cpSync(dirname(inject('cliPath')), join(source.root, 'dist'), { recursive: true });
  const shownFolder = await page.evaluate(() => app.vault.adapter.getBasePath());
  const runCommandOf = async (name: string, cwd: string) => {
    const line = await row(page, name).locator('pre').innerText();
    execSync(line.replaceAll(shownFolder, root), { cwd, env: { PATH: process.env.PATH, HOME: source.root } });
    await returnToWindow(page);
    return line;
  };
  const before = opened.snapshot();
  await opened.openSettings();
  await expect.poll(() => states(page)).toEqual(Array(4).fill('Not connected'));
  expect(opened.snapshot()).toEqual(before);

  await runCommandOf('Claude Code', source.root);
  await row(page, 'Claude Code').getByText('No request for lessons is recorded').waitFor();
  await row(page, 'Codex').getByText('.mistake-ledger/bin').waitFor();
  expect(await runCommandOf('Codex', '/')).toBe(
    `node "${shownFolder}/.mistake-ledger/bin/mistake-ledger.cjs" connect codex --vault "${shownFolder}"`,
  );
  await expect.poll(() => states(page)).toEqual(['Connected', 'Connected', 'Not connected', 'Not connected']);

  const event = { hook_event_name: 'SessionStart', source: 'startup', session_id: root, cwd: root };
  cliFor(root)(['hook', 'codex'], { input: JSON.stringify(event) });
  await returnToWindow(page);
  await row(page, 'Codex').getByText('Last asked for lessons just now').waitFor();
  await opened.expectAccessible();
});

test('the sidebar opens the section, which notices a connection by itself, and copies a command', async () => {
  const opened = await openVault({
    files: { '.mistake-ledger/cache/asked/hermes': '2026-05-01T09:00:00.000Z\n' },
    movableClock: true,
  });
  const { page } = opened;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await opened.runCommand('Open logs');
  await button(page, 'Show agents').click();
  await row(page, 'Hermes').getByText('3 hours ago').waitFor();
  await page.getByLabel('Run the command-line tool from').selectOption('global');
  await button(page, 'Copy the command for Hermes').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^mistake-ledger connect hermes --vault "\/.+"$/);

  opened.write('.mistake-ledger/connected/hermes.json', '{}');
  await page.clock.runFor(6000);
  await row(page, 'Hermes').getByText('Connected', { exact: true }).waitFor();
});

test('a phone does not call an agent unconnected, and invents no folder', async () => {
  const { page, runCommand } = await openVault({
    mobile: true,
    files: { '.mistake-ledger/connected/codex.json': '{}' },
  });
  await runCommand('Show agents');
  await expect
    .poll(() => states(page))
    .toEqual(['Not known here', 'Connected', 'Not known here', 'Not known here']);
  expect(await row(page, 'Hermes').locator('pre').innerText()).toContain('--vault "PATH/TO/VAULT"');
});
