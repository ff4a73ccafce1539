import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { draftFields, finishDraft, sendToDrafts } from '../../../src/core/lessons/changes/drafts.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { SEVEN_FIELDS, ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const saveDraft = (vault, values, more = {}) =>
  addLesson(vault, { workflow: 'Inbox', values, draft: true, confirmed: false, ...more });
const lessonsOf = async (vault) => (await loadCatalog(vault)).lessons;
/** A Hard-Won lesson has no field for its fix, which is then the end of its text. */
const summary = async (vault) =>
  (await lessonsOf(vault))
    .map(({ status, title, fix, text }) => `${status} ${title}: ${fix ?? text?.split(' ').at(-1) ?? null}`)
    .sort();

/** The vault, on a disk that fails each write of a note for which `fails` holds. */
function failing(vault, fails) {
  const guarded =
    (call) =>
    (path, ...rest) =>
      path.endsWith('.md') && fails(path)
        ? Promise.reject(new Refusal('The disk is full.'))
        : call(path, ...rest);
  const { update, remove } = vault.files;
  return { ...vault, files: { ...vault.files, update: guarded(update), remove: guarded(remove) } };
}
/** Fails every write but the first, so that nothing can be taken back either. */
function dyingAfterOneWrite(vault) {
  let writes = 0;
  return failing(vault, () => ++writes > 1);
}

describe('finishing a second draft of the same title and day', () => {
  it.each([
    ['the same workflow', 'News'],
    ['another workflow', 'Blog'],
  ])('makes a second lesson in %s, and the first keeps its id', async (_, workflow) => {
    const { vault } = makeVault();
    const finish = async (title, fix, to) =>
      finishDraft(vault, await saveDraft(vault, { title: 'todo' }), { ...SEVEN_FIELDS, title, fix }, to);
    const first = await finish('First', 'One.', 'News');
    const second = await finish('Second', 'Two.', workflow);
    expect(second).toMatchObject({ status: 'active', title: 'Second' });
    expect(Object.fromEntries((await lessonsOf(vault)).map(({ id, fix }) => [id, fix]))).toEqual({
      [first.id]: 'One.',
      [second.id]: 'Two.',
    });
  });

  it('keeps both of two hand-written drafts', async () => {
    const { vault } = makeVault({
      'Inbox/MISTAKE_DRAFTS.md':
        '## Untitled\n\n**Verified fix:** One.\n\n## Untitled\n\n**Verified fix:** Two.\n',
    });
    const ids = [];
    for (const fix of ['One.', 'Two.']) {
      const draft = (await lessonsOf(vault)).find((lesson) => lesson.fix === fix);
      ids.push(
        (await finishDraft(vault, draft, { ...SEVEN_FIELDS, title: 'Same', date: '2026-03-14', fix })).id,
      );
    }
    expect((await lessonsOf(vault)).map(({ id, fix, status }) => [id, fix, status])).toEqual([
      [ids[0], 'One.', 'active'],
      [ids[1], 'Two.', 'active'],
    ]);
  });

  it('keeps both when the draft stores the id of a lesson in the ledger', async () => {
    const lines = ['**Id:** k3f7q2m5ab'];
    const { vault } = makeVault({
      'MISTAKE_LEDGER.md': ledger({ title: 'Old', fix: 'One.', lines }),
      'MISTAKE_DRAFTS.md': ledger({ title: 'New', fix: 'Two.', lines }),
    });
    await finishDraft(vault, (await look(vault, 'New'))[1], {});
    expect(await summary(vault)).toEqual(['active New: Two.', 'active Old: One.']);
    expect((await look(vault, 'Old'))[1].id).toBe('k3f7q2m5ab');
  });
});

describe.each([undefined, 'row', 'pitfall', 'hard-won'])(
  'a draft of the kind %s that could not be cut',
  (kind) => {
    const values = (fix) => ({ ...SEVEN_FIELDS, title: 'Stale', fix });
    const open = async () => {
      const opened = makeVault();
      return { ...opened, draft: await saveDraft(opened.vault, { title: 'Stale' }, { kind }) };
    };

    it('leaves no lesson behind, so a corrected retry makes one', async () => {
      const { vault, draft } = await open();
      const broken = failing(vault, (path) => path === draft.file);
      await expect(finishDraft(broken, draft, values('Typo.'))).rejects.toThrow(/^The disk is full\.$/);
      expect(await summary(vault)).toEqual(['draft Stale: null']);
      await finishDraft(vault, draft, values('Corrected.'));
      expect(await summary(vault)).toEqual(['active Stale: Corrected.']);
    });

    it('is not doubled by a retry after a crash', async () => {
      const { vault, draft } = await open();
      await expect(finishDraft(dyingAfterOneWrite(vault), draft, values('Fix.'))).rejects.toThrow(
        'Already written',
      );
      const again = (await lessonsOf(vault)).find(({ status }) => status === 'draft');
      expect(await finishDraft(vault, again, values('Fix.'))).toMatchObject({
        id: draft.id,
        status: 'active',
      });
      expect(await summary(vault)).toEqual(['active Stale: Fix.']);
    });

    it('keeps the corrected text of a retry after a crash', async () => {
      const { vault, draft } = await open();
      await expect(finishDraft(dyingAfterOneWrite(vault), draft, values('Typo.'))).rejects.toThrow();
      expect((await finishDraft(vault, draft, values('Corrected.'))).version).toContain('Corrected.');
      expect(await summary(vault)).toEqual(['active Stale: Corrected.', 'active Stale: Typo.']);
    });
  },
);

describe('a draft remembers what it is meant to be', () => {
  it.each([
    [{ kind: 'pitfall' }, { file: 'News/LESSONS.md', section: 'pitfall' }],
    [{ kind: 'success' }, { file: 'News/LESSONS.md', section: 'success' }],
    [{ kind: 'do-not' }, { file: 'News/LESSONS.md', section: 'do-not' }],
    [{ kind: 'hard-won' }, { file: 'News/MEMORY.md', format: 'hard-won' }],
    [{ kind: 'row' }, { file: 'News/MISTAKE_LEDGER.md', format: 'row' }],
    [{ file: 'Inbox/CLAUDE.md' }, { file: 'News/CLAUDE.md', format: 'hard-won' }],
    [{ file: 'Inbox/.learnings/ERRORS.md' }, { file: 'News/.learnings/ERRORS.md', format: 'learnings' }],
  ])('%j, in whichever workflow it is finished', async (chosen, expected) => {
    const { vault, read } = makeVault();
    const draft = await saveDraft(vault, { ...SEVEN_FIELDS, tags: 'links' }, chosen);
    const lesson = await finishDraft(vault, draft, {}, 'News');
    expect(lesson).toMatchObject({ ...expected, id: draft.id, status: 'active', confirmed: '2026-03-14' });
    for (const key of ['task', 'wentWrong', 'cause', 'fix', 'applies', 'recheck'])
      expect(read(lesson.file)).toContain(SEVEN_FIELDS[key]);
    expect(read(lesson.file)).not.toMatch(/finish.(?:as|in)/i);
  });

  it('and asks for the fields of that kind', async () => {
    const draft = await saveDraft(makeVault().vault, { title: 'Stale' }, { kind: 'pitfall' });
    expect(draftFields(draft).map(({ label }) => label)).toContain('What happens');
  });

  it.each(['pitfall', 'row', 'hard-won'])(
    'and takes what was typed into it by hand along to a %s',
    async (kind) => {
      const { vault, read, write } = makeVault();
      const { file } = await saveDraft(vault, SEVEN_FIELDS, { kind });
      const byHand = ['A loose sentence.', 'Ask Dana first.', 'a private remark', 'A second fix.'];
      write(
        file,
        `${read(file)}\n${byHand[0]}\n\n**Owner:** ${byHand[1]}\n\n<!-- ${byHand[2]} -->\n\n**Solution:** ${byHand[3]}\n`,
      );
      const lesson = await finishDraft(vault, (await lessonsOf(vault))[0], {});
      for (const words of byHand) expect(lesson.version).toContain(words);
    },
  );
});

it.each([
  ['a bullet', '- Forgot the footer. It was a late send.\n  - Dana noticed.\n- Second thought\n'],
  [
    'a small heading',
    '### Forgot the footer\n\nIt was a late send.\n\nDana noticed.\n\n### Second\n\nA thought.\n',
  ],
  [
    'a bare heading',
    '## Forgot the footer\n\nIt was a late send.\n\nDana noticed.\n\n## Second\n\nA thought.\n',
  ],
])('a draft that was typed as %s is finished as a ledger entry, with its words', async (_, drafts) => {
  const { vault } = makeVault({
    'MISTAKE_LEDGER.md': ledger({}),
    'MISTAKE_DRAFTS.md': `# Drafts\n\n${drafts}`,
  });
  const [, draft] = await look(vault, 'Forgot');
  const lesson = await finishDraft(vault, draft, { ...SEVEN_FIELDS, title: 'No footer', date: '2026-03-15' });
  expect(lesson).toMatchObject({ status: 'active', format: 'ledger', title: 'No footer', id: draft.id });
  expect(lesson.version).toMatch(/It was a late send[^]*Dana noticed/);
  expect((await lessonsOf(vault)).map(({ status }) => status)).toEqual(['draft', 'active', 'active']);
});

it('a draft takes no card number into an instruction file', async () => {
  const { vault } = makeVault({ 'AGENTS.md': '# Agents\n' });
  const values = { title: 'Refund', wentWrong: 'Charged twice.', fix: 'Refund 4539 1488 0343 6467.' };
  const draft = await saveDraft(vault, values, { file: 'AGENTS.md' });
  await expect(finishDraft(vault, draft, {})).rejects.toThrow('holds a card number');
});

describe('other moves keep a lesson whose id is taken in the target', () => {
  const lines = ['**Id:** k3f7q2m5ab'];

  it('sending to drafts', async () => {
    const { vault } = makeVault({
      'MISTAKE_LEDGER.md': ledger({ title: 'Live', fix: 'One.', lines }),
      'MISTAKE_DRAFTS.md': ledger({ title: 'Waiting', fix: 'Two.', lines }),
    });
    await sendToDrafts(vault, (await look(vault, 'Live'))[1]);
    expect(await summary(vault)).toEqual(['draft Live: One.', 'draft Waiting: Two.']);
  });

  it('restoring from an archive', async () => {
    const entry = (title) => `## PITFALLS\n\n### ${title}\n\n- **Fix:** Mind ${title}.\n- ${lines[0]}\n`;
    const { vault } = makeVault({ 'LESSONS.md': entry('Live'), 'LESSONS_ARCHIVE.md': entry('Old') });
    await restoreLesson(vault, ...(await look(vault, 'Old')));
    expect(await summary(vault)).toEqual(['active Live: Mind Live.', 'active Old: Mind Old.']);
  });

  it('retiring a rule that has no source, the second time', async () => {
    const { vault, write } = makeVault();
    for (const nested of ['Ask Dana.', 'Ask Lee.']) {
      write('AGENTS.md', `## Rules from lessons\n\n- Check links.\n  - **Owner:** ${nested}\n`);
      const catalog = await loadCatalog(vault);
      await retireLesson(vault, catalog, catalog.lessons[0], 'Paused');
    }
    expect(await summary(vault)).toEqual([
      'retired Check links.: Check links.\n- **Owner:** Ask Dana.',
      'retired Check links.: Check links.\n- **Owner:** Ask Lee.',
    ]);
  });
});

describe('links from other notes', () => {
  const HEADING = '2026-03-14 Sent with stale links';

  it.each([
    [`[[News/MISTAKE_LEDGER#${HEADING}]]`, '[[News/MISTAKE_LEDGER#2026-03-14 Old links]]'],
    [`![[MISTAKE_LEDGER#${HEADING.toUpperCase()}|why]]`, '![[MISTAKE_LEDGER#2026-03-14 Old links|why]]'],
    [
      `[[../News/MISTAKE_LEDGER#Mistake Ledger#${HEADING}]]`,
      '[[../News/MISTAKE_LEDGER#Mistake Ledger#2026-03-14 Old links]]',
    ],
    [
      `[why](../News/MISTAKE_LEDGER.md#${encodeURI(HEADING)})`,
      '[why](../News/MISTAKE_LEDGER.md#2026-03-14%20Old%20links)',
    ],
    [`[[Other#${HEADING}]]`, `[[Other#${HEADING}]]`],
    [`\`[[MISTAKE_LEDGER#${HEADING}]]\``, `\`[[MISTAKE_LEDGER#${HEADING}]]\``],
  ])('%s follows a new title', async (before, after) => {
    const { vault, read } = makeVault({
      'News/MISTAKE_LEDGER.md': ledger({}),
      'Other.md': `## ${HEADING}\n`,
      'Diary/Monday.md': `\ufeffSee ${before}.\r\n`,
    });
    await editLesson(vault, (await look(vault, 'stale'))[1], { title: 'Old links' });
    expect(read('Diary/Monday.md')).toBe(`\ufeffSee ${after}.\r\n`);
  });

  it('stay with the first of two entries that have one heading', async () => {
    const link = `[[MISTAKE_LEDGER#${HEADING}]]`;
    const { vault, read } = makeVault({
      'MISTAKE_LEDGER.md': ledger({}, { fix: 'Second.' }),
      'Note.md': link,
    });
    await editLesson(vault, (await lessonsOf(vault))[1], { title: 'Other' });
    expect(read('Note.md')).toBe(link);
  });

  it('follow a draft into its ledger, and its own relative links keep their targets', async () => {
    const { vault, read } = makeVault({
      'Inbox/MISTAKE_DRAFTS.md': ledger({ fix: 'Follow [[./Checklist]].' }),
      'Inbox/Checklist.md': `From [[MISTAKE_DRAFTS#${HEADING}]].`,
    });
    const lesson = await finishDraft(vault, (await lessonsOf(vault))[0], { title: 'Old links' }, 'News');
    expect(lesson.fix).toBe('Follow [[Inbox/Checklist]].');
    expect(read('Inbox/Checklist.md')).toBe('From [[News/MISTAKE_LEDGER#2026-03-14 Old links]].');
  });
});
