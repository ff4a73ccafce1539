import { describe, expect, test } from 'vitest';
import { checkAction } from '../../../src/core/guards/check.ts';
import { guardFaults } from '../../../src/core/guards/examples.ts';
import { guardRecords } from '../../../src/core/guards/guard.ts';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { linkedSources } from '../../../src/core/lessons/catalog/provenance.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { keptFor } from '../../../src/core/lessons/changes/merge-history.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { adviceOf } from '../../../src/core/lessons/lesson.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { overdueTest } from '../../../src/core/review/checks/due.ts';
import { moveNotes, moveToWorkflow } from '../../../src/core/review/move-to-workflow.ts';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { vaultResolver } from '../../../src/core/vault/resolve-link.ts';
import { saveGuard } from '../../support/guards.ts';
import {
  guardLines,
  ledger,
  look,
  NOTES,
  SAVED_AS,
  SEVEN_FIELDS,
  SHAPES,
  TABLE,
} from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [A, B] = ['A/MISTAKE_LEDGER.md', 'B/MISTAKE_LEDGER.md'];
const GUARD = { action: 'block', on: 'command', pattern: 'rm', stops: ['rm a'], allows: ['ls'] } as const;

async function move(vault, words, workflow) {
  return moveToWorkflow(vault, ...(await look(vault, words)), workflow);
}

const blocks = async (vault, action) =>
  (await checkAction(vault, { places: [], command: null, writes: [], entered: [], tags: [], ...action }))
    .blocks.length > 0;
const blocksWrite = (vault, path) => blocks(vault, { writes: [{ path, content: null }] });

describe.each(Object.entries({ ...SHAPES, '.claude/napkin.md': TABLE }))('from %s', (path, text) => {
  const taken = { [B]: ledger({}, { title: 'Later', date: '2026-03-15' }) };
  test.each([
    ['a new folder', 'as it is', {}],
    ['a ledger', 'with CRLF and a BOM', taken],
    ['a ledger', 'with no final newline', taken],
  ])(
    'a lesson moves to %s with its id, words and guard, and Undo takes it back: %s',
    async (_name, how, files) => {
      const { vault, snapshot } = makeVault({ [path]: SAVED_AS[how](text), ...files });
      await saveGuard(vault, (await look(vault, 'Quote paths'))[1], GUARD);
      const [catalog, lesson] = await look(vault, 'Quote paths');
      const before = snapshot();
      const { changes } = await moveToWorkflow(vault, catalog, lesson, 'B');

      const [after, moved] = await look(vault, 'Quote paths');
      const { id, title, date, text: prose, wentWrong, cause, fix, tags, section, scope } = lesson;
      expect(moved).toMatchObject({
        workflow: 'B',
        id,
        title,
        date,
        wentWrong,
        cause,
        fix,
        tags,
        section,
        scope,
      });
      expect(moved.text).toBe(prose);
      for (const { value } of lesson.fields) expect(moved.version).toContain(value.split('\n')[0]);
      const others = ({ lessons }) =>
        lessons.filter((each) => each.id !== id).map((each) => [each.id, each.version]);
      expect(others(after)).toEqual(others(catalog));
      expect(await blocks(vault, { places: ['B'], command: 'rm a' })).toBe(true);
      expect((await move(vault, 'Quote paths', 'b/')).changes).toEqual([]);

      await undoChanges(vault, changes);
      expect(snapshot()).toEqual(before);
    },
  );
});

test('a ledger entry keeps its lines, and stands where its date belongs', async () => {
  const entry = { title: 'Quote paths', date: '2026-02-01', lines: ['<!-- mine -->', '**Cost:** A day.'] };
  const [first, last] = [{ title: 'First', date: '2026-01-01' }, { title: 'Last' }];
  const { vault, read } = makeVault({ [A]: ledger(entry), [B]: ledger(first, last) });
  const { moved } = await move(vault, 'Quote paths', 'B');
  expect(read(B).replace(`**Id:** ${moved.id}\n\n`, '')).toBe(ledger(first, entry, last));
  expect(read(A)).toBe('# Mistake Ledger\n');
});

test.each([
  ['a bullet', '## Never\n\n- Force-push to main. It rewrites history.\n- Skip tests.\n'],
  [
    'a heading',
    '## Never\n\n### Force-push to main\n\nIt rewrites history.\n\n### Skip tests\n\nThey catch bugs.\n',
  ],
  [
    'a row',
    "## Don't\n\n| Rule | Why |\n|---|---|\n| Force-push to main | It rewrites history |\n| Skip tests | Bugs |\n",
  ],
])('%s that is forbidden by the heading above it stays forbidden, and gets no date', async (_shape, text) => {
  const { vault } = makeVault({ 'A/lessons.md': text });
  const { moved } = await move(vault, 'Force-push', 'B');
  expect(adviceOf(moved)).toMatch(/^(?:Never|Don't): Force-push to main/);
  expect(moved).toMatchObject({ title: expect.stringMatching(/^(?:Never|Don't): /), date: null });
  expect(moved.version).toContain('It rewrites history');
});

test('a bullet under DO NOT goes to the DO NOT section, and still blocks by its tag', async () => {
  const { vault } = makeVault({
    'A/LESSONS.md':
      '## DO NOT\n\n- **Send PDFs** — They bounce.\n  - **Tags:** #pdf\n\n## PITFALLS\n\n## SUCCESS PATTERNS\n',
    'B/LESSONS.md': SHAPES['LESSONS.md'],
  });
  expect((await move(vault, 'Send PDFs', 'B')).moved).toMatchObject({
    section: 'do-not',
    text: 'They bounce.',
  });
  expect(await blocks(vault, { places: ['B'], tags: ['pdf'] })).toBe(true);
});

test('a row whose number is taken gets the next one', async () => {
  const row = (rule) => `LESSON\nid: lesson-0001\nscope: editor\nrule: ${rule}\nstatus: active\n`;
  const { vault } = makeVault({ [A]: row('Quote paths'), 'Fleet/lessons.md': row('Be brief') });
  const [, lesson] = await look(vault, 'Quote');
  const { moved } = await move(vault, 'Quote', '.');
  expect(moved).toMatchObject({
    id: lesson.id,
    file: 'Fleet/lessons.md',
    ownId: 'lesson-0002',
    scope: 'editor',
  });
  expect(moveNotes(lesson, moved)).toEqual(['lesson-0001 is taken there, so it gets lesson-0002.']);
});

test('links to the lesson follow it, and its own links keep their targets', async () => {
  const heading = '2026-03-14 Sent with stale links';
  const fix =
    'See [[01.instructions]], [input](02.input.md), [[./plan]], [[Unique]] and [[#2026-01-01 Other]].';
  const notes = ['A/01.instructions', 'A/02.input', 'A/plan', 'A/Unique', 'B/01.instructions', 'B/02.input'];
  const { vault, read } = makeVault({
    ...Object.fromEntries(notes.map((name) => [`${name}.md`, `${name}\n`])),
    [A]: ledger(
      { title: 'Other', date: '2026-01-01', fix: `As [[#${heading}]].` },
      { fix, task: 'Send. ^send' },
    ),
    'Note.md': `[[A/MISTAKE_LEDGER#${heading}|it]] ![[A/MISTAKE_LEDGER#^send]] [[A/MISTAKE_LEDGER]]\n`,
  });
  const { moved } = await move(vault, 'stale', 'B');
  expect(moved.fix).toBe(
    'See [[A/01.instructions]], [input](A/02.input.md), [[A/plan]], [[Unique]] and [[A/MISTAKE_LEDGER#2026-01-01 Other]].',
  );
  expect(read('Note.md')).toBe(
    `[[B/MISTAKE_LEDGER#${heading}|it]] ![[B/MISTAKE_LEDGER#^send]] [[A/MISTAKE_LEDGER]]\n`,
  );
  expect(read(A)).toContain(`As [[B/MISTAKE_LEDGER#${heading}]].`);
});

test('it goes on watching the note of its old workflow', async () => {
  const { vault, write } = makeVault({ 'A/01.instructions.md': 'One\n', 'B/01.instructions.md': 'Two\n' });
  const values = { ...SEVEN_FIELDS, recheck: 'When [[01.instructions]] changes.' };
  await addLesson(vault, { workflow: 'A', values, draft: false, confirmed: true });
  await move(vault, 'stale', 'B');
  const isDue = async () => {
    const [catalog, lesson] = await look(vault, 'stale');
    return overdueTest({
      vault,
      catalog,
      today: '2026-03-15',
      resolver: () => vaultResolver(vault, () => false),
    })(lesson);
  };
  expect(await isDue()).toBe(false);
  write('A/01.instructions.md', 'Changed\n');
  expect(await isDue()).toBe(true);
});

test.each(['App/tasks/lessons.md', 'App/.learnings/LEARNINGS.md', 'News/MISTAKE_LEDGER.md'])(
  'a rule and a merged duplicate link to the new place of a lesson from %s',
  async (path) => {
    const { vault, read } = makeVault({ [path]: SHAPES[path] });
    await promote(vault, {
      sources: [(await look(vault, 'Quote paths'))[1]],
      file: 'AGENTS.md',
      rule: 'Use quotes.',
    });
    const [[catalog, survivor], [, duplicate]] = [
      await look(vault, 'Quote paths'),
      await look(vault, 'Last'),
    ];
    await mergeLessons(vault, catalog, { survivor, duplicate, wording: 'survivor' });
    await move(vault, 'Quote paths', 'B');

    const [after, rule] = await look(vault, 'Use quotes');
    expect(linkedSources(after, rule)).toMatchObject([{ id: survivor.id, workflow: 'B' }]);
    expect(keptFor(after, findLesson(after, duplicate.id))).toMatchObject({ id: survivor.id, workflow: 'B' });
    for (const file of ['AGENTS.md', path])
      expect(read(file)).toMatch(new RegExp(`\\[\\[B/MISTAKE_LEDGER#[^|]+\\|B, lesson ${survivor.id}]]`));
  },
);

test("a rule moves to the same file of the new workflow, and its source's link follows", async () => {
  const { vault, read } = makeVault({ [A]: ledger({}), 'AGENTS.md': '# Agents\n\nBe brief.\n' });
  await promote(vault, {
    sources: [(await look(vault, 'stale'))[1]],
    file: 'A/AGENTS.md',
    rule: 'Build anew.',
  });
  const [, rule] = await look(vault, 'Build anew');
  await move(vault, 'Build anew', '.');
  const [catalog, moved] = await look(vault, 'Build anew');
  expect(moved).toMatchObject({ id: rule.id, file: 'AGENTS.md', isInstruction: true });
  expect(linkedSources(catalog, moved)).toMatchObject([{ promoted: [{ to: { path: 'AGENTS' } }] }]);
  expect(read('A/AGENTS.md')).not.toContain('Build anew');
});

test('a rule that was moved and then retired is restored to its new file', async () => {
  const { vault } = makeVault({ [A]: ledger({}) });
  await promote(vault, {
    sources: [(await look(vault, 'stale'))[1]],
    file: 'A/AGENTS.md',
    rule: 'Build anew.',
  });
  const { moved } = await move(vault, 'Build anew', '.');
  await retireLesson(vault, ...(await look(vault, 'Build anew')), 'Gone');
  await restoreLesson(vault, ...(await look(vault, 'Build anew')));
  expect((await look(vault, 'Build anew'))[1]).toMatchObject({
    id: moved.id,
    file: 'AGENTS.md',
    status: 'active',
  });
});

test("an entry of a topic file is not moved while its index's line would stay in force", async () => {
  const { vault, write } = makeVault({
    'A/tasks/lessons.md': '- Quote every path.\n- Be brief.\n',
    'A/tasks/lessons/shell.md': '- Quote every path. A space split one.\n',
  });
  await expect(move(vault, 'Quote', 'B')).rejects.toThrow('A/tasks/lessons.md:1 repeats');
  write('A/tasks/lessons.md', '- Be brief.\n');
  expect((await move(vault, 'Quote', 'B')).moved.workflow).toBe('B');
});

test('a draft stays a draft, and remembers its kind', async () => {
  const { vault, read } = makeVault();
  const values = { title: 'DO NOT guess' };
  const draft = await addLesson(vault, {
    workflow: 'A',
    values,
    kind: 'do-not',
    draft: true,
    confirmed: false,
  });
  expect((await move(vault, 'guess', 'B')).moved).toMatchObject({
    id: draft.id,
    status: 'draft',
    workflow: 'B',
  });
  expect(read('B/MISTAKE_DRAFTS.md')).toContain('**Finish as:** do-not');
});

test.each([
  ['up to the root', '^sent/', 'sent/1.md', '.', ['Team/A/sent/1.md', 'sent/1.md'], ['Team/A/draft.md']],
  [
    'up one folder',
    '^sent/|^old/',
    'sent/1.md',
    'Team',
    ['Team/A/sent/1.md', 'Team/A/old/1.md'],
    ['sent/1.md'],
  ],
  ['aside', '^sent/', 'Team/A/sent/1.md', 'B', ['B/sent/1.md'], ['Team/A/sent/1.md', 'B/draft.md']],
  ['down', '^sent/', 'sent/1.md', 'Team/A/In', ['Team/A/In/sent/1.md'], ['Team/A/sent/1.md']],
  ['aside, by the old name', '^Team/A/rates', 'Team/A/rates.md', 'B', ['B/rates.md'], ['B/draft.md']],
  ['up, by the old name', '^Team/A/rates', 'Team/A/rates.md', '.', ['Team/A/rates.md'], ['rates.md']],
])('a path guard still works after a move %s', async (_way, pattern, example, to, stopped, allowed) => {
  const lines = [guardLines(`block path \`${pattern}\``, example, 'draft.md')];
  const { vault } = makeVault({ 'Team/A/MISTAKE_LEDGER.md': ledger({ lines }) });
  const { moved } = await move(vault, 'stale', to);
  expect(await guardFaults(vault, moved)).toEqual([null]);
  for (const path of stopped) expect(await blocksWrite(vault, path), path).toBe(true);
  for (const path of allowed) expect(await blocksWrite(vault, path), path).toBe(false);
});

test('what cannot be moved is refused with the cause, and no file changes', async () => {
  const guard = [guardLines('block path `^A/rates`', 'A/rates.md', 'draft.md'), '**Id:** aaaaaaaaaa'];
  const { vault, snapshot } = makeVault({
    [A]: ledger({}, { title: 'Old' }, { title: 'Guarded', lines: guard }),
    [B]: ledger({ fix: 'Another fix.' }),
    'Lessons/paths.md': NOTES['Lessons/paths.md'],
  });
  await retireLesson(vault, ...(await look(vault, 'Old')), 'Gone');
  const before = snapshot();
  const catalog = await loadCatalog(vault);
  await expect(moveToWorkflow(vault, catalog, catalog.lessons[0], 'B')).rejects.toThrow(
    /already has .* Merge them/,
  );
  await expect(move(vault, 'Old', 'B')).rejects.toThrow('is retired. Restore it first.');
  await expect(move(vault, 'Quote', 'B')).rejects.toThrow('is all of Lessons/paths.md');
  await expect(move(vault, 'Guarded', 'B')).rejects.toThrow('would not stop "B/rates.md"');
  await expect(move(vault, 'Guarded', '../out')).rejects.toThrow(/outside the vault/);
  await expect(move(vault, 'Guarded', '.git')).rejects.toThrow(/never be read/);
  expect(snapshot()).toEqual(before);
});

test.each([[[]], [['**Id:** aaaaaaaaaa']]])(
  'a second run finishes a move that stopped after the copy: %j',
  async (lines) => {
    const { vault, write, snapshot } = makeVault({ [A]: ledger({ lines: [guardLines(), ...lines] }) });
    const { moved, changes } = await move(vault, 'stale', 'B');
    const finished = snapshot();
    write(A, changes.find(({ file }) => file === A).before);
    const catalog = await loadCatalog(vault);
    const again = await moveToWorkflow(vault, catalog, findLesson(catalog, moved.id), 'B');
    expect(snapshot()).toEqual(finished);
    expect(again.moved.id).toBe(moved.id);
    expect(guardRecords(again.moved)).toHaveLength(1);
  },
);
