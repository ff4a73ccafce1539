import { expect, it } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { dispatch } from '../../../src/core/nightly/dispatch.ts';
import { rollUp } from '../../../src/core/logs/memory/rollup.ts';
import { withDay, withMonth } from '../../../src/core/logs/memory/tier-text.ts';
import { dailyNotes } from '../../support/logs.ts';
import { makeVault } from '../../support/vault.ts';

const dayAfter = (days, from = '2026-01-01') =>
  new Date(Date.parse(from) + days * 86_400_000).toISOString().slice(0, 10);
const body = (day) =>
  `## LINT-AGENT\n- [type: lint] empty-file: A.md\n- [type: lint] 4 more of empty-file, not listed\n\n## SYNTHESIS-AGENT\n- [type: synthesis] Noted on ${day}.\n`;
const notes = (count, step = 1) =>
  dailyNotes(
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [dayAfter(at * step), at === 0 ? 'failed' : 'complete']),
    ),
    body,
  );
const inPlace = (snapshot, name) =>
  Object.keys(snapshot)
    .filter((path) => new RegExp(`^Logs/memory/${name}\\.md$`).test(path))
    .map((path) => path.slice(12, -3));

it('does nothing within the daily tier, and nothing at all on a dry run', async () => {
  const few = makeVault(notes(15));
  expect(await rollUp(few.vault)).toEqual({ written: [], moved: [] });
  const { vault, snapshot } = makeVault(notes(25, 20));
  const plan = await rollUp(vault, true);
  expect(snapshot()).toEqual(notes(25, 20));
  expect(await rollUp(vault)).toEqual(plan);
});

it("turns lint into counts, carries the rest, keeps a person's words, and never replaces an archived file", async () => {
  const { vault, read } = makeVault({
    ...notes(17),
    'Logs/memory/2026-01.md': '# January\n\nMine: see [[Logs/memory/2026-01-01|New Year]].\n',
    'Logs/memory/archive/2026-01-02.md': 'Older.',
  });
  await rollUp(vault);
  expect(read('Logs/memory/2026-01.md')).toBe(
    '# January\n\nMine: see [[Logs/memory/archive/2026-01-01|New Year]].\n\n## Summary\nRolled up: 2 days, 1 failed. Lint findings went from 5 to 5.\n\n' +
      '## Lint trend\n- 2026-01-01: 5 findings, 5 empty-file\n- 2026-01-02: 5 findings, 5 empty-file\n\n' +
      '## Carried forward\n- [type: synthesis] 2026-01-01: Noted on 2026-01-01.\n- [type: synthesis] 2026-01-02: Noted on 2026-01-02.\n\n' +
      '## Days\n- [[Logs/memory/archive/2026-01-01]] failed\n- [[Logs/memory/archive/2026-01-02 (2)]]\n',
  );
  expect([read('Logs/memory/archive/2026-01-02.md'), read('Logs/memory/archive/2026-01-02 (2).md')]).toEqual([
    'Older.',
    notes(2)['Logs/memory/2026-01-02.md'],
  ]);
});

it('ends the same when it is cut off at any write or move and run again', async () => {
  const whole = makeVault(notes(21, 25));
  await rollUp(whole.vault);
  let cuts = 0;
  for (let isCut = true; isCut; cuts++) {
    const { vault, snapshot } = makeVault(notes(21, 25));
    let left = cuts;
    const failing =
      (name) =>
      (...args) =>
        left-- === 0 ? Promise.reject(new Error('Cut off')) : vault.files[name](...args);
    const files = { ...vault.files, update: failing('update'), move: failing('move') };
    isCut = await rollUp({ ...vault, files }).then(
      () => false,
      () => true,
    );
    await rollUp(vault);
    expect(snapshot()).toEqual(whole.snapshot());
  }
  expect(cuts).toBeGreaterThan(10);
});

it(
  'ends 14 months of nightly runs with the right tiers, and every item findable',
  { timeout: 240_000 },
  async () => {
    const { vault, snapshot, read, write } = makeVault(
      { 'Plan.md': '[[Gone]]' },
      { settings: { rollUp: true } },
    );
    const findings = await lintVault(vault);
    const days = Array.from({ length: 424 }, (_, at) => dayAfter(at));
    for (const day of days) {
      const run = await dispatch(
        { ...vault, now: () => new Date(`${day}T02:00`) },
        'mistake-ledger',
        async () => findings,
      );
      expect(run.ok, run.detail).toBe(true);
      const path = `Logs/memory/${day}.md`;
      write(path, read(path).replace('## SYNTHESIS-AGENT\n', `$&- [type: synthesis] Insight of ${day}.\n`));
    }

    const files = snapshot();
    expect(inPlace(files, '\\d+-\\d+-\\d+')).toEqual(days.slice(-15));
    expect(inPlace(files, '\\d+(-\\d+)?')).toEqual(['2026-12', '2026', '2027-01', '2027-02']);
    expect(Object.keys(files).filter((path) => path.includes('/archive/'))).toHaveLength(424 - 15 + 11);
    const tiers = inPlace(files, '[\\d-]+')
      .map((name) => files[`Logs/memory/${name}.md`])
      .join('');
    expect(tiers.match(/Insight of [\d-]+/g).sort()).toEqual(days.map((day) => `Insight of ${day}`));
    expect(await lintVault({ ...vault, now: () => new Date('2027-03-01') })).toEqual(findings);
  },
);

it('follows the links in a day that moves too', async () => {
  const files = notes(17);
  files['Logs/memory/2026-01-02.md'] += '\nAfter [[Logs/memory/2026-01-01]].\n';
  const { vault, read } = makeVault(files);
  await rollUp(vault);
  expect(read('Logs/memory/archive/2026-01-02.md')).toContain('After [[Logs/memory/archive/2026-01-01]].');
  expect((await lintVault(vault)).filter(({ type }) => type === 'broken-wikilink')).toEqual([]);
});

it("takes a day's failure from its frontmatter, and counts no words of a person as a day", async () => {
  const files = { ...notes(17), 'Logs/memory/2026-01.md': '## Days\nI was away.\n' };
  files['Logs/memory/2026-01-02.md'] += '\nstatus: failed to send\n';
  const { vault, read } = makeVault(files);
  await rollUp(vault);
  expect(read('Logs/memory/2026-01.md')).toContain('Rolled up: 2 days, 1 failed.');
});

it('follows Markdown, partial and relative links, in archived files too, and leaves quotations alone', async () => {
  const quoted = '`[[Logs/memory/2026-01-01]]`\n- [type: lint] broken-wikilink: A/B.md -> [[../Gone]]\n';
  const files = {
    ...notes(16),
    'My plan.md': 'Text.',
    'Logs/memory/archive/2025-01-01.md': '<<<<<<< a\n=======\n>>>>>>> b\n',
  };
  files['Logs/memory/2026-01-01.md'] +=
    `\n[Plan](../../My%20plan.md) [[./2026-01-03]] [Out](../../../x.md)\n${quoted}`;
  files['Logs/memory/2026-01-03.md'] +=
    '\n[a](Logs/memory/2026-01-01.md#LINT-AGENT "T") [b](./2026-01-01.md) [[memory/2026-01-01|c]] [[2026-01-01]] [d](./2026-01-04.md)\n';
  files['Logs/memory/archive/2025-12-31.md'] = 'Next: [[Logs/memory/2026-01-01]], [e](../2026-01-01.md)\r\n';
  const { vault, read } = makeVault(files);
  await rollUp(vault);
  const to = 'Logs/memory/archive/2026-01-01';
  expect(read(`${to}.md`)).toContain(
    `\n[Plan](My%20plan.md) [[Logs/memory/2026-01-03]] [Out](../../../x.md)\n${quoted}`,
  );
  expect(read('Logs/memory/2026-01-03.md')).toContain(
    `\n[a](${to}.md#LINT-AGENT "T") [b](${to}.md) [[${to}|c]] [[2026-01-01]] [d](./2026-01-04.md)\n`,
  );
  expect(read('Logs/memory/archive/2025-12-31.md')).toBe(`Next: [[${to}]], [e](${to}.md)\r\n`);
});

const DAY = '- 2026-03-01:';
const carried = (daily, monthly = null, day = '2026-03-01') =>
  withDay(monthly, day, `# Memory — ${day}\n\n## SYNTHESIS-AGENT\n${daily}`, '[[a]]');
const under = (title, text) => text.split(`## ${title}\n`)[1]?.split('\n\n## ')[0] ?? '';

it.each([
  [
    'nested items, also where two read the same',
    '- Card:\n  - safe to retry\n- Wire:\n  - safe to retry\n',
    `${DAY} Card:\n  - safe to retry\n${DAY} Wire:\n  - safe to retry`,
  ],
  [
    "a person's headings",
    '## Never do these\n- Delete the backups\n### On Fridays\n- Deploy\n\n# Decision: drop the vendor\n',
    `${DAY} Never do these: Delete the backups\n${DAY} Never do these / On Fridays: Deploy\n${DAY} Decision: drop the vendor`,
  ],
  [
    'a wrapped paragraph',
    'One line\nand the next.\n\nApart.\n',
    `${DAY} One line\n  and the next.\n${DAY} Apart.`,
  ],
  [
    'a list with its lead-in',
    '**Never:**\n\n- Force-push\n- Drop a table\n\nDone.\n',
    `${DAY} **Never:**\n\n  - Force-push\n  - Drop a table\n${DAY} Done.`,
  ],
  [
    'code, with its indents and repeated lines',
    '```py\nif a:\n    b()\n\n    b()\n```\n',
    `- 2026-03-01\n\n  \`\`\`py\n  if a:\n      b()\n  \n      b()\n  \`\`\``,
  ],
  [
    'subheadings that look like ours',
    '### build-agent\n- Timed out\n### 2026-04-01\n- Timed out\n',
    `${DAY} build-agent: Timed out\n${DAY} 2026-04-01: Timed out`,
  ],
  [
    'a typed item with its lead-in',
    'Never:\n- [type: synthesis] Push\n',
    `${DAY} Never:\n  - [type: synthesis] Push`,
  ],
  [
    'code below a list item, with its indents',
    '- Run:\n```py\nif a:\n b()\n```\n',
    `${DAY} Run:\n  \`\`\`py\n  if a:\n   b()\n  \`\`\``,
  ],
  ['a table', '| a |\n|---|\n| 1 |\n', `- 2026-03-01\n\n  | a |\n  |---|\n  | 1 |`],
  [
    'the same words under two types',
    '- [type: synthesis] Same\n- [type: contradiction] Same\n',
    '- [type: synthesis] 2026-03-01: Same\n- [type: contradiction] 2026-03-01: Same',
  ],
  ['what follows a comment that is never closed', '<!-- oops\n\n- Kept\n', `${DAY} \\<!-- oops\n${DAY} Kept`],
  [
    'a note under a lint finding',
    '- [type: lint] empty-file: A.md\n  - On purpose\n- [type: lint] empty-file: B.md\n',
    '- [type: lint] 2026-03-01: empty-file: A.md\n  - On purpose',
  ],
])('carries %s whole and once, to the month and on to the year', (_what, daily, expected) => {
  const monthly = carried(daily);
  expect(under('Carried forward', monthly)).toBe(expected);
  expect(carried(daily, monthly)).toBe(monthly);
  expect(under('Carried forward', carried(daily, monthly, '2026-03-02'))).toBe(expected);
  const yearly = withMonth(null, '2026-03', monthly, '[[b]]');
  expect(under('Milestones', yearly)).toBe(expected);
  expect(withMonth(yearly, '2026-03', monthly, '[[b]]')).toBe(yearly);
});

it('carries nothing from a day on which nothing happened', () => {
  const quiet = '## Task Queue\nNo tasks are queued.\n\n## LINT-AGENT\n<!-- a -->\n- Lint found nothing.\n';
  expect(carried(quiet)).not.toContain('Carried forward');
});
