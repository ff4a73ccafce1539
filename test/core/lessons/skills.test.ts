import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SKILL_NAME, skillText } from '../../../src/core/agents/skill.ts';
import { AGENTS } from '../../../src/core/agents/supported/index.ts';
import { isConflict } from '../../../src/core/files/conflicts.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { findLessonFiles } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { hasLostSources, rulesLeftWithoutSource } from '../../../src/core/lessons/catalog/provenance.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { confirmLessons, recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { OWN_SKILL } from '../../../src/core/lessons/formats/file-names.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { readSources } from '../../../src/core/sources/source.ts';
import { ledger, look } from '../../support/lessons.ts';
import { CLAUDE, NEWS, open, RELEASED, RELEASED_LEDGER, VISIBLE } from '../../support/skills.ts';

describe('listing', () => {
  it.each([
    ...new Set(AGENTS.map(({ skillsFolder }) => [`${skillsFolder}/send-issue/SKILL.md`, ''] as const)),
    [VISIBLE, ''],
    ['News/.claude/skills/send-issue/SKILL.md', 'News'],
    ['.hermes/skills/mail/send-issue/SKILL.md', ''],
    ['News/send-issue/SKILL.md', 'News'],
  ])('a skill in %s is a rule that leads to its sources', async (file, workflow) => {
    const { vault, promoteTo, skills, sourceTitles } = open();
    expect((await promoteTo(file, ['stale', 'footer'])).warnings).toEqual([]);
    expect(await skills()).toMatchObject([
      { file, workflow, title: 'Send issue', status: 'active', text: '1. Build the links.\n2. Send a test.' },
    ]);
    expect(await sourceTitles()).toEqual(['Sent with stale links', 'Old footer reused']);
    const { workflows, problems } = await loadCatalog(vault);
    expect({ workflows, problems }).toEqual({ workflows: [...new Set([workflow, 'News'])], problems: [] });
  });

  it('warns of a place where the skill would not be found', async () => {
    const { promoteTo, skills } = open();
    expect((await promoteTo('.backup/skills/send/SKILL.md')).warnings).toEqual([
      expect.stringContaining('will not be listed'),
    ]);
    expect(await skills()).toEqual([]);
  });

  it('finds a skill of 0.1.0 unchanged, and keeps its id when it is retired', async () => {
    const { skills, snapshot, sourceTitles, retire } = open({ [NEWS]: RELEASED_LEDGER, [CLAUDE]: RELEASED });
    const before = snapshot();
    const [{ id }] = await skills();
    expect(await sourceTitles()).toEqual(['Sent with stale links']);
    expect(snapshot()).toEqual(before);
    await retire();
    expect(await skills()).toMatchObject([{ id, status: 'retired' }]);
  });

  it("never takes the user's skills, or our own, for lessons", async () => {
    const own = '---\nname: piano\ntype: feedback\n---\n\n## Lessons learned\n\n- Never rush a scale.\n';
    const { vault } = open({
      '.claude/skills/piano/SKILL.md': own,
      'skills/piano/SKILL.md': `${own}\n## From lessons\n\n- [[Piano#Week 2]]\n`,
      '.claude/skills/broken/SKILL.md': Buffer.from([0xff, 0xfe, 0xfd]),
      '.claude/skills/piano/LESSONS.md': '- Never skip the warm-up.\n',
      '.claude/skills/mistake-ledger/SKILL.md': skillText(DEFAULT_SETTINGS) + RELEASED,
    });
    const { files, problems } = await loadCatalog(vault);
    expect({ files: [...files.keys()], problems }).toEqual({ files: [NEWS], problems: [] });
  });

  it('refuses the name of our own skill', async () => {
    expect(OWN_SKILL).toBe(SKILL_NAME);
    await expect(open().promoteTo('.claude/skills/mistake-ledger/SKILL.md')).rejects.toThrow(
      'Choose another name',
    );
  });

  it('still reads a section of a skill that was added to the sources', async () => {
    const { vault } = open(
      { [CLAUDE]: `${RELEASED}\n## Gotchas\n\n- Never send on a Monday.\n` },
      { sources: [{ path: CLAUDE, section: 'Gotchas' }] },
    );
    expect((await look(vault, 'Monday'))[1]).toMatchObject({ file: CLAUDE, status: 'active' });
  });

  it('keeps the id through a new source, a history line, and a renamed folder and name', async () => {
    const { vault, promoteTo, skills, sourceTitles, rename, read, write } = open();
    await promoteTo(CLAUDE);
    const [skill] = await skills();
    await recordRecurrence(vault, skill, 'Skipped [[News/Test#Step|the test]]');
    await confirmLessons(vault, await skills());
    await promoteTo(CLAUDE, ['footer']);
    rename(dirname(CLAUDE), '.claude/skills/mail');
    const file = '.claude/skills/mail/SKILL.md';
    write(file, read(file).replace('send-issue', 'mail'));
    expect(await skills()).toMatchObject([{ id: skill.id, file, confirmed: '2026-03-14', seenAgain: [{}] }]);
    expect(await sourceTitles()).toEqual(['Sent with stale links', 'Old footer reused']);

    await promoteTo(CLAUDE);
    expect(await skills()).toMatchObject([{ id: skill.id, file }, { file: CLAUDE }]);
  });

  it('reports a git conflict, and offers no merge that would not happen', async () => {
    const { vault } = open({
      [CLAUDE]: RELEASED.replace(
        '2. Send a test.',
        '<<<<<<< HEAD\n2. Send.\n=======\n2. Mail.\n>>>>>>> other',
      ),
    });
    expect((await loadCatalog(vault)).problems).toEqual([
      { file: CLAUDE, line: 9, message: expect.stringContaining('Settle them in an editor') },
    ]);
  });

  it.each([
    [CLAUDE, 'SKILL.sync-conflict-20260314-101500-ABCDEFG.md'],
    [VISIBLE, 'SKILL (Conflicted copy Phone 202603141015).md'],
  ])('reports a conflict copy of %s, but not one of a skill that no promotion wrote', async (file, name) => {
    const { vault, write, skills } = open({ [file]: RELEASED });
    const copy = `${dirname(file)}/${name}`;
    write(copy, RELEASED.replace('Send a test', 'Mail a test'));
    const catalog = await loadCatalog(vault);
    expect(catalog.problems).toEqual([{ file, line: null, message: expect.stringContaining(name) }]);
    expect(catalog.problems.filter(isConflict)).toEqual([]);
    expect(catalog.workflows).toEqual(['', 'News']);
    expect(readSources(vault.settings, catalog).map((source) => source.file)).toEqual([NEWS]);
    expect(await skills()).toMatchObject([{ file }]);

    write(copy, '# Send issue\n\n1. My own steps.\n');
    expect((await loadCatalog(vault)).problems).toEqual([]);
  });

  it('is not looked for by hooks', async () => {
    const { vault, promoteTo } = open();
    for (const file of [CLAUDE, 'News/.agents/skills/send/SKILL.md', VISIBLE]) await promoteTo(file);
    const listed: string[] = [];
    const list = (folder: string) => (listed.push(folder), vault.files.list(folder));
    const watched = { ...vault, files: { ...vault.files, list } };
    expect(await lessonFilesAbove(watched, ['News', VISIBLE])).toEqual([NEWS]);
    expect((await findLessonFiles(watched)).paths).toEqual([NEWS]);
    expect(listed.filter((folder) => /\.\w+\/skills/.test(folder))).toEqual([]);
  });
});

describe('its sources', () => {
  it('have all been retired only with the last one', async () => {
    const { vault, promoteTo, byId } = open();
    await promoteTo(CLAUDE, ['stale', 'footer']);
    await retireLesson(vault, ...(await look(vault, 'footer')), 'Gone');
    expect(hasLostSources(...(await byId()))).toBe(false);
    expect(rulesLeftWithoutSource(...(await look(vault, 'stale')))).toMatchObject([{ file: CLAUDE }]);
    await retireLesson(vault, ...(await look(vault, 'stale')), 'Gone');
    expect(hasLostSources(...(await byId()))).toBe(true);
  });

  it('are followed through a merge, while the skill itself is not merged', async () => {
    const { vault, promoteTo, byId, sourceTitles } = open();
    await promoteTo(CLAUDE);
    const [[catalog, duplicate], [, survivor], [, skill]] = [
      await look(vault, 'stale'),
      await look(vault, 'footer'),
      await byId(),
    ];
    await expect(
      mergeLessons(vault, catalog, { duplicate, survivor: skill, wording: 'survivor' }),
    ).rejects.toThrow('is a skill');
    await mergeLessons(vault, catalog, { duplicate, survivor, wording: 'survivor' });
    expect(await sourceTitles()).toContain('Old footer reused');
    expect(hasLostSources(...(await byId()))).toBe(false);
  });

  it('are followed from a skill of 0.1.0 when their folder is renamed, also once it is retired', async () => {
    const { rename, sourceTitles, retire, restore, read } = open({
      [NEWS]: RELEASED_LEDGER,
      [CLAUDE]: RELEASED,
    });
    rename('News', 'Letters');
    await retire();
    expect(await sourceTitles()).toEqual(['Sent with stale links']);
    await restore();
    expect(read('Letters/MISTAKE_LEDGER.md')).not.toContain('Rule retired');
  });

  it('are followed from a skill of 0.1.0 when they get a new title', async () => {
    const { vault, skills, sourceTitles, read } = open({ [NEWS]: RELEASED_LEDGER, [CLAUDE]: RELEASED });
    const [{ id }] = await skills();
    await editLesson(vault, (await look(vault, 'stale'))[1], { title: 'Old links' });
    expect(await sourceTitles(id)).toEqual(['Old links']);
    expect(read(CLAUDE)).toContain('#2026-03-14 Old links|');
  });

  it('may be a retired rule, or gone', async () => {
    const { vault, promoteTo, retire, restore, skills, write } = open();
    await promoteTo('AGENTS.md', ['stale'], 'Work from the input.');
    await promoteTo(CLAUDE, ['Work from']);
    await retireLesson(vault, ...(await look(vault, 'Work from')), 'Gone');
    await retire();
    await restore();
    write(NEWS, ledger());
    await retire();
    expect(await skills()).toMatchObject([
      { retired: { date: '2026-03-14', note: 'Now (mostly) automatic' } },
    ]);
  });
});
