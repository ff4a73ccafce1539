import { describe, expect, it } from 'vitest';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { destinations } from '../../../src/core/lessons/changes/where-to-write.ts';
import { discardDraft, finishDraft } from '../../../src/core/lessons/changes/drafts.ts';
import { findIndexNote, scaffoldWorkflow } from '../../../src/core/lessons/changes/new-workflow.ts';
import { SEVEN_FIELDS, SHAPES, ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const add = (vault, values = {}, options = {}) =>
  addLesson(vault, {
    workflow: 'News',
    values: { ...SEVEN_FIELDS, ...values },
    draft: false,
    confirmed: false,
    ...options,
  });
const draft = (vault, values) =>
  addLesson(vault, { workflow: 'News', values, draft: true, confirmed: false });

describe('recording', () => {
  it('writes the ledger format exactly', async () => {
    const { vault, read } = makeVault();
    await add(vault, { tags: 'links, #email' }, { confirmed: true });
    expect(read('News/MISTAKE_LEDGER.md')).toBe(
      ledger({ lines: ['**Tags:** #links #email', '**Confirmed:** 2026-03-14', '**Id:** 05kqftmcmu'] }),
    );
  });

  it('uses the ledger that is there in another letter case', async () => {
    const { vault, snapshot } = makeVault({ 'news/Mistake_Ledger.md': '# Mine\n' });
    await add(vault);
    expect(Object.keys(snapshot())).toEqual(['news/Mistake_Ledger.md']);
  });

  it.each([
    ['News/MISTAKE_LEDGER.md', '2026-03-14', 3],
    ['News/MISTAKE_LEDGER.md', '2026-01-20', 1],
    ['Plain/MISTAKES.md', '2026-03-14', 0],
    ['Plain/MISTAKES.md', '2026-01-20', 2],
  ])('keeps the order of %s for %s', async (file, date, position) => {
    const { vault } = makeVault({ [file]: SHAPES[file] });
    const { id } = await add(vault, { date }, { file });
    expect((await loadCatalog(vault)).lessons.findIndex((lesson) => lesson.id === id)).toBe(position);
  });

  it.each([
    [
      'MEMORY.md',
      '9. **Last.** Text.\n10. **Sent with stale links** — On 2026-03-14: The link block was a week old. Build',
    ],
    [
      'Fleet/lessons.md',
      'LESSON\nid: lesson-0005\ndate: 2026-03-14\nscope: all\nrule: Build the link block from the input file.\nwhy: ',
    ],
    [
      'LESSONS.md',
      '### Sent with stale links\n\n- **What happens:** The link block was a week old.\n- **Fix:** Build',
    ],
    [
      'Plain/MISTAKES.md',
      '## [2026-03-14] Sent with stale links\n\n- Task: Assemble the issue.\n- Mistake: The link',
    ],
    [
      'App/tasks/lessons.md',
      '- Last thing.\n- **Sent with stale links** — Build the link block from the input file.\n  - **Date:**',
    ],
    ['App/.learnings/LEARNINGS.md', '---\n\n## [LRN-20260314-001] correction\n\n**Logged**: 2026-03-14\n'],
  ])("writes to %s in that file's format, and drops no field", async (file, expected) => {
    const { vault, read } = makeVault({ [file]: SHAPES[file] });
    await add(vault, {}, { file });
    expect(read(file)).toContain(expected);
    for (const value of Object.values(SEVEN_FIELDS)) expect(read(file)).toContain(value);
  });

  it('starts a LESSONS.md with its frontmatter and sections', async () => {
    const { vault, read } = makeVault();
    const values = { title: "Don't guess", cause: 'It fails.', fix: 'Ask.' };
    await addLesson(vault, { workflow: 'News', kind: 'do-not', values, draft: false, confirmed: false });
    expect(read('News/LESSONS.md')).toBe(
      '---\nlessons_version: "1.0"\ncreated: "2026-03-14"\nproject: "News"\n---\n\n# Lessons Learned\n\n## DO NOT\n\n### DO NOT guess\n\n' +
        '- **Why:** It fails.\n- **Use instead:** Ask.\n- **First seen:** 2026-03-14\n- **Id:** kcka8ku5gi\n\n## PITFALLS\n\n## SUCCESS PATTERNS\n',
    );
  });

  it('gives a twin an id of its own and leaves the first one its id', async () => {
    const { vault } = makeVault({ 'Plain/MISTAKES.md': SHAPES['Plain/MISTAKES.md'] });
    const first = await add(vault, { fix: 'One.' }, { file: 'Plain/MISTAKES.md' });
    const second = await add(vault, { fix: 'Two.' }, { file: 'Plain/MISTAKES.md' });
    const catalog = await loadCatalog(vault);
    expect([first, second].map(({ id }) => findLesson(catalog, id).fix)).toEqual(['One.', 'Two.']);
  });

  it.each([
    [{ cause: ' ' }, {}, 'cause', 'Confirmed cause'],
    [{ date: '2026-02-31' }, {}, 'date', '2026-02-31'],
    [{ fix: `Use ghp_${'a1B2'.repeat(9)}` }, { draft: true }, 'fix', 'Verified fix'],
    [{}, { workflow: '../Out' }, 'workflow', 'outside the vault'],
    [{}, { workflow: '.hidden' }, 'workflow', 'never be read'],
    [{}, { file: 'Notes.md' }, 'file', 'not a file that lessons are read from'],
    [{}, { workflow: 'Open' }, null, 'Open/MISTAKE_LEDGER.md:3 opens a fence'],
  ])('refuses %j %j and writes nothing', async (values, options, field, message) => {
    const { vault, snapshot } = makeVault({ 'Open/MISTAKE_LEDGER.md': '# Ledger\n\n```\nnever closed\n' });
    const before = snapshot();
    await expect(add(vault, values, options)).rejects.toMatchObject({
      field,
      message: expect.stringContaining(message),
    });
    expect(snapshot()).toEqual(before);
  });

  it('offers other formats only where the folder keeps them, or everywhere by setting', async () => {
    const { vault } = makeVault(SHAPES);
    const catalog = await loadCatalog(vault);
    const kinds = (workflow, settings = vault.settings) =>
      destinations(catalog, settings, workflow).map(({ kind }) => kind);
    const all = ['ledger', 'do-not', 'pitfall', 'success', 'hard-won', 'row'];
    expect([kinds('News'), kinds('App'), kinds('')]).toEqual([['ledger'], ['ledger'], all]);
    expect(kinds('News', { ...vault.settings, offerAllFormats: true })).toEqual(all);
  });
});

describe('drafts', () => {
  it('stay out of the ledger until finished, and keep their id', async () => {
    const { vault, read, exists } = makeVault();
    const saved = await draft(vault, { wentWrong: 'The links were old.' });
    expect(saved).toMatchObject({
      status: 'draft',
      title: 'The links were old',
      file: 'News/MISTAKE_DRAFTS.md',
    });
    expect(exists('News/MISTAKE_LEDGER.md')).toBe(false);

    await expect(finishDraft(vault, saved, { task: 'Send.' })).rejects.toThrow('Confirmed cause');
    const finished = await finishDraft(vault, saved, SEVEN_FIELDS);
    expect(finished).toMatchObject({ id: saved.id, status: 'active', ...SEVEN_FIELDS });
    expect(read('News/MISTAKE_LEDGER.md')).toBe(
      ledger({ lines: ['**Confirmed:** 2026-03-14', `**Id:** ${saved.id}`] }),
    );
    expect(read('News/MISTAKE_DRAFTS.md')).toBe('# Mistake drafts\n');
    expect((await draft(vault, { wentWrong: 'The links were old.' })).id).not.toBe(saved.id);
  });

  it('are finished once when a first try was cut off between the two files', async () => {
    const { vault, read, write } = makeVault();
    const saved = await draft(vault, SEVEN_FIELDS);
    const drafts = read('News/MISTAKE_DRAFTS.md');
    await finishDraft(vault, saved, {});
    write('News/MISTAKE_DRAFTS.md', drafts);
    await finishDraft(vault, saved, {});
    expect((await loadCatalog(vault)).lessons).toMatchObject([{ status: 'active' }]);
  });

  it('can be discarded, which a recorded lesson cannot', async () => {
    const { vault } = makeVault();
    const [first] = [
      await draft(vault, { title: 'Same' }),
      await draft(vault, { title: 'Same', task: 'Kept.' }),
    ];
    await discardDraft(vault, first);
    await expect(discardDraft(vault, await add(vault))).rejects.toThrow('not a draft');
    expect((await loadCatalog(vault)).lessons.map(({ task }) => task)).toEqual(['Kept.', SEVEN_FIELDS.task]);
    await expect(draft(vault, {})).rejects.toThrow('empty');
  });
});

it('scaffolds a workflow around the files that exist, and lists it in the index once', async () => {
  const { vault, read, snapshot } = makeVault({
    'Work/INDEX.md': '* [[Old]]\n\nEnd.\n',
    'Work/News/02.input.md': 'Mine',
  });
  const request = { folder: 'Work/News', indexNote: await findIndexNote(vault, 'Work/News') };
  await scaffoldWorkflow(vault, request);
  expect(Object.keys(snapshot())).toHaveLength(6);
  expect(read('Work/News/02.input.md')).toBe('Mine');
  expect(read('Work/INDEX.md')).toBe('* [[Old]]\n* [[Work/News/01.instructions|News]]\n\nEnd.\n');
  expect((await scaffoldWorkflow(vault, request)).changes).toEqual([]);
  expect((await loadCatalog(vault)).workflows).toEqual(['Work/News']);
});
