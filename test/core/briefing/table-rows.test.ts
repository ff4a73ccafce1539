import { describe, expect, it } from 'vitest';
import { briefingItem } from '../../../src/core/briefing/item.ts';
import { guardMessage } from '../../../src/core/guards/message.ts';
import { adviceOf } from '../../../src/core/lessons/lesson.ts';
import { parse } from '../../support/lessons.ts';

const PATH = 'tasks/lessons.md';

describe('a row in a briefing', () => {
  const briefed = (text) => briefingItem(parse(PATH, text).lessons[0]).text;

  it.each(['Rule', 'Lesson'])("keeps the Don't that stands above a column called %s", (column) => {
    const text = briefed(`## Don't\n\n| ${column} | Why |\n|---|---|\n| Push to main | It deploys |\n`);
    expect(text).toContain("Don't: Push to main");
    expect(text).not.toMatch(/Do: |Instead: /);
  });

  it.each(["Don't", "❌ Don't", 'Mistake'])('never gives the cell under %s as what to do', (column) => {
    const text = `| ${column} | Why |\n|---|---|\n| Push to main | It deploys |\n`;
    const [lesson] = parse(PATH, text).lessons;
    expect(briefed(text)).toBe(`- [${lesson.id}] ${column}: Push to main | Why: It deploys`);
    expect(adviceOf(lesson)).toBe(`${column}: Push to main`);
    expect(guardMessage('Blocked by', lesson)).not.toContain('Instead');
  });

  it("keeps the heading and the header where a rule under Don't can be meant either way", () => {
    expect(briefed("## Don't\n\n| Title | Rule |\n|---|---|\n| History | Rebase it |\n")).toContain(
      "Don't: History | Rule: Rebase it",
    );
  });

  it.each(['Mistakes to avoid', "Don't repeat these"])('does not forbid the rules under "%s"', (heading) => {
    expect(briefed(`## ${heading}\n\n| Rule | Why |\n|---|---|\n| Test first | CI broke |\n`)).toMatch(
      /\] Test first/,
    );
  });

  it('gives every cell with its header, but not the number of the row', () => {
    const text = briefed(
      '| # | Never | Always | Lesson |\n|---|---|---|---|\n| 71 | npm | pnpm | Mind the lockfile |\n',
    );
    for (const part of ['Never: npm', 'Always: pnpm', 'Mind the lockfile']) expect(text).toContain(part);
    expect(text).not.toContain('#: 71');
  });
});
