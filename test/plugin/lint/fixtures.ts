import { expect } from 'vitest';
import { openApp } from '../../host/harness.ts';

export const PLAN = [
  '# Plan',
  '',
  'Read the [[Stlye guide]] first.',
  '',
  'Then the [[Stlye guide|guide]] again, and the [[House style]].',
  '',
  'See [[Style guide#Subject line]] and [[Style guide#^rule]].',
  '',
].join('\r\n');

export const FILES = {
  'Work/Plan.md': PLAN,
  'Work/Style guide.md': '---\naliases: [House style]\n---\n## Subject lines\n\nBe brief. ^rule\n',
  'Home/Garden.md': '# Garden\n\nOrder from [[Seed catalogue]].\n\n%% [[Old idea]] %%\n',
  'Home/Blank.md': '\n',
};

export const SOON = { timeout: 10_000 };

/** Opens the Lint tab in the sidebar. */
export async function showLint(app: Awaited<ReturnType<typeof openApp>>, command = 'Open logs') {
  const { page } = app;
  await app.hideNotices();
  await app.runCommand(command);
  await page.getByRole('tab', { name: 'Lint' }).click();
  const messages = () => page.locator('.ml-lint-message').allTextContents();
  return {
    ...app,
    messages,
    button: (name: string | RegExp) => page.locator('.ml-lint').getByRole('button', { name }),
    expectSummary: (text: string) =>
      expect.poll(() => page.locator('.ml-lint-bar [role="status"]').textContent(), SOON).toBe(text),
    /** Runs in the page, with the store that the open panel has. */
    withStore: <T>(work: (lint, argument) => T, argument: unknown = null): Promise<Awaited<T>> =>
      page.evaluate(
        `(${work})(app.workspace.getLeavesOfType('mistake-ledger-logs')[0].view.context.lint, ${JSON.stringify(argument)})`,
      ),
  };
}

export async function openLint(options: Parameters<typeof openApp>[0] = {}) {
  return showLint(await openApp({ files: FILES, ...options }));
}
