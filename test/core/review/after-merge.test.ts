import { describe, expect, it } from 'vitest';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { confirmLessons, recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons, planMerge } from '../../../src/core/lessons/changes/merge.ts';
import { restoreLesson } from '../../../src/core/lessons/changes/retire.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { outcomesOf } from '../../../src/core/review/outcomes.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { previewEdits } from '../../../src/core/vault/edits.ts';
import { saveGuard } from '../../support/guards.ts';
import { guardLines, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const KEPT = { title: 'Kept', date: '2026-01-10' };
const TWIN = { title: 'Twin', date: '2026-02-10' };
const SEEN = '**Seen again:** 2026-03-01: The footer too';
const FAILED = '**Next run:** 2026-03-02 failed: no';
const LEDGER = 'MISTAKE_LEDGER.md';

const pair = (kept = {}, twin = {}, files = {}) =>
  makeVault({ [LEDGER]: ledger({ ...KEPT, ...kept }, { ...TWIN, ...twin }), ...files });

async function choose(vault, from = 'Twin', into = 'Kept', wording = 'survivor') {
  const [[catalog, duplicate], [, survivor]] = [await look(vault, from), await look(vault, into)];
  return [vault, catalog, { duplicate, survivor, wording }] as const;
}
const merge = async (vault, ...choice) => mergeLessons(...(await choose(vault, ...choice)));
const lesson = async (vault, title) => (await look(vault, title))[1];

/** The titles of the lessons that the queue lists under a kind. */
async function listed(vault, kind) {
  const items = await reviewQueue(vault, await loadCatalog(vault));
  return items
    .filter((item) => item.kind === kind)
    .flatMap(({ lessons }) => lessons.map(({ title }) => title));
}

/** For each month, `recorded/repeated`. */
async function counts(vault, folder = '') {
  const { months } = outcomesOf(await loadCatalog(vault), folder, vault.now());
  return months.map(({ recorded, repeated }) => `${recorded}/${repeated}`).join(' ');
}

describe('"Not working"', () => {
  it.each([
    ['the duplicate came back', [], [SEEN]],
    ['the duplicate failed its test', [], [FAILED]],
    ['the kept lesson gains a guard from the duplicate', [SEEN], [guardLines()]],
    ['only the duplicate passed a test', [FAILED], ['**Next run:** 2026-03-05 passed: yes']],
    ['only the kept lesson had a guard', [guardLines()], [SEEN]],
    ['only the kept lesson was confirmed', ['**Confirmed:** 2026-03-14'], [SEEN]],
    ['the duplicate came back despite its guard', [], [guardLines(), SEEN]],
  ])('outlasts a merge when %s, until it is answered', async (_, kept, twin) => {
    const { vault } = pair({ lines: kept }, { lines: twin });
    await merge(vault);
    expect(await listed(vault, 'recurred')).toEqual(['Kept']);
    await confirmLessons(vault, [await lesson(vault, 'Kept')]);
    expect(await listed(vault, 'recurred')).toEqual([]);
  });

  it('is answered by a guard that is added after the merge', async () => {
    const { vault } = pair({}, { lines: [SEEN] });
    const { kept } = await merge(vault);
    await saveGuard(vault, kept, {
      action: 'block',
      on: 'command',
      pattern: 'a',
      stops: ['a'],
      allows: ['b'],
    });
    expect(await listed(vault, 'recurred')).toEqual([]);
  });

  it.each([[[]], [[SEEN, guardLines()]], [[SEEN, '**Confirmed:** 2026-03-02']]])(
    'is not raised by a duplicate that had nothing open: %j',
    async (lines) => {
      const { vault } = pair({}, { lines });
      const { kept } = await merge(vault);
      expect(await listed(vault, 'recurred')).toEqual([]);
      await recordRecurrence(vault, kept);
      expect(await listed(vault, 'recurred')).toEqual(['Kept']);
    },
  );

  it('follows a second merge, and goes back with a restored duplicate', async () => {
    const { vault } = makeVault({ [LEDGER]: ledger({ title: 'Last' }, KEPT, { ...TWIN, lines: [SEEN] }) });
    await merge(vault);
    await merge(vault, 'Kept', 'Last');
    expect(await listed(vault, 'recurred')).toEqual(['Last']);
    await restoreLesson(vault, ...(await look(vault, 'Twin')));
    expect(await listed(vault, 'recurred')).toEqual(['Twin']);
  });
});

describe('"Recheck due"', () => {
  const [DUE, LATER] = [{ recheck: 'On 2026-03-01.' }, { recheck: 'On 2027-01-01.' }];

  it.each([
    ['the duplicate was due', LATER, DUE, 'survivor'],
    [
      'the duplicate was due, and the kept lesson just confirmed',
      { lines: ['**Confirmed:** 2026-03-14'] },
      DUE,
      'survivor',
    ],
    ['the duplicate had gone unchecked for long', LATER, { date: '2025-01-01' }, 'survivor'],
    ['the kept lesson was due, and takes other wording', DUE, LATER, 'duplicate'],
  ])('outlasts a merge when %s, until it is confirmed', async (_, kept, twin, wording) => {
    const { vault } = pair(kept, twin);
    await merge(vault, 'Twin', 'Kept', wording);
    expect(await listed(vault, 'due')).toEqual(['Kept']);
    await confirmLessons(vault, [await lesson(vault, 'Kept')]);
    expect(await listed(vault, 'due')).toEqual([]);
  });

  it.each(['Kept', 'Twin'])('outlasts a merge when the note that %s watches has changed', async (title) => {
    const watching = { recheck: 'If [[Plan]] changes.' };
    const { vault, write } = pair(...(title === 'Kept' ? [watching, LATER] : [LATER, watching]), {
      'Plan.md': 'One.\n',
    });
    await confirmLessons(vault, [await lesson(vault, title)]);
    write('Plan.md', 'Two.\n');
    await merge(vault, 'Twin', 'Kept', 'duplicate');
    expect(await listed(vault, 'due')).toEqual(['Kept']);
  });
});

describe('outcomes', () => {
  it('count the duplicate and each recurrence once, under the kept lesson', async () => {
    const { vault } = pair({ lines: [SEEN] }, { lines: [SEEN, FAILED] });
    const { kept } = await merge(vault);
    expect(kept.seenAgain.map(({ date }) => date)).toEqual(['2026-03-01', '2026-02-10', '2026-03-01']);
    expect(kept.fields.filter(({ key }) => key === 'nextRun')).toHaveLength(1);
    expect(await counts(vault)).toBe('1/0 0/1 0/2');
    expect(outcomesOf(await loadCatalog(vault), '', vault.now()).recurring).toMatchObject([
      { lesson: { title: 'Kept' }, repeats: 3 },
    ]);
  });

  it('stay right through a restore, a new recurrence and a second merge', async () => {
    const { vault } = pair({}, { lines: [SEEN] });
    await merge(vault);
    await restoreLesson(vault, ...(await look(vault, 'Twin')));
    expect(await counts(vault)).toBe('1/0 1/0 0/1');
    await recordRecurrence(vault, await lesson(vault, 'Twin'));
    expect((await merge(vault)).kept.seenAgain).toHaveLength(3);
    expect(await counts(vault)).toBe('1/0 0/1 0/2');
    expect(await listed(vault, 'recurred')).toEqual(['Kept']);
  });

  it('count a chain of merges, each repeat in the workflow where it happened', async () => {
    const { vault } = makeVault({
      [LEDGER]: ledger(KEPT),
      'A/MISTAKE_LEDGER.md': ledger({ ...TWIN, lines: [SEEN] }, { title: 'Third', date: '2026-02-20' }),
    });
    await merge(vault, 'Third', 'Twin');
    await merge(vault);
    expect(await counts(vault)).toBe('1/0 0/2 0/1');
    expect(await counts(vault, 'A')).toBe('0/2 0/1');
  });

  it('count a merge as version 0.1.0 stored it', async () => {
    const status =
      '**Status:** retired 2026-03-05: merged into [[MISTAKE_LEDGER#2026-01-10 Kept|Whole vault]]';
    const { vault } = pair({ lines: [SEEN, guardLines()] }, { lines: [status, guardLines()] });
    expect(await counts(vault)).toBe('1/0 0/1 0/1');
    expect(await listed(vault, 'recurred')).toEqual(['Kept']);
  });

  it('do not count a lesson that was merged into its own rule as a repeat', async () => {
    const { vault } = makeVault({ [LEDGER]: ledger(TWIN) });
    await promote(vault, { sources: [await lesson(vault, 'Twin')], file: 'AGENTS.md', rule: 'Kept short.' });
    await merge(vault);
    expect(await counts(vault)).toBe('1/0 0/0');
  });
});

describe.each([
  ['a lesson', 'Twin'],
  ['a rule with a source', 'Sourced'],
  ['a rule with none', 'Handwritten'],
])('the merge of %s', (_, from) => {
  async function prepare() {
    const guard = `  - ${guardLines().replaceAll('\n', '\n    ')}`;
    const made = makeVault({
      [LEDGER]: ledger({ ...KEPT, lines: [SEEN] }),
      'A/MISTAKE_LEDGER.md': ledger({ ...TWIN, fix: 'Other words.', lines: [SEEN, guardLines()] }),
      'A/AGENTS.md': `## Rules from lessons\n\n- Handwritten rule.\n${guard}\n`,
    });
    const sources = [await lesson(made.vault, 'Twin')];
    await promote(made.vault, { sources, file: 'A/AGENTS.md', rule: 'Sourced rule.' });
    return made;
  }

  it('writes what its preview shows, and nothing the second time', async () => {
    const { vault } = await prepare();
    const preview = await previewEdits(
      vault,
      await planMerge(...(await choose(vault, from, 'Kept', 'duplicate'))),
    );
    expect((await merge(vault, from, 'Kept', 'duplicate')).changes).toEqual(preview);
    expect((await merge(vault, from, 'Kept', 'duplicate')).changes).toEqual([]);
    expect(await listed(vault, 'recurred')).toContain('Kept');
  });

  it('is finished by a second run, whichever write failed', async () => {
    const whole = await prepare();
    const { changes } = await merge(whole.vault, from, 'Kept', 'duplicate');
    expect(changes.length).toBeGreaterThan(1);
    for (const { file } of changes) {
      const { vault, snapshot } = await prepare();
      const ids = [(await lesson(vault, from)).id, (await lesson(vault, 'Kept')).id];
      // From this file on nothing reaches the disk, as in a crash, so no write is taken back either.
      let isDead = false;
      const unlessDead =
        (call) =>
        (path, ...rest) =>
          (isDead ||= path === file) && path.endsWith('.md')
            ? Promise.reject(new Error('Disk full'))
            : vault.files[call](path, ...rest);
      const failing = {
        ...vault,
        files: { ...vault.files, update: unlessDead('update'), remove: unlessDead('remove') },
      };
      await expect(merge(failing, from, 'Kept', 'duplicate')).rejects.toThrow('Disk full');
      const catalog = await loadCatalog(vault);
      const [duplicate, survivor] = ids.map((id) => findLesson(catalog, id));
      await mergeLessons(vault, catalog, { duplicate, survivor, wording: 'duplicate' });
      expect(byIds(snapshot())).toEqual(byIds(whole.snapshot()));
    }
  });
});

/** A link that was written before its rule moved follows the rule. Either way, it finds the rule by its id. */
function byIds(files) {
  return Object.entries(files).map(([path, text]) => [
    path,
    text.replace(/(?<=Merged:.* from )\[\[.*?\|/g, '[['),
  ]);
}
