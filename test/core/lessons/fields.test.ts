import { describe, expect, it } from 'vitest';
import { briefingItem } from '../../../src/core/briefing/item.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { freeId } from '../../../src/core/lessons/entries/ids.ts';
import { keyOfColumn, keyOfLabel } from '../../../src/core/lessons/entries/labels.ts';
import { OTHER_LANGUAGES } from '../../../src/core/lessons/entries/other-languages.ts';
import { newestFirst } from '../../../src/core/lessons/lesson.ts';
import { look, parse, SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const PATH = 'tasks/lessons.md';
const lessons = (text) => parse(PATH, `${text}\n`).lessons;
const only = (text) => {
  const found = lessons(text);
  expect(found).toHaveLength(1);
  return found[0];
};

/** The file's text after an edit of the lesson whose title has these words, without the id that it gains. */
async function edited(text, words, values) {
  const { vault, read } = makeVault({ [PATH]: text });
  await editLesson(vault, (await look(vault, words))[1], values);
  return read(PATH).replace(/(?:\r?\n)+ *(?:- )?\*\*Id:\*\* \w+/, '');
}

describe("Dataview's fields", () => {
  it.each([
    'Verified fix:: Count twice.',
    '**Verified fix**:: Count twice.',
    '**Verified fix::** Count twice.',
    '- verified_fix:: Count twice.',
    '- verified-fix:: Count twice.',
    'verifiedFix:: Count twice.',
    '**Cause:** Haste.\nfix:: Count twice.',
    'It was late. [fix:: Count twice.]',
  ])('reads %s', (line) => expect(only(`## 2026-03-01: Wrong total\n\n${line}`).fix).toBe('Count twice.'));

  it.each([
    'std::vector grew.',
    'Error::new failed.',
    '**std**::vector grew.',
    'fix :: Int',
    '`[fix:: a]` is code.',
  ])('finds no label in %s', (line) =>
    expect(only(`## 2026-03-01: Total\n\n${line}`)).toMatchObject({ fields: [], fix: null, text: line }),
  );

  it('keeps inline fields out of a title, and briefs them once', () => {
    const lesson = only('- The total was wrong [fix:: Count twice] [mood:: grim]');
    expect(lesson.title).toBe('The total was wrong');
    expect(briefingItem(lesson).text.match(/Count twice/g)).toHaveLength(1);
  });

  it("writes our lines in the entry's style, and reads them back", async () => {
    const { vault, read } = makeVault({
      [PATH]: '## 2026-03-01: Wrong total\n\nowner:: Ada\nfix:: Count twice.\n',
    });
    const [catalog, before] = await look(vault, 'total');
    await retireLesson(vault, catalog, before, 'Automated');
    expect(read(PATH)).toMatch(
      /\n\nStatus:: retired \S+ Automated\nowner:: Ada\nfix:: Count twice.\nId:: \w+\n$/,
    );
    expect((await look(vault, 'total'))[1]).toMatchObject({
      id: before.id,
      status: 'retired',
      fix: 'Count twice.',
    });
  });
});

describe('bold titles', () => {
  const LONG = 'Check the page and '.repeat(40).trim();
  it.each([
    ['- **Run the linter\n  before a push.** It failed.', 'Run the linter before a push', 'It failed.'],
    ['1. **Run the\r\n   linter.**\r\n   It failed.', 'Run the linter', 'It failed.'],
    ['- **Quote `**/*.ts` and src/**/a** — It grew.', 'Quote `**/*.ts` and src/**/a', 'It grew.'],
    ['- **Say *no* to *this*** — It grew.', 'Say *no* to *this*', 'It grew.'],
    ['- **Never **ever** guess.** It grew.', 'Never **ever** guess', 'It grew.'],
    ['- __Keep the __init__ file.__ It went.', 'Keep the __init__ file', 'It went.'],
    ['- ***Pin it.*** It moved.', 'Pin it', 'It moved.'],
    ['- **Pin it**. It moved.', 'Pin it', 'It moved.'],
    [`- **${LONG}.** It moved.`, LONG, 'It moved.'],
    ['- **Never deploy** on a Friday.', 'Never deploy on a Friday', '**Never deploy** on a Friday.'],
    ['- **Caches**, once warm, **lie**', 'Caches, once warm, lie', '**Caches**, once warm, **lie**'],
    ['- **Pin the image', 'Pin the image', '**Pin the image'],
    ['- **A lone ` sign** — Use `x`.', 'A lone ` sign', 'Use `x`.'],
    ['- __init__.py must exist', '__init__.py must exist', '__init__.py must exist'],
    ['## **2026-03-01: Pin it**\n\nIt moved.', 'Pin it', 'It moved.'],
  ])('reads %j', (text, title, rest) => expect(only(text)).toMatchObject({ title, text: rest }));

  it('briefs the whole of a long title, and a title that runs on just once', () => {
    expect(briefingItem(only(`- **${LONG} footer.** It moved.`)).text).toContain('footer. It moved.');
    expect(briefingItem(only('- **Never deploy** on a Friday.')).text.match(/Friday/g)).toHaveLength(1);
  });

  const WRAPPED =
    '- One more.\r\n- **Run the linter\r\n  before a push.** It failed\r\n  twice.\r\n- The last.';
  it('editing a wrapped title, or the text after it, keeps every other byte', async () => {
    expect(await edited(WRAPPED, 'linter', { title: 'Lint' })).toBe(WRAPPED.replace(/Run[^.]*/, 'Lint'));
    expect(await edited(WRAPPED, 'linter', { text: 'No.' })).toBe(WRAPPED.replace(/It f[^.]*/, 'No'));
    expect(await edited(WRAPPED, 'linter', { text: '' })).toBe(WRAPPED.replace(/It f[^.]*\./, ''));
  });

  it('retiring and restoring a wrapped title keeps every other byte', async () => {
    const { vault, read } = makeVault({ [PATH]: WRAPPED });
    await retireLesson(vault, ...(await look(vault, 'linter')), 'Automated');
    const [catalog, retired] = await look(vault, 'linter');
    expect(retired).toMatchObject({ status: 'retired', title: 'Run the linter before a push' });
    await restoreLesson(vault, catalog, retired);
    expect(read(PATH).replace(/\r\n {2}- \*\*Id:\*\* \w+/, '')).toBe(WRAPPED);
  });
});

describe('a month with no day', () => {
  const FIX = '\n\n**Fix:** Pin it.';
  it.each([
    `## 2026-03: Runner moved${FIX}`,
    `## [2026-03] Runner moved${FIX}`,
    `## Runner moved (March 2026)${FIX}`,
    `## Runner moved — Mar 2026${FIX}`,
    `## 2026年3月 Runner moved${FIX}`,
    `## Runner moved\n\n**Date:** March 2026${FIX}`,
    `## 2026-03: Runner moved${FIX} It expires on 2026-07-01.`,
    `# Lessons (April 2026)\n\n## March 2026\n\n### Runner moved${FIX}`,
    '## 2026-03\n\n- Runner moved',
    '- 2026-03: Runner moved',
    '- Runner moved (March 2026)',
    '- **Runner moved.** (2026-03) Pin it.',
  ])('reads %j', (text) =>
    expect(only(text)).toMatchObject({ title: 'Runner moved', date: null, month: '2026-03' }),
  );

  it.each([
    'Pin API version (2026-03)',
    '2026-03 API drops a field',
    'Use v2026-03',
    'Model large-2026-03 is slow',
    'Totals were wrong (2025-26)',
    'Totals were wrong (2011-12)',
    'Totals were wrong (2024-2026)',
    'March 2026 invoices were late',
  ])('finds none in "%s"', (title) =>
    expect(only(`## ${title}${FIX}`)).toMatchObject({ title, month: null }),
  );

  it('is not inherited from an earlier heading of the same level', () => {
    expect(lessons('## March 2026\n\n- One.\n\n## Shell\n\n- Two.').map(({ month }) => month)).toEqual([
      '2026-03',
      null,
    ]);
  });

  it('keeps the id that the whole heading gave', () => {
    expect(only(`## 2026-03: Runner moved${FIX}`).id).toBe(freeId(PATH, null, '2026-03: Runner moved'));
  });

  it('sorts among days', () => {
    const text = ['', '2026-02-27: ', '2026-03: ', '2026-04-01: '].map((date, at) => `- ${date}Lesson ${at}`);
    expect(newestFirst(lessons(text.join('\n'))).map(({ month }) => month)).toEqual([
      '2026-04',
      '2026-03',
      '2026-02',
      null,
    ]);
  });

  it('shows that a file runs newest first, so a new entry goes on top', async () => {
    const { vault, read } = makeVault({
      'A/MISTAKE_LEDGER.md': `## 2026-02: Two${FIX}\n\n## 2026-01: One${FIX}\n`,
    });
    await addLesson(vault, { workflow: 'A', values: SEVEN_FIELDS, draft: false, confirmed: true });
    expect(read('A/MISTAKE_LEDGER.md').match(/2026-0\d(?=\S*: )/g)).toEqual([
      '2026-03',
      '2026-02',
      '2026-01',
    ]);
  });

  it('stays when the title is edited, and gives way to a day', async () => {
    const text = `## 2026-03: Runner moved${FIX}\n`;
    expect(await edited(text, 'Runner', { title: 'Image moved' })).toBe(text.replace('Runner', 'Image'));
    expect(await edited(text, 'Runner', { date: '2026-04-02' })).toBe(text.replace('2026-03', '2026-04-02'));
  });
});

describe('labels', () => {
  it.each(Object.entries(OTHER_LANGUAGES))('no %s label means two fields', (_language, labels) => {
    for (const [key, words] of Object.entries(labels))
      expect(words.split('|').filter((label) => keyOfLabel(label) !== key)).toEqual([]);
  });

  it('takes the Action as the fix, and briefs the Learning too', () => {
    const lesson = only('## 2026-03-01 - Slow\n**Learning:** Sorting ran often.\n**Action:** Sort once.');
    expect(briefingItem(lesson).text).toContain('Do: Sort once. | Learning: Sorting ran often.');
  });

  it('knows some words only as the header of a column', () => {
    expect([keyOfLabel('Gotcha'), keyOfColumn('Gotcha'), keyOfColumn('What To Do Instead')]).toEqual([
      null,
      'wentWrong',
      'fix',
    ]);
  });

  it('reads a table of gotchas', () => {
    expect(only('| Gotcha | Do |\n|---|---|\n| It rounds | Use cents |')).toMatchObject({
      wentWrong: 'It rounds',
      fix: 'Use cents',
    });
  });

  it.each([
    ['sentences', 'The page stayed blank all day. '.repeat(150)],
    ['no stop at all', 'the page stayed blank '.repeat(200)],
  ])('briefs advice under an unknown label, between two stories with %s', (_name, story) => {
    const text = `## 2026-03-01: Blank\n\n${story}\n\n**Neuvo:** Testaa ensin. Julkaise sitten.\n\n**Tarina:** ${story}`;
    expect(briefingItem(only(text)).within(700)).toContain('Neuvo: Testaa ensin. Julkaise sitten.');
  });
});

it('colour codes around a heading do not join two lessons', async () => {
  const text = '## 2026-03-01: One\n\n**Fix:** A.\n\n\u001b[32m## 2026-03-02: Two\u001b[0m\n\n**Fix:** B.\n';
  expect(lessons(text).map(({ title, fix }) => title + fix)).toEqual(['OneA.', 'TwoB.']);
  expect(await edited(text, 'Two', { title: 'Three' })).toBe(text.replace('Two', 'Three'));
});
