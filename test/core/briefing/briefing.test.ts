import { expect, it } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { guardLines, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const named = (title, values = {}) => ({
  title,
  wentWrong: title,
  cause: title,
  fix: `Mind ${title}.`,
  ...values,
});
const titles = ({ text }) => [...text.matchAll(/^- \[\w{10}\] (\w+)/gm)].map(([, title]) => title);

it("has the workflow's and its parents' active lessons, and no others", async () => {
  const { vault } = makeVault({
    'Fleet/lessons.md':
      'LESSON\nscope: all\nrule: Everyone reads.\n\nLESSON\nscope: editor\nrule: Editors edit.\n',
    'Work/.learnings/LEARNINGS.md': '- Parent knows.\n',
    'Work/News/MISTAKE_LEDGER.md': ledger(named('Own'), named('Retired', { lines: ['**Status:** retired'] })),
    'Work/News/MISTAKE_DRAFTS.md': ledger(named('Draft')),
    'Work/News/Old/lessons.md': '- Child knows.\n',
    'Work/Blog/MISTAKE_LEDGER.md': ledger(named('Sibling')),
  });
  expect(titles(await briefFolder(vault, { workflow: 'Work/News', role: 'writer' })).sort()).toEqual([
    'Everyone',
    'Own',
    'Parent',
  ]);
  const atRoot = await briefFolder(vault, { workflow: '' });
  expect(titles(atRoot).sort()).toEqual(['Editors', 'Everyone']);
  expect(atRoot.text).toContain('- Work\n- Work/Blog\n- Work/News\n');
});

it('ranks hard blocks, then relevance, then recurrences, then the newest', async () => {
  const entries = [
    named('Guarded', { lines: [guardLines()] }),
    named('Invoices'),
    named('Recurring', { lines: ['**Seen again:** 2026-03-14'] }),
    named('Older'),
    named('Newer'),
  ];
  const { vault } = makeVault({ 'MISTAKE_LEDGER.md': ledger(...entries) });
  expect(titles(await briefFolder(vault, { workflow: '', task: 'Pay an invoice' }))).toEqual([
    'Guarded',
    'Invoices',
    'Recurring',
    'Newer',
    'Older',
  ]);
});

it('shows a lesson and its rule once, and masks secrets', async () => {
  const { vault } = makeVault({
    'News/MISTAKE_LEDGER.md': ledger(named('Source'), named('Leaky', { fix: `Use ghp_${'a1B2'.repeat(9)}` })),
  });
  await promote(vault, {
    sources: [(await look(vault, 'Source'))[1]],
    file: 'AGENTS.md',
    rule: 'Rule for all.',
  });
  const briefing = await briefFolder(vault, { workflow: 'News' });
  expect(titles(briefing).sort()).toEqual(['Leaky', 'Rule']);
  expect(briefing.text).toContain('Use [redacted]');
});

it('fits any budget in whole lessons, and says how many it left out', async () => {
  const entries = Array.from({ length: 12 }, (_, at) => named(`Lesson${at}`));
  const { vault } = makeVault({
    'MISTAKE_LEDGER.md': ledger(...entries),
    'A/lessons.md': '- One.\n',
    'lessons.md': 'Prose.\n',
  });
  for (let budget = 200; budget < 1400; budget += 37) {
    const { text, included, omitted } = await briefFolder(vault, { workflow: '', budget });
    expect(text.length).toBeLessThan(budget);
    expect(text.match(/Do: Mind Lesson\d+\.$/gm) ?? []).toHaveLength(included.length);
    expect(Number(/(\d+) more lesson/.exec(text)?.[1] ?? 0)).toBe(omitted.length);
    expect(text).toMatch(/lessons\.md|with faults/);
  }
  await expect(briefFolder(vault, { workflow: '', budget: 20 })).rejects.toThrow('too small');
});

it('warns before promoting a rule that would make Hermes drop the file', async () => {
  const { vault } = makeVault({ 'News/MISTAKE_LEDGER.md': ledger({}) });
  const { warnings } = await promote(vault, {
    sources: [(await look(vault, 'stale'))[1]],
    file: 'AGENTS.md',
    rule: 'Never run cat .env here.',
  });
  expect(warnings).toEqual([expect.stringContaining('Hermes')]);
});

it('lists a folder as a workflow when its only lessons are in a memory or instruction file', async () => {
  const { vault } = makeVault({
    'Ops/MEMORY.md': '## Hard-Won Lessons\n\n1. **Quote paths** — A space split one.\n',
    'Code/AGENTS.md': '## Rules from lessons\n\n- Run the tests.\n',
    'Diary/MEMORY.md': '# Memory\n\n- Likes tea.\n',
  });
  expect((await briefFolder(vault, { workflow: '' })).text).toMatch(/DIR\n- Code\n- Ops$/);
});

it('gives the fields of a lesson whose advice is under no label that we know', async () => {
  const { vault } = makeVault({
    'lessons.md':
      '## 2026-01-05: Pfade\n\n**Problem:** Ein Leerzeichen.\n\n**Merksatz:** Pfade immer zitieren.\n',
  });
  expect((await briefFolder(vault, { workflow: '' })).text).toContain(
    'Pfade | Problem: Ein Leerzeichen. Merksatz: Pfade immer zitieren.',
  );
});

it.each([
  ['## DO NOT\n\n- Force-push to main\n- Never guess\n', 'DO NOT: Force-push to main'],
  [
    '## DO NOT\n\n### Force-push to main\n\n- **Why:** It erased work.\n',
    'DO NOT: Force-push to main | Why: It erased work.',
  ],
  [
    '## DO NOT\n\n### DO NOT force-push\n\n- **Use instead:** Merge.\n',
    'DO NOT force-push | Instead: Merge.',
  ],
  ['## What not to do\n\n- Force-push to main\n- Never guess\n', 'What not to do: Force-push to main'],
  [
    '## What not to do when we deploy\n\n- Force-push\n- Guess\n',
    'What not to do when we deploy | - Force-push',
  ],
  ['## Forbidden\n\n- Force-push to main\n- Guess\n', 'Forbidden: Force-push to main'],
  ['## Never\n\n### Git\n\n- Force-push to main\n- Guess\n', 'Never: Force-push to main'],
  ['## Git\n\n**Never:**\n\n- Force-push to main\n- Never guess\n', 'Never: Force-push to main'],
])('keeps the words that forbid a lesson in %j', async (text, expected) => {
  const { vault } = makeVault({ 'LESSONS.md': `# Lessons Learned\n\n${text}` });
  expect((await briefFolder(vault, { workflow: '' })).text).toContain(expected);
});

it('gives a long fix whole, and says where the rest of an essay is', async () => {
  const briefing = async (words) => {
    const fix = `${'Rebuild it. '.repeat(words)}But never in production.`;
    return (await briefFolder(makeVault({ 'MISTAKE_LEDGER.md': ledger({ fix }) }).vault, { workflow: '' }))
      .text;
  };
  expect(await briefing(100)).toMatch(/But never in production\.$/);
  expect(await briefing(300)).toMatch(/… \| Cut short: mistake-ledger show \w{10}$/);
});

it.each([
  '# Lessons\n\n## Never\n\n- Never guess.\n\n### Always\n\n- Run the tests.\n- Sign it.\n',
  '# Lessons\n\n## Anti-patterns and best practices\n\n- Run the tests.\n- Sign it.\n',
  '# Mistakes to avoid\n\n## Git\n\n- Run the tests.\n- Sign it.\n',
  '# Lessons\n\n## Never\n\n- Always pull.\n- **Run the tests**\n  - **Fix:** Run them before a push.\n',
])('forbids none of the advice in %j', async (text) => {
  const briefing = await briefFolder(makeVault({ 'lessons.md': text }).vault, { workflow: '' });
  expect(briefing.text).toMatch(/\] Run the tests/);
  expect(briefing.text).not.toMatch(/\] [^|\n]*: /);
});
