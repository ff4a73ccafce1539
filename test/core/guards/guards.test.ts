import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { checkAction, warningsFor } from '../../../src/core/guards/check.ts';
import { guardRecord, guardRecords, plainPattern, readGuard } from '../../../src/core/guards/guard.ts';
import { guardMessage } from '../../../src/core/guards/message.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { entryEdit } from '../../../src/core/lessons/changes/checked-change.ts';
import { addHistory } from '../../../src/core/lessons/entries/edit-entry.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { saveGuard } from '../../support/guards.ts';
import { guardLines, ledger, look, parse, SEVEN_FIELDS, SHAPES, withoutIds } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const FORCE = {
  action: 'block',
  on: 'command',
  pattern: 'git\\s+push\\b.*--force(\\s|$)',
  stops: ['git push --force'],
  allows: ['git push --force-with-lease'],
};
const act = (vault, action) =>
  checkAction(vault, { places: ['News'], command: null, writes: [], tags: [], ...action });
const blocked = async (vault, action) => (await act(vault, action)).blocks.length > 0;
const guarded = (lines, more = {}) =>
  makeVault({ 'News/MISTAKE_LEDGER.md': ledger({ date: '2026-01-10', lines }), 'Blog/a.md': '', ...more });

describe.each(Object.keys(SHAPES))('a guard in %s', (path) => {
  it('is saved, fires, and is removed to the byte', async () => {
    const { vault, read } = makeVault({ [path]: SHAPES[path] });
    const lesson = await saveGuard(vault, (await look(vault, 'Quote paths'))[1], FORCE);
    expect(await act(vault, { places: [lesson.workflow], command: 'git push --force' })).toMatchObject({
      blocks: [{ id: lesson.id }],
      problems: [],
    });
    await saveGuard(vault, lesson, null, guardRecords(lesson)[0]);
    expect(withoutIds(read(path))).toBe(SHAPES[path]);
  });

  it('reads back whatever its pattern and examples hold', () => {
    const { settings } = makeVault().vault;
    const text = fc
      .array(fc.constantFrom('`', '``', ' ', '\\', '<a', '<!--', '%%', 'x', '**Fix:**'), { minLength: 1 })
      .map((parts) => parts.join(''))
      .filter((each) => each.trim() !== '');
    const property = fc.property(text, text, (pattern, example) => {
      const guard = { ...FORCE, pattern, stops: [example] };
      const after = entryEdit(settings, parse(path, SHAPES[path]).lessons[1], [
        addHistory('guard', guardRecord(guard)),
      ]).change(SHAPES[path]);
      expect(guardRecords(parse(path, after).lessons[1]).map(readGuard)).toEqual([guard]);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

it.each([
  [{ pattern: '(' }, 'Invalid regular expression'],
  [{ stops: ['git pull'] }, 'does not stop "git pull"'],
  [{ allows: ['git push --force'] }, 'does not allow'],
  [{ allows: [] }, 'needs an example'],
  [{ pattern: '^(a|aa)+$', stops: ['aa'], allows: [`${'a'.repeat(60)}b`] }, 'takes too long'],
])('refuses to save %j', async (change, message) => {
  const { vault } = guarded([]);
  await expect(saveGuard(vault, (await look(vault, 'stale'))[1], { ...FORCE, ...change })).rejects.toThrow(
    message,
  );
});

it('takes plain text literally', () => {
  const pattern = new RegExp(plainPattern('rm -rf *.md (all)'));
  expect(['rm  -rf *.md (all)', 'rm -rf xxmd all'].map((text) => pattern.test(text))).toEqual([true, false]);
});

it('applies in its workflow and below, and reads no other folder', async () => {
  const { vault } = guarded([guardLines()], { 'Blog/MISTAKE_LEDGER.md': ledger({}) });
  const read = [];
  const spied = {
    ...vault,
    files: { ...vault.files, read: (path) => (read.push(path), vault.files.read(path)) },
  };
  expect(await blocked(spied, { command: 'git push --force', places: ['news/Deep/er'] })).toBe(true);
  expect([...new Set(read)]).toEqual(['News/MISTAKE_LEDGER.md']);
  for (const places of [['Blog'], ['']])
    expect(await blocked(vault, { command: 'git push --force', places })).toBe(false);
});

it('never guards from a retired lesson or a draft', async () => {
  const { vault } = guarded(['**Status:** retired 2026-02-01: Old', guardLines()], {
    'News/MISTAKE_DRAFTS.md': ledger({ lines: [guardLines()] }),
  });
  expect(await act(vault, { command: 'git push --force' })).toEqual({
    mayMissGuards: false,
    blocks: [],
    warnings: [],
    problems: [],
  });
});

it('guards paths and content, but lets a ledger quote what it forbids', async () => {
  const { vault } = guarded([
    guardLines('block path `02\\.input`', 'News/02.input.md', 'a.md'),
    guardLines('warn content `TBD`', 'TBD', 'Done'),
  ]);
  const write = (path, content) => act(vault, { places: [''], writes: [{ path, content }] });
  expect(await write('News/02.input.md', 'Fine')).toMatchObject({ blocks: [{}], warnings: [] });
  expect(await write('News/out.md', 'Price: TBD')).toMatchObject({ blocks: [], warnings: [{}] });
  for (const path of ['Blog/02.input.md', 'News/MISTAKE_LEDGER.md'])
    expect(await write(path, 'TBD')).toMatchObject({ blocks: [], warnings: [] });
});

it.each([
  ['mistake-ledger add --went-wrong "ran git push --force twice"', false],
  ['node "/My vault/.mistake-ledger/bin/mistake-ledger.cjs" add --title "ran git push --force twice"', false],
  ['A=/mistake-ledger git push --force', true],
  ['node other.js /mistake-ledger "git push --force "', true],
  ['mistake-ledger list; git push --force', true],
  ['mistake-ledger add --title "$(git push --force )"', true],
])('tells words from an action in %s', async (command, expected) => {
  expect(await blocked(guarded([guardLines()]).vault, { command })).toBe(expected);
});

it('turns a broken or backtracking guard off, says so, and still runs the others', async () => {
  const lines = [
    guardLines('block command `push`', 'pull', 'x'),
    guardLines('blok command `x`'),
    guardLines('block command `^(a|aa)+$`', 'aa', 'b'),
    guardLines(),
  ];
  const { vault } = guarded(lines);
  const { blocks, problems } = await act(vault, { command: `${'a'.repeat(60)}b; git push --force` });
  expect(blocks).toHaveLength(1);
  expect(problems.map(({ message }) => message)).toEqual(
    [/does not stop/, /must read/, /too long/].map((text) => expect.stringMatching(text)),
  );
  expect(await reviewQueue(vault, await loadCatalog(vault))).toMatchObject([
    { kind: 'guard' },
    { kind: 'unconfirmed' },
  ]);
});

it('says which lesson, what to do and why, within any length', () => {
  const [lesson] = parse(
    'MISTAKE_LEDGER.md',
    ledger({ fix: 'Long fix. '.repeat(99), cause: 'Long cause. '.repeat(99) }),
  ).lessons;
  const message = guardMessage('Blocked by', lesson, 400);
  expect(message.length).toBeLessThanOrEqual(400);
  expect(message).toMatch(/Sent with stale links.*\nInstead: Long fix.*\nWhy: Long cause/);
});

it('the review queue has a guard that is written in no form which we read', async () => {
  const { vault } = guarded([guardLines().replace('Guard:', 'Guards:')]);
  const items = await reviewQueue(vault, await loadCatalog(vault));
  expect(items.filter(({ kind }) => kind === 'guard')).toMatchObject([
    { reason: expect.stringContaining('a line of its own') },
  ]);
});

it('blocks with the message of a lesson that was just recorded and given a guard', async () => {
  const { vault } = makeVault({ 'News/MISTAKE_LEDGER.md': ledger({ title: 'Older', date: '2026-01-10' }) });
  await addLesson(vault, { workflow: 'News', values: SEVEN_FIELDS, draft: false, confirmed: true });
  const lesson = await saveGuard(vault, (await look(vault, 'stale links'))[1], FORCE);
  const { blocks } = await act(vault, { command: 'git push --force' });
  expect(blocks.map((each) => guardMessage('Blocked by', each))).toEqual([
    guardMessage('Blocked by', lesson),
  ]);
});

it('names a lesson by the id that finds it, when a lesson with no guard stores the same id', async () => {
  const id = '**Id:** abcdefghij';
  const { vault } = guarded([id, guardLines()], {
    'MISTAKE_LEDGER.md': ledger({ title: 'Other', lines: [id] }),
  });
  const { blocks } = await act(vault, { command: 'git push --force' });
  expect(blocks.map((each) => each.id)).toEqual([(await look(vault, 'stale links'))[1].id]);
});

it('loses no guard however long the lessons take to read', async () => {
  const { vault } = guarded([guardLines(), guardLines('warn command `mail --all`', 'mail --all', 'mail')]);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const read = (path) => {
    vi.setSystemTime(Date.now() + 5000);
    return vault.files.read(path);
  };
  const slow = { ...vault, files: { ...vault.files, read } };
  expect(await act(slow, { command: 'git push --force' })).toMatchObject({ blocks: [{}], problems: [] });
  const running = (command, place = 'News') => ({ places: [place], command, writes: [], tags: [] });
  expect(await warningsFor(slow, [running('ls'), running('mail --all')])).toHaveLength(1);
  expect(await warningsFor(slow, [running('ls'), running('mail --all', 'Blog')])).toEqual([]);
});
