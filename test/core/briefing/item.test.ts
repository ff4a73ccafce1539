import { expect, it } from 'vitest';
import { briefingItem } from '../../../src/core/briefing/item.ts';
import { ledger, parse } from '../../support/lessons.ts';

const itemOf = (path, text) => briefingItem(parse(path, text).lessons[0]);
const STORY = 'The build passed one day and failed the next. '.repeat(80);

it.each([
  ['under a label at the end', `${STORY}How to apply: Pin the runner image.`],
  ['under a label in the middle', `${STORY}**Rule:** Pin the runner image. **Why:** ${STORY}`],
  ['in the last sentence', `${STORY}Pin the runner image.`],
  ['as an instruction in the middle', `${STORY}Never guess, and so Pin the runner image. ${STORY}`],
])('cuts a long story, and keeps advice %s', (_, prose) => {
  const item = itemOf('lessons.md', `- **Builds drift.** ${prose}\n`);
  for (const room of [300, 800, 2300]) {
    expect(item.within(room)).toMatch(/Builds drift.*Pin the runner image.*Cut short: see lessons.md:1$/);
    expect(item.within(room).length).toBeLessThanOrEqual(room);
  }
});

it('cuts when and why before the fix', () => {
  const fix = `${'Check one more thing. '.repeat(20)}Then send.`;
  const item = itemOf('MISTAKE_LEDGER.md', ledger({ fix, cause: STORY, applies: STORY }));
  expect(item.within(700)).toMatch(/When: The build.*… \| Do: .*Then send\. \| Why: The build.*…$/);
  expect(item.within(700).length).toBeLessThanOrEqual(700);
});

it('gives every rule of an entry, and advice under a second label', () => {
  const text =
    '## 2026-01-05: Two slips\n\n**Fix:** Mend it.\n\n**Rule:** Look first.\n\n**Rule:** Test last.\n';
  expect(itemOf('lessons.md', text).text).toMatch(/Do: Look first\. Test last\. \| Fix: Mend it\.$/);
});

it('gives prose and sentences under unknown labels beside a fix, but no properties', () => {
  const fields = [
    '**Cause:** A full queue.',
    '**Fix:** Restart.',
    '**Worth knowing:** Always verify the backup.',
    '**Priority:** high',
  ];
  const { text } = itemOf(
    'lessons.md',
    `## 2026-01-05: Lost jobs\n\nNever deploy undrained.\n\n${fields.join('\n\n')}\n`,
  );
  expect(text).toMatch(
    /Why: A full queue\. \| Never deploy undrained\. Worth knowing: Always verify the backup\.$/,
  );
});

it('keeps the lines of a code block apart', () => {
  const fix = 'Run:\n\n```\n# as root\nstop x\n```';
  expect(itemOf('MISTAKE_LEDGER.md', ledger({ fix })).text).toContain('# as root ⏎ stop x');
});
