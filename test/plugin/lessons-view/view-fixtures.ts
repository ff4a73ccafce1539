import { expect } from 'vitest';
import { openApp } from '../../host/harness.ts';

export function entry(title, { date = '2026-03-14', fix = 'Check it first.', more = '' } = {}) {
  return `## ${date} — ${title}

- **Task:** Send the issue
- **What went wrong:** It went out wrong.
- **Confirmed cause:** Nobody looked.
- **Verified fix:** ${fix}
- **When this applies:** Every issue
- **When to recheck or retire:** When the template changes
${more}
`;
}

export const NEWS = 'News/MISTAKE_LEDGER.md';

export const FILES = {
  'MISTAKE_LEDGER.md': entry('Guessed a date'),
  [NEWS]:
    entry('Stale links', {
      fix: 'Rebuild from [[Sources]].',
      more: '- **Tags:** #links\n- **Mood:** sheepish\n',
    }) +
    entry('Long subject', { date: '2026-03-02', fix: 'Count the characters.' }) +
    entry('Old footer', { date: '2026-01-05', more: '- **Status:** retired\n' }),
  'News/Sources.md': '# Sources\n',
  'Research/MISTAKE_LEDGER.md': entry('Cited a summary', { date: '2026-02-01' }),
  'Research/Plan.md': '# Plan\n',
};

export async function openView(options = {}, command = 'Open lessons') {
  const app = await openApp({ files: FILES, ...options });
  const { page } = app;
  await app.runCommand(command);
  await page.locator('.ml-view').waitFor();
  await page.locator('.ml-loading').waitFor({ state: 'detached' });
  const titles = () => page.locator('.ml-card-title, .ml-section').allTextContents();
  return {
    ...app,
    card: (title) => page.locator('.ml-card', { has: page.locator('.ml-card-title', { hasText: title }) }),
    expectTitles: (expected) => expect.poll(titles, { timeout: 10_000 }).toEqual(expected),
    focusedText: () => page.evaluate(() => document.activeElement.textContent),
  };
}
