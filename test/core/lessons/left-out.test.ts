import { describe, expect, it } from 'vitest';
import { readLessons } from '../../../src/core/lessons/catalog/both-sides.ts';
import { doubtAbout } from '../../../src/core/lessons/catalog/doubts.ts';
import { parseLessonFile } from '../../../src/core/lessons/catalog/parse.ts';
import { countUnread } from '../../../src/core/lessons/left-out.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { parse } from '../../support/lessons.ts';

const PATH = 'tasks/lessons.md';
const REAL = '## Shell\n\n- Quote paths.\n';
const titles = ({ lessons }) => lessons.map(({ title }) => title);
const readAs = (choice, text, path = PATH) =>
  parseLessonFile({ ...DEFAULT_SETTINGS, sources: [{ path, ...choice }] }, path, text);

describe('lines that are no lessons', () => {
  it.each([
    ['instructions', '## Writing rules\n\n- Keep it short.'],
    ['instructions', '## Curation Rules\n\n- Sort on every read.'],
    ['instructions', '- Add one entry for each correction.\n- Keep its heading short.'],
    ['instructions', '**How to use it:**\n\n- Skim the fixes first.'],
    ['instructions', '**Read this whole file at the start.** It is short.\n\nIt was once long.'],
    ['index', '## 学习记录索引\n\n- 邮件: email.md'],
    ['facts', '## Project context\n\n- A portal for students.'],
    ['template', '## Sjabloon\n\n```\n### YYYY-MM-DD: Titel\n```'],
    ['template', '## [TEMPLATE] Sample\n\n**Fix:** Mount the handler.'],
    ['template', '## Habits\n\n- (collected as we go)'],
    ['index', '## Related docs\n\n- The build guide'],
    ['index', '## Disks\n\n- [Locks](lessons/locks.md)\n- Source: https://example.com/locks'],
    ['checklist', '## Before merging\n\n- [ ] Run the tests\n- [x] Read the diff'],
    ['checklist', '## Release checklist\n\n1. Tag it.'],
    ['timeline', '## Timeline\n\n- 2026-03-01: Started.\n- 2026-03-02: Shipped.'],
    ['facts', '## Statistics\n\n- Slips in May: 3'],
    ['introduction', 'What the importer taught us.'],
  ])('are named %s in %j', (reason, text) => {
    const file = parse(PATH, `# Lessons\n\n${text}\n\n${REAL}`);
    expect(titles(file)).toEqual(['Quote paths']);
    const last = text.split('\n').length + 2;
    expect(file.leftOut.find(({ line, endLine }) => line <= last && last <= endLine).reason).toBe(reason);
  });

  it('are counted without headings, comments and blank lines', () => {
    const { leftOut } = parse(PATH, `# Lessons\n\n<!-- x -->\n## Usage\n\n- One.\n\n- Two.\n\n${REAL}`);
    expect(countUnread(leftOut)).toBe(2);
  });

  it('raise no problem in a new file that has only its instructions', () => {
    const file = parse(PATH, '# Lessons\n\n## Writing rules\n\n- Keep it short.\n');
    expect([file.lessons, file.problems, doubtAbout(file, false)]).toEqual([[], [], null]);
  });

  it('stay lessons once they hold an id', () => {
    const text = '## Release checklist\n\n- Tag it.\n  - **Id:** k3f7q2m5ab\n- Push it.\n';
    expect(parse(PATH, text).lessons).toMatchObject([{ id: 'k3f7q2m5ab', title: 'Tag it' }]);
  });

  it('never include a whole file because of its title', () => {
    expect(titles(parse(PATH, `# Lessons: index\n\n${REAL}`))).toEqual(['Quote paths']);
  });

  it('are given a reason during a git conflict too', () => {
    const text = '<<<<<<< HEAD\n- Quote paths.\n=======\n- Pin images.\n>>>>>>> other\n';
    expect(readLessons(DEFAULT_SETTINGS, PATH, text).leftOut.map(({ line }) => line)).toEqual([1, 3, 5]);
  });
});

describe('advice that only looks like something else is read', () => {
  it.each([
    '- Every cache entry needs a time to live.',
    '- Format dates as UTC before saving.',
    '- Run the installer at session start.',
    '- Read this file first.\n- Never push to main.',
    '## Format of dates must be ISO\n\nA local one was misread.',
    '## Metrics\n\n- Never put user ids in labels.',
    '## L1: Grep and the graph — use both\n\n- Callers: the graph.\n- Strings: grep.',
    '## Git\n\nUse this checklist:\n\n- Rebase first.',
  ])('in %j', (text) => {
    expect(titles(parse(PATH, `# Lessons\n\n${text}\n\n${REAL}`))).toHaveLength(2);
  });
});

describe("an agent's other files", () => {
  it.each([
    'Lessons Learned',
    'Key Lessons',
    '💡 Lessons learned (the hard way)',
    'What I learned',
    '经验教训',
  ])('are read under %j, and nowhere else', (heading) => {
    const file = parse(
      'TOOLS.md',
      `## Printer\n\n- Upstairs.\n\n## ${heading}\nOlder ones are gone.\n7. Wake it.\n\n## Fax\n\n- None.\n`,
    );
    expect(titles(file)).toEqual(['Wake it']);
    expect(countUnread(file.leftOut)).toBe(1);
  });

  it.each(['Adding lessons', 'Lessons directory', 'Gotchas', 'Memory & Learnings'])(
    'are not read under %j',
    (heading) => {
      expect(parse('CLAUDE.md', `## ${heading}\n\n- One folder each.\n`).lessons).toEqual([]);
    },
  );

  it('keep their rules if the heading gains a word, or another section is chosen', () => {
    const text = '## Gotchas\n\n- Wake it.\n\n## Rules from lessons (keep these)\n\n- Quote paths.\n';
    expect(titles(readAs({ section: 'gotchas' }, text, 'AGENTS.md'))).toEqual(['Wake it', 'Quote paths.']);
  });
});

describe('a chosen reading', () => {
  const text =
    '# Lessons\n\n## Summary\n\n- Be brief.\n\n## Never rush a release\n\n- Tag it.\n- Push it.\n\n## Disks\n\nThey fill up.\n\nThey wear out.\n';

  it.each([
    [{}, ['Never rush a release', 'Disks']],
    [{ as: 'bullets' }, ['Tag it', 'Push it', 'They fill up', 'They wear out']],
    [{ section: 'Summary' }, ['Be brief']],
    [{ section: 'Summary', as: 'headings' }, ['Summary']],
    [{ section: 'Disks', as: 'note' }, ['Disks']],
  ])('%j gives %j', (choice, expected) => {
    expect(titles(readAs(choice, text))).toEqual(expected);
  });

  it('reads what looked like a course plan', () => {
    const plan = '## Lesson 1: Scales\nHomework: C major.\n\n## Lesson 2: Chords\nExercise: triads.\n';
    expect(titles(readAs({ as: 'headings' }, plan))).toEqual(['Scales', 'Chords']);
  });

  it('says so if its section was renamed', () => {
    expect(readAs({ section: 'Old name' }, text).problems).toMatchObject([
      { message: expect.stringContaining('no heading "Old name"') },
    ]);
  });
});

describe('a reading is doubted', () => {
  const many = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

  it.each([
    ['where much is unread', `${REAL}\n${many(5, (n) => `Disk ${n} filled up.\n`)}`, '5 of its 6 lines'],
    [
      'where all was set aside',
      `## Summary\n\n${many(6, (n) => `- Disk ${n} filled up.`)}`,
      '6 of its 6 lines',
    ],
    [
      'where one lesson holds a long list',
      `## 2026-03-01: Audit\n\n${many(16, (n) => `- Close ${n}.`)}`,
      'several lessons',
    ],
    [
      'where titled items were added below a lesson with a fix',
      `## 2026-03-01: Audit\n\n**Fix:** Close it.\n\n${many(8, (n) => `${n + 32}. **Measure disk ${n} before you argue about it.** It filled up.`)}`,
      'several lessons',
    ],
    [
      'where a few headings fell apart into bullets',
      `${many(10, (n) => `## Disk ${n}\n\nIt filled up.\n`)}\n## Fans\n\n${many(5, (n) => `- Fan ${n}.`)}`,
      '5 are plain bullets',
    ],
  ])('%s', (_, text, words) => {
    expect(doubtAbout(parse(PATH, text), false)).toContain(words);
  });

  it('no longer once a person has chosen it', () => {
    const file = readAs({ as: 'headings' }, `## Audit\n\n${many(16, (n) => `- Close ${n}.`)}`);
    expect([doubtAbout(file, false) !== null, doubtAbout(file, true)]).toEqual([true, null]);
  });
});
