import { expect } from 'vitest';
import { openApp, SETTINGS_FILE } from '../../host/harness.ts';

export const MISREAD = 'Shop/LESSONS.md';
export const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

const ROWS = [
  'Round prices once, after the discount is taken off.',
  'Empty the basket cache before each release.',
  'Send refunds to the card that was charged.',
  'Keep the stock count in one place.',
  'Ask the carrier before promising a delivery day.',
  `Rotate the key ${TOKEN} after a leak.`,
];

/** Its columns name no lesson, so only the bullet is read until a person says otherwise. */
export const MISREAD_TEXT = [
  '# Lessons',
  '',
  '- Never deploy the shop on a Friday.',
  '',
  '| Ticket | Remark |',
  '|---|---|',
  ...ROWS.map((row, index) => `| T-${index + 1} | ${row} |`),
  '',
].join('\n');

export const retro = (topic: string) =>
  `# Mistakes and lessons learned

- Never edit the ${topic} by hand, because the next build overwrites it.
- Always check the ${topic} before a release: the agent once shipped it empty.
- Do not rename the ${topic} without updating its links.
`;

export const SUGGESTED = {
  'Blog/Agent mistakes.md': retro('feed'),
  'Guide/Known pitfalls.md': retro('index'),
  'Mail/Past mistakes.md': retro('footer'),
};

export const oneNoteLessons = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `docs/solutions/kind-${index % 7}/case-${index}.md`,
      `---\ntitle: Case ${index}\nproblem_type: build_error\nroot_cause: A stale cache\n---\n# Case ${index}\n\n## Problem\n\nBuild ${index} failed.\n\n## Solution\n\nClear cache ${index} first.\n`,
    ]),
  );

export async function openSources(options: Parameters<typeof openApp>[0], command = 'Open sources') {
  const app = await openApp(options);
  const { page } = app;
  await app.hideNotices();
  await app.runCommand(command);
  await page.getByRole('tab', { name: /^Sources/ }).waitFor();
  const texts = (selector: string) =>
    expect.poll(() => page.locator(selector).allTextContents(), { timeout: 15_000 });
  return {
    ...app,
    texts,
    list: () => texts('.ml-source-section, .ml-source-name'),
    row: (path: string) => page.locator('.ml-source-main', { hasText: path }),
    stored: () => expect.poll(() => JSON.parse(app.read(SETTINGS_FILE)).sources, { timeout: 15_000 }),
    undo: () => page.locator('.ml-notice button').last().dispatchEvent('click'),
  };
}
