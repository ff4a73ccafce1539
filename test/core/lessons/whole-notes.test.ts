import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { briefingItem } from '../../../src/core/briefing/item.ts';
import { guardRecords } from '../../../src/core/guards/guard.ts';
import { saveGuards } from '../../../src/core/guards/save.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { parseLessonFile } from '../../../src/core/lessons/catalog/parse.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { editableFields, editLesson, valuesOf } from '../../../src/core/lessons/changes/edit-fields.ts';
import { confirmLessons, recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { moveFiles } from '../../../src/core/lessons/changes/move-files.ts';
import { redactSecrets } from '../../../src/core/lessons/changes/redact.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { propertiesHoldLesson } from '../../../src/core/lessons/formats/note.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { readProperties } from '../../../src/core/markdown/properties.ts';
import { scan } from '../../../src/core/markdown/scan.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { dismissItem } from '../../../src/core/review/remedies.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { guardLines, ledger, look, NOTES, parse, SAVED_AS, TABLE } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [SOLUTION, BARE, FEEDBACK, PROPERTIES] = Object.keys(NOTES);
const GUARD = { action: 'block', on: 'command', pattern: 'rm -rf', stops: ['rm -rf a'], allows: ['rm a'] };
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const frontmatter = (text) => /^---\n([^]*?\n)---\n/.exec(text)?.[1] ?? '';
const readAs = (as, text) =>
  parseLessonFile({ ...DEFAULT_SETTINGS, sources: [{ path: 'a.md', as }] }, 'a.md', text);

describe('reading', () => {
  it.each([
    [
      SOLUTION,
      { date: '2026-02-01', cause: 'The shell splits words.', fix: 'Quote it.', tags: ['shell', 'paths'] },
    ],
    [BARE, { date: '2026-02-01', wentWrong: 'A space split it.', fix: 'Quote it.' }],
    [FEEDBACK, { fix: 'Quote every path.', cause: 'A space split one.', text: null }],
    [PROPERTIES, { date: '2026-02-01', wentWrong: '- A space split it\n- Error: no file', fix: 'Quote it.' }],
  ])('%s is one lesson', (path, expected) => {
    for (const save of Object.values(SAVED_AS))
      expect(parse(path, save(NOTES[path])).lessons).toMatchObject([{ title: 'Quote paths', ...expected }]);
  });

  it('briefs the rule of a feedback note first, and no related reading', () => {
    const briefed = (path) => briefingItem(parse(path, NOTES[path]).lessons[0]).text;
    expect(briefed(FEEDBACK)).toContain('Do: Quote every path. | How to apply: In any command.');
    expect(briefed(SOLUTION)).not.toContain('guide');
  });

  it('briefs a section whose heading only starts like one that is left out', () => {
    const text =
      '# Deploys\n\n## Environment variables must be set first\n\nExport them.\n\n## Environment\n\nUbuntu\n';
    const briefed = briefingItem(parse(SOLUTION, text).lessons[0]).text;
    expect(briefed).toContain('Export them.');
    expect(briefed).not.toContain('Ubuntu');
  });

  it.each([
    [SOLUTION, 'superseded', 'Its status is "superseded"'],
    [SOLUTION, 'Draft', 'Its status is "Draft"'],
    ['docs/solutions/_archived/a.md', 'solved', 'It is in the folder _archived'],
  ])('%s with the status %s is retired, and restoring says what to change', async (path, status, cause) => {
    const text = `---\nstatus: ${status}\n---\n# Quote paths\n\n## Solution\n\nQuote it.\n`;
    const { vault, read } = makeVault({ [path]: text });
    const [catalog, lesson] = await look(vault, 'Quote');
    expect(lesson.status).toBe('retired');
    await expect(restoreLesson(vault, catalog, lesson)).rejects.toThrow(cause);
    expect(read(path)).toBe(text);
    expect(parse(SOLUTION, text.replace(status, 'solved')).lessons[0].status).toBe('active');
  });

  it('stays active when its status only starts with a word such as stale', () => {
    const text = '# Locks\n\n**Status:** Stale locks are now removed\n\n## Solution\n\nRemove it.\n';
    expect(parse(SOLUTION, text).lessons[0].status).toBe('active');
  });

  it.each([
    ['## Problem\nIt broke.\n## Cause\nA tag moved.\n## Fix\nPin it.', true],
    ['## Symptoms\nA fever.\n## Homework\nPage 4.', false],
  ])('type: lesson above %j is a lesson: %s', (body, expected) => {
    expect(propertiesHoldLesson(`---\ntype: lesson\n---\n${body}\n`)).toBe(expected);
  });

  it.each([
    ['type: feedback', true],
    ['type: "Mistake"', true],
    ['what_went_wrong: Late\nfix: Hurry', true],
    ['type: lesson\nroot_cause: A typo', true],
    ['type: lesson', false],
    ['problem: What is 2 + 2?\nsolution: 4', false],
    ['fix: Hurry\ndate: 2026-02-01', false],
    ['cause:\nfix:', false],
    ['type: project\nother:\n  type: feedback', false],
  ])('the properties %j hold a lesson: %s', (properties, expected) => {
    const text = `---\n${properties}\n---\nSome text.\n`;
    expect(propertiesHoldLesson(text)).toBe(expected);
    expect(parse(PROPERTIES, text).lessons).toHaveLength(Number(expected));
  });

  it.each([
    '',
    '---\ntitle: Later\n---\n# Later\n\n## Problem\n\n## Solution\n',
    '---\ndate: [YYYY-MM-DD]\n---\n## Problem\nDescribe it here.\n',
    '# {{title}}\n\n## Problem\n[What happened]\n\n## Solution\n- [What helped]\n',
  ])('%j is no lesson', (text) => {
    expect(parse(SOLUTION, text).lessons).toEqual([]);
  });

  it.each([
    'a: "Say \\"no\\"\\nto caf\\u00e9s" # why',
    "a: 'It''s\n  late'",
    'a: |\n  One\n    two\n\n  # three',
    'a: >\n  One\n  two\n\n  three\n# comment',
    'a: One\n  two',
    'a:\n  On the next line',
    'a:\n- One\n- "Two: 2"',
    'a: [One, "Two, 2",\n  Three]',
  ])('reads %j as a YAML parser does', (source) => {
    const { a } = parseYaml(`${source}\n`);
    const expected = Array.isArray(a) ? a.map((item) => `- ${item}`).join('\n') : a.trim();
    expect(readProperties(scan(`---\n${source}\nb: 1\n---\n`)).map(({ value }) => value)).toEqual([
      expected,
      '1',
    ]);
  });
});

describe.each(Object.keys(NOTES))('changing %s', (path) => {
  const note = async (vault) => (await look(vault, 'Quote paths'))[1];

  it.each(Object.entries(SAVED_AS))(
    'retiring puts the status first, and restoring leaves only the id, %s',
    async (_, save) => {
      const { vault, read } = makeVault({ [path]: save(NOTES[path]) });
      const { id, fix } = await note(vault);
      expect(await retireLesson(vault, ...(await look(vault, 'Quote')), 'Old')).toMatchObject({
        id,
        fix,
        status: 'retired',
      });
      expect(read(path)).toMatch(/^\ufeff?(?:---[^]*?\n---)?\s*(?:# Paths\s*)?\*\*Status:\*\* retired/);
      await restoreLesson(vault, ...(await look(vault, 'Quote')));
      const line = `\\*\\*Id:\\*\\* ${id}`;
      expect(read(path).replace(new RegExp(`(?:\r?\n){2}${line}|${line}(?:\r?\n){2}`), '')).toBe(
        save(NOTES[path]),
      );
    },
  );

  it('keeps a confirmation, a recurrence, a guard and a promotion in its body, and its id after a move', async () => {
    const { vault, read } = makeVault({ [path]: NOTES[path] });
    const { id, fix, cause } = await note(vault);
    await confirmLessons(vault, [await note(vault)]);
    await saveGuards(vault, await note(vault), [{ guard: GUARD }]);
    await recordRecurrence(vault, await note(vault), 'Again');
    await confirmLessons(vault, [await note(vault)]);
    await promote(vault, { sources: [await note(vault)], file: 'AGENTS.md', rule: 'Always quote.' });
    await retireLesson(vault, ...(await look(vault, 'Always')), 'Too wide');
    await restoreLesson(vault, ...(await look(vault, 'Always')));
    expect(frontmatter(read(path))).toBe(frontmatter(NOTES[path]));
    await moveFiles(vault, [{ from: path, to: `App/${path}` }]);
    const after = await note(vault);
    expect(after).toMatchObject({
      id,
      fix,
      cause,
      text: null,
      confirmed: '2026-03-14',
      seenAgain: [{ note: 'Again' }],
    });
    expect(guardRecords(after)).toHaveLength(1);
    expect((await loadCatalog(vault)).problems).toEqual([]);
  });

  it('edits every field where it stands, and leaves the properties valid', async () => {
    const { vault, read } = makeVault({ [path]: NOTES[path] });
    const lesson = await note(vault);
    await editLesson(vault, lesson, valuesOf(lesson));
    expect(read(path)).toBe(NOTES[path]);
    const special = { date: '2026-02-20', tags: '#one #two' };
    const values = Object.fromEntries(
      editableFields(lesson).map(({ key }) => [key, special[key] ?? `New: "${key}" #1`]),
    );
    const edited = await editLesson(vault, lesson, values);
    expect(valuesOf(edited)).toMatchObject(values);
    expect(edited.id).toBe(lesson.id);
    const names = (text) => Object.keys(parseYaml(frontmatter(text)) ?? {});
    expect(names(read(path))).toEqual(names(NOTES[path]));
  });
});

it.each([SOLUTION, BARE])('a guard that was typed at the end of %s is in force, and is no advice', (path) => {
  const { lessons, problems } = parse(path, `${NOTES[path]}\n${guardLines()}\n`);
  expect(guardRecords(lessons[0])).toHaveLength(1);
  expect([lessons[0].fix, problems]).toEqual(['Quote it.', []]);
});

it('links to the heading of a note follow its new title', async () => {
  const { vault, read } = makeVault({
    [BARE]: `# Paths\n\n${NOTES[BARE]}`,
    'a.md': '[[2026-02-01-Quote-paths#Paths]]',
  });
  await editLesson(vault, (await look(vault, 'Paths'))[1], { title: 'Spaces' });
  expect(read('a.md')).toBe('[[2026-02-01-Quote-paths#Spaces]]');
});

it.each([
  ['a note', { [FEEDBACK]: NOTES[FEEDBACK], '.claude/memory/feedback_again.md': NOTES[FEEDBACK] }],
  ['a row', { '.claude/napkin.md': TABLE + TABLE.split('\n')[6] }],
])('a dismissal is kept in %s', async (_, files) => {
  const { vault } = makeVault(files);
  const queue = async () => reviewQueue(vault, await loadCatalog(vault));
  const [item, ...others] = await queue();
  await dismissItem(vault, item);
  expect(await queue()).toHaveLength(others.length);
});

it('a new note takes one lesson, and no second', async () => {
  const { vault, read } = makeVault();
  const values = { title: 'Late: post', wentWrong: 'It came late.', fix: 'Weigh it.' };
  const add = (draft = false) =>
    addLesson(vault, { workflow: '', file: SOLUTION, values, draft, confirmed: true });
  expect(await add()).toMatchObject({
    ...values,
    format: 'note',
    date: '2026-03-14',
    confirmed: '2026-03-14',
  });
  const text = read(SOLUTION);
  await expect(add()).rejects.toThrow('takes no second');
  await expect(add(true)).rejects.toThrow('takes no second');
  expect(read(SOLUTION)).toBe(text);
});

it('masks a secret in a property, and redacts it so that the properties stay valid', async () => {
  const { vault, read } = makeVault({
    [PROPERTIES]: `---\ntitle: Used ${TOKEN}\ncause: ${TOKEN} leaked\nfix: Rotate\n---\n`,
  });
  const { lessons } = await loadCatalog(vault);
  expect(JSON.stringify(lessons)).not.toContain('a1B2');
  await redactSecrets(vault, PROPERTIES, lessons[0]);
  expect(parseYaml(frontmatter(read(PROPERTIES))).cause).toBe('redacted leaked');
  expect((await loadCatalog(vault)).lessons).toMatchObject([{ id: lessons[0].id }]);
});

describe('when the reading of a file changes', () => {
  const OURS = '**Status:** retired 2026-03-01: Old';
  const lost = ({ problems }) =>
    problems.flatMap(({ message }) => /^This (\w+) is not in force/.exec(message)?.[1] ?? []);

  it("one entry's retirement does not retire the whole note, and is reported with its guard", () => {
    const file = readAs('note', ledger({ lines: [OURS, guardLines()] }, { title: 'Other' }));
    expect(file.lessons).toMatchObject([{ status: 'active' }]);
    expect(lost(file)).toEqual(['retirement', 'guard']);
  });

  it.each(['bullets', 'headings', 'table'])("a note's lines are no lessons as %s, and are reported", (as) => {
    const file = readAs(
      as,
      `${OURS}\n\n${guardLines()}\n\n**Id:** abcdefghij\n\n## Problem\n\n- A space split it.\n`,
    );
    expect(file.lessons.filter(({ title }) => !/Problem|A space/.test(title))).toEqual([]);
    expect(lost(file)).toEqual(['retirement', 'guard']);
  });
});
