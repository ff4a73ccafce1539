import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dispatch } from '../../../src/core/nightly/dispatch.ts';
import { dayAfter } from '../../../src/core/text/dates.ts';
import { foldUsage } from '../../../src/core/usage/fold.ts';
import {
  MOST_USAGE_BYTES,
  RECORDS_FOLDER,
  recordsPath,
  USAGE_EVENTS,
  wordsKey,
} from '../../../src/core/usage/record.ts';
import { readSummary, summaryText } from '../../../src/core/usage/summary.ts';
import { addRecords, emptyTally } from '../../../src/core/usage/tally.ts';
import { loadUsage, usageLine, usageOf } from '../../../src/core/usage/usage.ts';
import { ledger, look, parse } from '../../support/lessons.ts';
import { LAPTOP, records, run, SERVER } from '../../support/usage.ts';
import { makeVault } from '../../support/vault.ts';

const TODAY = '2026-03-14';
const LEDGER = 'News/MISTAKE_LEDGER.md';
const TEXT = ledger({ title: 'Stale links', date: '2026-01-05' });
const [LESSON] = parse(LEDGER, TEXT).lessons;
const ID = LESSON.id;
const SUMMARY = `Logs/usage/device-${LAPTOP}.md`;
const NAMED = run([ID], { named: [ID], keys: [wordsKey(LESSON)] });
const BLOCK = { event: 'blocked', ids: [ID] };

function open(files) {
  const folder = makeVault({ [LEDGER]: TEXT, ...files });
  const line = async (words = 'Stale') =>
    usageLine(usageOf(await loadUsage(folder.vault), ...(await look(folder.vault, words))));
  const problems = async () => (await loadUsage(folder.vault)).problems.map(({ message }) => message);
  const add = (more) => Object.entries(more).forEach(([path, text]) => folder.write(path, text));
  const remove = (path) => fs.rmSync(join(folder.root, path), { recursive: true });
  return { ...folder, line, problems, add, remove };
}

test.each([
  [[], null],
  [run([ID], { isAnswered: false }), 'Delivered 1 time'],
  [[...run([ID]), ...run([ID])], 'Delivered 2 times, named 0'],
  [
    [...NAMED, BLOCK, BLOCK, { event: 'warned', ids: [ID] }],
    'Delivered 1 time, named 1, blocked 2, warned 1',
  ],
])('the line says only what was seen: %#', async (events, line) => {
  expect(await open(records(TODAY, events)).line()).toBe(line);
});

describe('folding', () => {
  test('changes no count, and a second time writes nothing', async () => {
    const { vault, line } = open({
      ...records('2026-03-13', NAMED),
      ...records(TODAY, [...run([ID]), BLOCK]),
    });
    expect(await foldUsage(vault, LAPTOP)).toEqual({ written: [SUMMARY], problems: [] });
    expect(await line()).toBe('Delivered 2 times, named 1, blocked 1');
    expect((await foldUsage(vault, LAPTOP)).written).toEqual([]);
  });

  test('counts what a hook adds later on the same day, once', async () => {
    const { vault, line, add } = open(records(TODAY, NAMED));
    await foldUsage(vault, LAPTOP);
    add(records(TODAY, [...NAMED, BLOCK]));
    expect(await line()).toBe('Delivered 1 time, named 1, blocked 1');
    await foldUsage(vault, LAPTOP);
    expect(await line()).toBe('Delivered 1 time, named 1, blocked 1');
  });

  test("lets a device that has no records, such as a phone, add up the others' summaries", async () => {
    const { vault, line, remove } = open({
      ...records(TODAY, NAMED),
      ...records(TODAY, [...run([ID]), BLOCK], SERVER),
    });
    expect((await foldUsage(vault)).written).toEqual([SUMMARY, `Logs/usage/device-${SERVER}.md`]);
    remove(RECORDS_FOLDER);
    expect(await line()).toBe('Delivered 2 times, named 1, blocked 1');
  });

  test("leaves another device's recent records to that device, and takes over its old ones", async () => {
    const { vault, add } = open(records(TODAY, NAMED));
    expect((await foldUsage(vault, SERVER)).written).toEqual([]);
    add(records('2026-03-10', NAMED));
    expect((await foldUsage(vault, SERVER)).written).toEqual([SUMMARY]);
  });

  test('deletes old records, but only once their counts are safe', async () => {
    const { vault, line, exists, write, read } = open({
      ...records('2026-02-01', NAMED),
      ...records(TODAY, NAMED),
      [SUMMARY]: '# Lesson us',
    });
    await expect(foldUsage(vault, LAPTOP)).rejects.toThrow(`${SUMMARY} is cut short`);
    expect([read(SUMMARY), exists(recordsPath(LAPTOP, '2026-02-01'))]).toEqual(['# Lesson us', true]);
    write(SUMMARY, summaryText(emptyTally(), TODAY));
    await foldUsage(vault, LAPTOP);
    expect(['2026-02-01', TODAY].map((day) => exists(recordsPath(LAPTOP, day)))).toEqual([false, true]);
    expect(await line()).toBe('Delivered 2 times, named 2');
  });

  test('is a step of the nightly run, which says what it skipped', async () => {
    const { vault, read } = open({
      ...records(TODAY, NAMED),
      [recordsPath(LAPTOP, '2026-03-13')]: '{"at":"20',
    });
    const night = await dispatch(vault, 'job', async () => [], { device: LAPTOP });
    expect(night).toMatchObject({ ok: true, detail: '0 findings, 1 damaged usage file' });
    expect(night.files).toContain(SUMMARY);
    expect(read(LEDGER)).toBe(TEXT);
  });

  test('keeps a summary small after years of daily runs', () => {
    const tally = emptyTally();
    for (let back = 0; back < 1000; back++) {
      const day = dayAfter(TODAY, -back);
      addRecords(
        tally,
        day,
        NAMED.map((event) => ({ ...event, at: `${day}T08:00:00.000Z` })),
      );
    }
    const text = summaryText(tally, TODAY);
    expect(text.length).toBeLessThan(25_000);
    expect(readSummary(SUMMARY, text).lessons.get(ID)).toMatchObject({ delivered: 1000, named: 1000 });
  });

  test('a summary reads back as the tally that it was written from', () => {
    const event = fc.record({
      back: fc.nat(80),
      event: fc.constantFrom(...USAGE_EVENTS),
      ids: fc.subarray([LAPTOP, SERVER, '0123456789']),
      isLate: fc.constantFrom(true, undefined),
    });
    fc.assert(
      fc.property(fc.array(event), (events) => {
        const tally = emptyTally();
        for (const [at, { back, ...rest }] of events.entries())
          addRecords(tally, dayAfter(TODAY, -back), [{ ...rest, at: new Date(at + 1).toISOString() }]);
        expect(readSummary(SUMMARY, summaryText(tally, TODAY))).toEqual(tally);
      }),
    );
  });
});

describe('a summary', () => {
  async function folded() {
    const opened = open(records(TODAY, NAMED));
    await foldUsage(opened.vault, LAPTOP);
    opened.remove(RECORDS_FOLDER);
    return opened;
  }

  test.each([
    ['Windows line ends and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    [
      'cells that a table editor has padded',
      (text) => text.replaceAll(' | ', '   |  ').replaceAll('---', ':-----'),
    ],
    ['properties that a plugin has added', (text) => `---\nmodified: today\n---\n${text}`],
  ])('is read with %s', async (_, change) => {
    const { write, read, line, problems } = await folded();
    write(SUMMARY, change(read(SUMMARY)));
    expect([await line(), await problems()]).toEqual(['Delivered 1 time, named 1', []]);
  });

  test('that is cut anywhere is skipped and reported', async () => {
    const { write, read, line, problems } = await folded();
    const whole = read(SUMMARY);
    for (let length = 1; length < whole.length - 1; length += 23) {
      write(SUMMARY, whole.slice(0, length));
      expect([await line(), await problems()]).toEqual([null, [expect.stringContaining('is cut short')]]);
    }
  });

  test("is not taken for the user's own note in its folder", async () => {
    expect(await open({ 'Logs/usage/statistics.md': 'Mine.\n' }).problems()).toEqual([]);
  });

  test('with a damaged row names the line', async () => {
    const { write, read, problems } = await folded();
    write(SUMMARY, read(SUMMARY).replace(`${ID} | 1`, `${ID} | one`));
    expect(await problems()).toEqual([expect.stringContaining('damaged row on line 8')]);
  });

  test("counts once beside a sync tool's copy, and by its later side after a git conflict", async () => {
    const { write, read, line } = await folded();
    write(`Logs/usage/device-${LAPTOP} (conflicted copy).md`, read(SUMMARY));
    const both = (row) => `<<<<<<< ours\n${row.replace('| 1 |', '| 5 |')}\n=======\n${row}\n>>>>>>> theirs`;
    write(SUMMARY, read(SUMMARY).replace(new RegExp(`^\\| ${ID}.*`, 'm'), both));
    expect(await line()).toBe('Delivered 5 times, named 1');
  });
});

describe('a file of records', () => {
  const [[path, text]] = Object.entries(records(TODAY, NAMED));

  test.each([
    '{"at":"2026-03-14T09',
    '[]',
    '{"at":"2026-03-14T09:00:00.000Z","event":"named","ids":["a|b"]}',
  ])('loses only its damaged line: %s', async (damaged) => {
    const { line, problems } = open({ [path]: `${damaged}\n${text}` });
    expect(await line()).toBe('Delivered 1 time, named 1');
    expect(await problems()).toEqual([`${path} has 1 damaged line. Only the others are counted.`]);
  });

  test.each([
    ['huge', text.repeat((MOST_USAGE_BYTES * 1.2) / text.length), 'over the limit of 5 MB'],
    ['not text', Buffer.from([0xff, 0xfe, 0xc0]), 'UTF-8'],
  ])('that is %s is skipped and reported', async (_, content, cause) => {
    const { line, problems } = open({ [path]: content, ...records('2026-03-13', NAMED) });
    expect([await line(), await problems()]).toEqual([
      'Delivered 1 time, named 1',
      [expect.stringContaining(cause)],
    ]);
  });
});

describe('a lesson that stores no id', () => {
  test('keeps its counts when its folder is renamed', async () => {
    const { vault, root, line } = open(records('2026-03-13', NAMED));
    await foldUsage(vault, LAPTOP);
    fs.renameSync(join(root, 'News'), join(root, 'Letters'));
    expect((await look(vault, 'Stale'))[1].id).not.toBe(ID);
    expect(await line()).toBe('Delivered 1 time, named 1');
  });

  test('gives none to a namesake that was in use beside it', async () => {
    const [twin] = parse('Blog/MISTAKE_LEDGER.md', TEXT).lessons;
    const { line, remove } = open({
      'Blog/MISTAKE_LEDGER.md': TEXT,
      ...records('2026-03-10', run([twin.id])),
      ...records('2026-03-13', NAMED),
    });
    remove('News');
    expect(await line()).toBe('Delivered 1 time, named 0');
  });
});
