import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { parse, withoutIds } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const PATH = 'tasks/lessons.md';
const lessons = (text) => parse(PATH, `# Lessons\n\n${text}\n`).lessons;

const SHAPES = {
  'a stated lesson whose story opens with a bold date': [
    '## A backup that nobody restored is only a hope\n\n**2026-03-14, moving house.** The disk was blank.\n\n**Rule:** Restore one monthly.',
    [
      {
        title: 'A backup that nobody restored is only a hope',
        date: '2026-03-14',
        fix: 'Restore one monthly.',
      },
    ],
  ],
  'bold dates under a subject': [
    '## Backups\n\n**2026-03-14, moving house.** The disk was blank.\n\n**2026-03-15: Keys** They were on it.',
    [{ title: 'moving house' }, { title: 'Keys', date: '2026-03-15' }],
  ],
  'a subheading that joins two labels': [
    '## 2026-03-14: Late post\n### Problem\nIt came late.\n### Root causes & fixes\n1. No stamp.\n2. No street.\n### Aside\n#### More\nText.',
    [{ title: 'Late post', wentWrong: 'It came late.', cause: '1. No stamp.\n2. No street.' }],
  ],
  'labels with a qualifier': [
    '## Mistake #1 — Late post\n**Date identified:** March 14, 2026\n**Actual cause:** No stamp.\n**Permanent rule:** Weigh it.',
    [{ title: 'Late post', date: '2026-03-14', cause: 'No stamp.', fix: 'Weigh it.' }],
  ],
  'an assumption set against what was so': [
    '## Late post\n**Assumed:** One stamp does.\n**Actually:** It took two.\n**Do differently:** Weigh it.',
    [{ cause: 'One stamp does.', wentWrong: 'It took two.', fix: 'Weigh it.' }],
  ],
  'bold titles that only start like a label': [
    '- **Error handling:** Say what failed.\n- **Rules and regulations:** Read them.',
    [{ title: 'Error handling' }, { title: 'Rules and regulations' }],
  ],
  'columns in bullets, under a heading that spells out the format': [
    '## Format: [date] | slip | rule\n\n- [2026-03-14] | Late post | Weigh it\n- [2026-03-15] | `ls | wc` miscounts | Use find',
    [{ title: 'Late post', date: '2026-03-14' }, { title: '`ls | wc` miscounts' }],
  ],
  'columns in plain lines': [
    '[2026-03-14] | Late post | Weigh it\n2026-03-15 | Lost key | Keep a spare',
    [
      { title: 'Late post', text: 'Late post | Weigh it' },
      { title: 'Lost key', date: '2026-03-15' },
    ],
  ],
  'a short heading over prose and bold points': [
    '## Paper beats memory\n\nA list on the door gets read by everyone who leaves the house, which no app has ever managed to do for us.\n\n- **Cost**: low.\n- **Reach**: all.',
    [{ title: 'Paper beats memory' }],
  ],
  'a question over its reasons': [
    '## Why two keys?\nIn short:\n- One gets lost.\n- A locksmith is dear.',
    [{ title: 'Why two keys?' }],
  ],
  'paragraphs with a bold title, under a subject': [
    '## Post\n\n**Weigh every parcel before the stamp goes\non.** One came back.\nResult: a week lost.\n\n**Write the street first.** It gets forgotten.',
    [{ title: 'Weigh every parcel before the stamp goes on' }, { title: 'Write the street first' }],
  ],
  'numbered paragraphs with no bold': [
    'LESSON 001: Weigh it.\nOne came back.\n\nLESSON 002: Write the street.',
    [{ line: 3 }, { line: 6 }],
  ],
  'lessons with titles of their own, under the day of a review': [
    '## Spring review (2026-03-14)\n\n- **Weigh every parcel first.** One came back.\n- **Write the street first.** It gets forgotten.',
    [{ title: 'Weigh every parcel first', date: '2026-03-14' }, { title: 'Write the street first' }],
  ],
  'a numbered heading over its details': [
    '## 4. Parcel weights\n\n- One stamp covers 20 g.\n- The kitchen scales do.',
    [{ title: 'Parcel weights' }],
  ],
  'a wrong way and a right way': ['## Stamps\n\n- ❌ Guess.\n- ✅ Weigh.', [{ title: 'Stamps' }]],
  'a list of what does not work': [
    "## Patterns That Don't Work\n\n- Guessing the weight.",
    [{ title: 'Guessing the weight', forbiddenBy: "Patterns That Don't Work" }],
  ],
  'a long story above the bullets of a subject': [
    `## Post\n\n${'The parcel came back a week later, and nobody knew why. '.repeat(6).trim()}\n\n- Weigh it.`,
    [{ title: 'Post' }, { title: 'Weigh it' }],
  ],
  'a lesson that was added one level too deep': [
    '## 2026-03-14: Late post\n**Mistake:** No stamp.\n**Fix:** Weigh it.\n\n### 2026-03-15: Lost key\n**Fix:** Keep a spare.',
    [{ title: 'Late post', fix: 'Weigh it.' }, { title: 'Lost key' }],
  ],
  'bullets that each have a label for the advice': [
    '### 2026-03-14 Audit\n- **Lesson:** Be brief.\n- **Lesson:** Do not wait.\n- **Lesson (first):** Draft, then ask.',
    [{ fix: 'Be brief.' }, { fix: 'Do not wait.' }, { fix: 'Draft, then ask.' }],
  ],
  'a labelled bullet first among plain ones': [
    '## Post\n\n- Rule: weigh it.\n- Write the street.',
    [{ fix: 'weigh it.' }, { title: 'Write the street' }],
  ],
  'a bullet with no title first among titled ones': [
    '### Post and parcels sent\n\n- **Weigh** it.\n- **Write the street first.** It gets forgotten.',
    [{ title: 'Weigh it' }, { title: 'Write the street first' }],
  ],
  'a number in square brackets': ['## [007] Late post\nWeigh it.', [{ title: 'Late post' }]],
  'a time zone after the date': [
    '## 2026-03-14 (CET) — Late post\nWeigh it.',
    [{ title: 'Late post', date: '2026-03-14' }],
  ],
};

describe.each(Object.entries(SHAPES))('%s', (_, [text, expected]) => {
  it('reads as a person would read it', () => {
    expect(lessons(text)).toMatchObject(expected);
  });

  it('keeps its title when retired, and every byte when restored', async () => {
    const before = `# Lessons\n\n${text}\n`;
    const { vault, read } = makeVault({ [PATH]: before });
    const catalog = await loadCatalog(vault);
    expect(catalog.lessons).toHaveLength(expected.length);
    for (const lesson of catalog.lessons) {
      const retired = await retireLesson(vault, catalog, lesson, 'No longer so');
      expect(retired).toMatchObject({ status: 'retired', title: lesson.title, date: lesson.date });
      await restoreLesson(vault, catalog, retired);
      expect(withoutIds(read(PATH))).toBe(before);
    }
  });
});

describe('what is not a lesson', () => {
  it.each([
    '## Habits\n*(Filled in as the work goes on)*',
    '## Purpose & usage instructions\nRead this first.',
    '## Success metrics\n- Slips in May: 3\n- Goal: fewer',
    '## Version history\n- Second edition.',
    '## Open questions\n- Is the post slower in winter?',
  ])('passes over %j', (text) => {
    expect(lessons(text)).toEqual([]);
  });

  it('takes a web page that lists workshops for a course plan', () => {
    const page = '---\nlayout: page\n---\n## Knots\nA workshop.\n\n## Sails\nA short course.\n';
    expect(parse('lessons.md', page).lessons).toEqual([]);
  });

  it('knows a course plan in another language', () => {
    expect(lessons('## Урок 1\n### Задание\nГаммы.\n\n## Урок 2\n### Задание\nАккорды.')).toEqual([]);
  });

  it('passes over a heading that only files rows, and keeps one that has none', () => {
    const text = '## Post\nAbout mail.\n\nLESSON\nrule: Weigh it.\n\n## Keys\nKeep a spare.';
    expect(lessons(text).map(({ title }) => title)).toEqual(['Weigh it', 'Keys']);
  });
});
