import { describe, expect, test } from 'vitest';
import { guardRecord, guardRecords, readGuard, type Guard } from '../../src/core/guards/guard.ts';
import { buildCatalog, loadCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../src/core/lessons/changes/add.ts';
import { entryEdit } from '../../src/core/lessons/changes/checked-change.ts';
import { recordRecurrence } from '../../src/core/lessons/changes/history.ts';
import { openSetbacks } from '../../src/core/review/checks/setbacks.ts';
import { restoreLesson, retireLesson } from '../../src/core/lessons/changes/retire.ts';
import { storedFingerprint } from '../../src/core/lessons/changes/watching.ts';
import { addHistory } from '../../src/core/lessons/entries/edit-entry.ts';
import { loadNote } from '../../src/core/lint/note.ts';
import { createEventReader, readToEnd } from '../../src/core/logs/events/read.ts';
import { readHeartbeat } from '../../src/core/logs/heartbeat/read.ts';
import { readDaily } from '../../src/core/logs/memory/read.ts';
import { filterLessons } from '../../src/core/search/search.ts';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings.ts';
import { applyEdits } from '../../src/core/vault/edits.ts';
import { guardLines, ledger, look, parse, SEVEN_FIELDS, SHAPES, withoutIds } from '../support/lessons.ts';
import { makeVault } from '../support/vault.ts';

const NBSP = '\u00a0';
const DAY = /\b2026-(0[1-3])-(\d\d)\b(?!T)/g;
const monthName = (month: string) => ['January', 'February', 'March'][Number(month) - 1];

/** Changes what stands below the frontmatter, in which YAML has its own rules. */
const inBody = (change: (text: string) => string) => (text: string) => {
  const head = /^---\n[^]*?\n---\n/.exec(text)?.[0] ?? '';
  return head + change(text.slice(head.length));
};

const TYPED: Record<string, (text: string) => string> = {
  'CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'trailing tabs': (text) => text.replaceAll('\n', '\t\n'),
  'trailing non-breaking spaces': inBody((text) => text.replaceAll('\n', `${NBSP}\n`)),
  'non-breaking spaces throughout': inBody((text) => text.replaceAll(' ', NBSP)),
  'tabs after markers and labels': inBody((text) => text.replace(/^(#+|-|\d\.) |(:\*\*|:) /gm, '$1$2\t')),
  'tabs as indents': inBody((text) => text.replace(/^ {2,4}/gm, '\t')),
  '* bullets': inBody((text) => text.replace(/^- /gm, '* ')),
  '+ bullets': inBody((text) => text.replace(/^- /gm, '+ ')),
  'labels in capitals': (text) => text.replace(/^(?:- )?\**[A-Za-z ]+\**:/gm, (label) => label.toUpperCase()),
  'labels in lower case': (text) =>
    text.replace(/^(?:- )?\**[A-Za-z ]+\**:/gm, (label) => label.toLowerCase()),
  'a title above': inBody((text) => `# Notes of the team\n\n${text}`),
  'frontmatter above': (text) => (text.startsWith('---') ? text : `---\ntags: [notes]\n---\n${text}`),
  'dates as 2026/03/14': (text) => text.replace(DAY, '2026/$1/$2'),
  'dates as 14.03.2026': (text) => text.replace(DAY, '$2.$1.2026'),
  'dates as March 14, 2026': (text) =>
    text.replace(DAY, (_, month, day) => `${monthName(month)} ${+day}, 2026`),
  'dates as 2026年3月14日': (text) => text.replace(DAY, (_, month, day) => `2026年${+month}月${+day}日`),
};

const ENCODED: Record<string, (text: string) => Buffer> = {
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16 with no BOM': (text) => Buffer.from(text, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(`${text}\n<!-- café -->\n`.replaceAll('—', '\x97'), 'latin1'),
};

const RECORDS = ledger({
  lines: [
    '**Tags:** #links #email',
    guardLines('block command `git push -f`', 'git push -f'),
    '**Confirmed:** 2026-03-15',
    '**Seen again:** 2026-03-16: twice',
    '**Next run:** 2026-03-17 failed: forgot',
    '**Promoted:** 2026-03-18 to [[AGENTS]]',
    '**Watching:** [[Plan]] 0123456789',
    '**Id:** abcde12345',
  ],
});
const RULES = '## Rules from lessons\n\n- Quote paths. (From `.learnings/ERRORS.md`, lesson abcde12345)\n';
const HEARTBEAT =
  '- [2026-03-14 02:25 UTC] dispatcher: ok — 3 findings\n- [2026-03-13 02:41 UTC] lint: fail\n';
const EVENTS =
  '## [2026-03-14] Structural Lint\n### Links\n- [LINT] broken-wikilink: Plan.md -> [[Gone]]\n- Structural Lint complete: 2026-03-14\n';
const DAILY =
  "---\ndate: '2026-03-14'\ntier: local\nstatus: complete\n---\n## LINT-AGENT\n- [type: lint] empty-file\n";
const NOTE = '---\naliases: [Roadmap]\n---\n## Steps\n\n- See [[Plan#Goals]]. ^first\n\n```\n[[Code]]\n```\n';

/** Values keep the spaces and dates that their file has, so those are evened out before comparing. */
const evened = (text: string | null) =>
  text?.replace(/\s+/g, ' ').replace(/March 14|\S*2026\S*|February 1,/g, '') ?? null;

async function lessonsIn(files: Record<string, string | Buffer>) {
  const { lessons, problems } = await loadCatalog(makeVault(files).vault);
  expect(problems).toEqual([]);
  return lessons.map(({ id, format, section, date, tags, ownId, title, wentWrong, cause, fix }) => ({
    ...{ id, format, section, date, tags, ownId },
    said: [title, wentWrong, cause, fix].map(evened),
  }));
}

describe.each(Object.entries(TYPED))('a file with %s', (_name, save) => {
  const read = async (path: string, text: string) => {
    const { vault } = makeVault({ [path]: save(text) });
    return { vault, text: (await vault.files.read(path)) ?? '' };
  };

  test.each(Object.entries(SHAPES))('gives the lessons of the clean %s', async (path, text) => {
    const lessons = await lessonsIn({ [path]: save(text) });
    expect(lessons).toHaveLength(3);
    expect(lessons).toEqual(await lessonsIn({ [path]: text }));
  });

  test('keeps the history and the guard of a lesson', async () => {
    const { text } = await read('a.md', RECORDS);
    const catalog = buildCatalog(DEFAULT_SETTINGS, [{ ...parse('MISTAKE_LEDGER.md', text), text }]);
    const [lesson] = catalog.lessons;
    expect(lesson).toMatchObject({
      id: 'abcde12345',
      date: '2026-03-14',
      tags: ['links', 'email'],
      confirmed: '2026-03-15',
      promoted: [{ date: '2026-03-18', to: { path: 'AGENTS' } }],
    });
    expect(openSetbacks(catalog, lesson).map(({ date }) => date)).toEqual(['2026-03-16', '2026-03-17']);
    expect(storedFingerprint(lesson, 'Plan')).toBe('0123456789');
    const [guard] = guardRecords(lesson).map(readGuard);
    expect([guard?.action, guard?.stops.length, guard?.allows.length]).toEqual(['block', 1, 1]);
    expect('git push -f').toMatch(new RegExp(guard?.pattern ?? '$^'));
  });

  test('keeps the source of a promoted rule', async () => {
    expect(parse('AGENTS.md', (await read('a.md', RULES)).text).lessons).toMatchObject([
      { title: 'Quote paths.', sources: [{ path: '.learnings/ERRORS.md', id: 'abcde12345' }] },
    ]);
  });

  test('gives the runs of a heartbeat', async () => {
    const { text } = await read('a.md', HEARTBEAT);
    expect(readHeartbeat('heartbeat.md', text, new Date('2026-04-01'))).toMatchObject({
      beats: [
        { job: 'dispatcher', ok: true, time: new Date('2026-03-14T02:25Z'), detail: '3 findings' },
        { job: 'lint', ok: false, time: new Date('2026-03-13T02:41Z'), detail: null },
      ],
      problems: [],
    });
  });

  test('gives the findings of an event log', async () => {
    const { vault, text } = await read('a.md', EVENTS);
    const [block, ...others] = await readToEnd(vault, createEventReader('2026.md', text));
    expect(others).toEqual([]);
    expect(block).toMatchObject({ day: '2026-03-14', finished: true });
    expect(block.lines[0].finding).toEqual({ type: 'broken-wikilink', file: 'Plan.md', target: 'Gone' });
  });

  test('gives the status and the items of a daily file', async () => {
    const { vault, text } = await read('a.md', DAILY);
    expect(readDaily('2026-03-14.md', text, vault.parseYaml)).toMatchObject({
      status: 'complete',
      sections: [{ title: 'LINT-AGENT', items: [{ type: 'lint', text: 'empty-file' }] }],
      problems: [],
    });
  });

  test('gives lint the links and anchors of a note', async () => {
    const note = await loadNote((await read('a.md', NOTE)).vault, 'a.md');
    expect(note).toMatchObject({
      links: [{ path: 'Plan', subpath: '#Goals' }],
      aliases: ['Roadmap'],
      anchors: { blocks: ['first'] },
    });
    expect(note?.anchors?.headings.at(-1)).toEqual({ title: 'Steps', level: 2 });
  });
});

describe.each(Object.entries(TYPED))('editing a file with %s', (_name, save) => {
  test.each(Object.entries(SHAPES))('retires, restores, guards and adds in %s', async (path, clean) => {
    const { vault, read } = makeVault({ [path]: save(clean) });
    const find = () => look(vault, 'Quote');
    const retired = await retireLesson(vault, ...(await find()), 'Fixed');
    expect(retired.retired).toEqual({ date: '2026-03-14', note: 'Fixed' });
    const restored = await restoreLesson(vault, ...(await find()));
    // A row's status is written anew, and an entry of LESSONS.md has moved and come back.
    if (!['row', 'lessons-md'].includes(restored.format)) expect(withoutIds(read(path))).toBe(save(clean));

    const seen = await recordRecurrence(vault, restored, 'Twice');
    expect(seen).toMatchObject({ status: 'active', seenAgain: [{ date: '2026-03-14', note: 'Twice' }] });
    const guard: Guard = { action: 'warn', on: 'command', pattern: 'zap', stops: ['zap'], allows: ['ls'] };
    await applyEdits(vault, [entryEdit(vault.settings, seen, [addHistory('guard', guardRecord(guard))])]);
    expect(guardRecords((await find())[1]).map(readGuard)).toEqual([guard]);

    await addLesson(vault, {
      workflow: '',
      file: path,
      values: SEVEN_FIELDS,
      draft: false,
      confirmed: false,
    });
    const { lessons } = await loadCatalog(vault);
    expect(lessons.map(({ file }) => file)).toEqual([path, path, path, path]);
    expect(new Set(lessons.map(({ ownId, id }) => ownId ?? id)).size).toBe(4);
  });
});

test.each(Object.entries(ENCODED))(
  'an edit of a file in %s is refused, with the cause',
  async (_name, save) => {
    const { vault, write, snapshot } = makeVault({ 'MISTAKE_LEDGER.md': ledger({}) });
    const shown = await look(vault, 'stale');
    write('MISTAKE_LEDGER.md', save(ledger({})));
    const before = snapshot();
    await expect(retireLesson(vault, ...shown, 'Old')).rejects.toThrow('save it as UTF-8');
    expect(snapshot()).toEqual(before);
  },
);

describe('accents, quotes and other scripts', () => {
  const GERMAN = `## Modèle\n\n- Kurz.\n\n## Don't say "café"\n\n**Lösung:** Prüfen.\n\n**Tags:** #café\n\n## Offen\n\nNo lessons yet.\n`;

  test.each([
    ['decomposed accents', GERMAN.normalize('NFD')],
    ['curly quotes', GERMAN.replace(`'t say "café"`, '’t say “café”')],
    ['non-breaking spaces', GERMAN.replaceAll(' ', NBSP)],
  ])('%s change no id, label, tag or template', (_name, text) => {
    const { lessons } = parse('lessons.md', text);
    expect(lessons.map(({ id, fix }) => [id, fix?.normalize()])).toEqual([
      [parse('lessons.md', GERMAN).lessons[0].id, 'Prüfen.'],
    ]);
    expect(filterLessons(lessons, { tag: 'Café' })).toHaveLength(1);
  });

  test.each(['Café', 'Café'.normalize('NFD'), '日本語の記録', '🚀 Launch'])(
    '%s serves as a folder and as a title',
    async (name) => {
      const { vault } = makeVault({ [`${name}/MISTAKE_LEDGER.md`]: ledger({ title: name }) });
      await addLesson(vault, {
        workflow: name.normalize(),
        values: SEVEN_FIELDS,
        draft: false,
        confirmed: false,
      });
      const retired = await retireLesson(vault, ...(await look(vault, name)), name);
      expect(retired).toMatchObject({ title: name, workflow: name, retired: { note: name } });
      expect((await loadCatalog(vault)).workflows).toEqual([name]);
    },
  );
});

test('frontmatter that a non-breaking space breaks says so', () => {
  const { parseYaml } = makeVault().vault;
  const { problems } = readDaily('2026-03-14.md', DAILY.replaceAll('\n', `${NBSP}\n`), parseYaml);
  expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining('non-breaking space') }]);
});

test('a list of "Lesson #8" paragraphs gains a paragraph with the next number', async () => {
  const { vault, read } = makeVault({ 'CLAUDE.md': SHAPES['CLAUDE.md'] });
  const lesson = { workflow: '', file: 'CLAUDE.md', values: SEVEN_FIELDS, draft: false, confirmed: false };
  expect(await addLesson(vault, lesson)).toMatchObject({
    title: 'Sent with stale links',
    date: '2026-03-14',
  });
  expect(read('CLAUDE.md')).toContain('Text.\n\n**Lesson #9 — Sent with stale links** — On 2026-03-14:');
});
