import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SKILL_NAME, skillText } from '../../../src/core/agents/skill.ts';
import { AGENTS } from '../../../src/core/agents/supported/index.ts';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { findLessonFiles } from '../../../src/core/lessons/catalog/lesson-files.ts';
import {
  hasLostSources,
  rulesLeftWithoutSource,
  sourcesOf,
} from '../../../src/core/lessons/catalog/provenance.ts';
import { editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { confirmLessons, recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { OWN_SKILL } from '../../../src/core/lessons/formats/file-names.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { changeEach } from '../../../src/core/vault/one-change.ts';
import { ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';
const CLAUDE = '.claude/skills/send-issue/SKILL.md';
const SHARED = '.agents/skills/send-issue/SKILL.md';
const VISIBLE = 'skills/send-issue/SKILL.md';
const STEPS = 'Build the links.\nSend a test.';
const retired = (path: string, number = '') => path.replace('SKILL.md', `SKILL-retired${number}.md`);

/** As version 0.1.0 wrote it: no id, and a link that has none either. */
const RELEASED = `---
name: "send-issue"
description: "Checked steps for send issue. Use for: Every issue."
---

# Send issue

1. Build the links.
2. Send a test.

## From lessons

- [[News/MISTAKE_LEDGER#2026-03-14 Sent with stale links|News]]
`;
const RELEASED_LEDGER = ledger({ lines: [`**Promoted:** 2026-03-14 to \`${CLAUDE}\``] });

function open(files = {}, settings = {}) {
  const folder = makeVault(
    { [NEWS]: ledger({}, { title: 'Old footer reused', fix: 'Read the footer aloud.' }), ...files },
    { settings },
  );
  const { vault, root } = folder;
  const skills = async () => (await loadCatalog(vault)).lessons.filter(({ format }) => format === 'skill');
  const byId = async (id?: string) => {
    const catalog = await loadCatalog(vault);
    return [catalog, findLesson(catalog, id ?? (await skills())[0].id)] as const;
  };
  return {
    ...folder,
    skills,
    byId,
    promoteTo: async (file: string, words = ['stale'], rule = STEPS) => {
      const sources = await Promise.all(words.map(async (each) => (await look(vault, each))[1]));
      return promote(vault, { sources, file, rule });
    },
    retire: async (id?: string, access = vault) =>
      retireLesson(access, ...(await byId(id)), 'Now (mostly) automatic'),
    restore: async (id?: string, access = vault) => restoreLesson(access, ...(await byId(id))),
    sourceTitles: async (id?: string) => sourcesOf(...(await byId(id))).map(({ title }) => title),
    loaded: () => Object.keys(folder.snapshot()).filter((path) => path.endsWith('/SKILL.md')),
    rename: (from: string, to: string) => fs.renameSync(join(root, from), join(root, to)),
  };
}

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

describe('retiring', () => {
  it.each([CLAUDE, VISIBLE])('%s hides it from agents, keeps every word, and can be undone', async (file) => {
    const { promoteTo, retire, restore, read, write, snapshot, loaded, skills } = open();
    await promoteTo(file, ['stale', 'footer']);
    const edited = `\ufeff${read(file).replace('2. Send', '## Mine\n\n**Status:** retired\n\n2. Send')}\n## Notes\n\nMine too.`;
    write(file, edited.replaceAll('\n', '\r\n'));
    write(`${dirname(file)}/scripts/send.sh`, 'echo sent\n');
    const before = snapshot();

    const result = await retire();
    expect(loaded()).toEqual([]);
    const state = {
      file: retired(file),
      status: 'retired',
      retired: { date: '2026-03-14', note: 'Now (mostly) automatic' },
    };
    expect([result, ...(await skills())]).toMatchObject([
      state,
      { ...state, id: result.id, title: 'Send issue' },
    ]);
    expect(read(retired(file)).replace(/\r\n\r\n\*\*Retired:\*\*[^\r]*/, '')).toBe(before[file]);
    expect(read(`${dirname(file)}/scripts/send.sh`)).toBe('echo sent\n');
    expect(
      read(NEWS).match(/^\*\*Rule retired:\*\* 2026-03-14 from .*SKILL-retired.*automatic/gm),
    ).toHaveLength(2);
    await expect(retire()).rejects.toThrow('already retired');

    expect(await restore()).toMatchObject({ file, status: 'active' });
    expect(snapshot()).toEqual(before);
    await expect(restore()).rejects.toThrow('not retired');
  });

  it('can be done along with its source as one change, and undone', async () => {
    const { vault, promoteTo, snapshot, loaded, byId } = open();
    for (const file of [CLAUDE, SHARED]) await promoteTo(file);
    const [before, [catalog, source], [, skill]] = [snapshot(), await look(vault, 'stale'), await byId()];
    const changes = await changeEach(vault, [source, skill], (each, lesson) =>
      retireLesson(each, catalog, lesson, 'Old'),
    );
    expect(loaded()).toEqual([]);
    await undoChanges(vault, changes);
    expect(snapshot()).toEqual(before);
  });

  it('is refused once the skill has changed or gone', async () => {
    const { vault, root, promoteTo, byId, write, read, skills } = open();
    await promoteTo(CLAUDE);
    const shown = await byId();
    write(CLAUDE, read(CLAUDE).replace('a test', 'two tests'));
    await expect(retireLesson(vault, ...shown, 'Old')).rejects.toThrow('has changed');
    fs.rmSync(join(root, dirname(CLAUDE)), { recursive: true });
    await expect(retireLesson(vault, ...shown, 'Old')).rejects.toThrow('is no longer in');
    expect(await skills()).toEqual([]);
    expect(read(NEWS)).not.toContain('Rule retired');
  });

  it('leaves no rule behind when the folder is deleted, or a source takes in the whole folder', async () => {
    const { vault, root, promoteTo, retire } = open({}, { sources: [{ path: 'skills', as: 'bullets' }] });
    const states = async () => (await loadCatalog(vault)).lessons.map(({ status }) => status);
    await promoteTo(VISIBLE);
    await retire();
    expect(await states()).toEqual(['active', 'active', 'retired']);
    fs.rmSync(join(root, dirname(VISIBLE)), { recursive: true });
    expect(await states()).toEqual(['active', 'active']);
  });

  it('leaves the name free for a new skill, and keeps both', async () => {
    const { promoteTo, retire, restore, skills, read } = open();
    await promoteTo(CLAUDE);
    const first = await retire();
    await promoteTo(CLAUDE, ['stale'], 'Press the button.');
    const second = (await skills()).find(({ status }) => status === 'active');
    await expect(restore(first.id)).rejects.toThrow(`Another skill now stands in ${CLAUDE}`);
    expect(await retire(second.id)).toMatchObject({ file: retired(CLAUDE, '-2') });
    await restore(first.id);
    expect(read(CLAUDE)).toContain('Build the links.');
    expect(read(retired(CLAUDE, '-2'))).toContain('Press the button.');
    expect(read(NEWS).match(/Rule retired.*/g)).toEqual([expect.stringContaining(second.id)]);
  });

  it('works again when a sync has brought the file back', async () => {
    const { promoteTo, retire, restore, skills, read, write, loaded } = open();
    await promoteTo(CLAUDE);
    const text = read(CLAUDE);
    const { id } = await retire();
    write(CLAUDE, text.replace('a test', 'two tests'));
    expect(await skills()).toMatchObject([
      { id, status: 'active', warnings: [expect.stringContaining('is retired')] },
    ]);
    await retire();
    expect(loaded()).toEqual([]);
    await restore();
    expect(read(CLAUDE)).toContain('two tests');
    expect(read(retired(CLAUDE))).toContain('a test');
  });
});

describe('one skill for two agents', () => {
  it('is one rule, which is retired and restored for both', async () => {
    const { promoteTo, retire, restore, skills, loaded, snapshot, read } = open();
    await promoteTo(CLAUDE, ['stale', 'footer']);
    const [{ id }] = await skills();
    await promoteTo(SHARED, ['footer'], 'Press the button.');
    expect(await skills()).toMatchObject([
      { id, sources: [{}, {}], warnings: [`Its copy ${CLAUDE} has other steps.`] },
    ]);
    const before = snapshot();
    await retire();
    expect(loaded()).toEqual([]);
    expect(read(NEWS).match(/Rule retired/g)).toHaveLength(2);
    await restore();
    expect(snapshot()).toEqual(before);
  });

  it.each([
    ['.claude/skills', '../.agents/skills'],
    [dirname(CLAUDE), `../../${dirname(SHARED)}`],
    [CLAUDE, `../../../${SHARED}`],
  ])('may be shared by a link at %s', async (link, target) => {
    const { root, promoteTo, retire, restore, skills, exists } = open();
    await promoteTo(SHARED);
    fs.mkdirSync(join(root, dirname(link)), { recursive: true });
    fs.symlinkSync(target, join(root, link));
    await retire();
    expect([CLAUDE, SHARED].filter(exists)).toEqual([]);
    expect(await skills()).toMatchObject([{ status: 'retired', warnings: [] }]);
    await restore();
    expect([CLAUDE, SHARED].filter(exists)).toEqual([CLAUDE, SHARED]);
  });

  it.each([
    ['from another lesson', SHARED, RELEASED.replace('Sent with stale links', 'Old footer reused')],
    ['in another workflow', `News/${CLAUDE}`, RELEASED],
    ['in a copy of its folder', '.claude/skills/send-issue-2/SKILL.md', RELEASED],
  ])('is not a skill of the same name %s', async (_, other, text) => {
    const { retire, skills, loaded } = open({ [CLAUDE]: RELEASED, [other]: text });
    const before = await skills();
    await retire(before.find(({ file }) => file === CLAUDE).id);
    expect(loaded()).toEqual([other]);
    expect((await skills()).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
  });
});

describe.each(['retire', 'restore'] as const)('when %s is cut short', (verb) => {
  /** Counts the writes and renames. After a crash nothing is written, so nothing can be taken back either. */
  const failingAt = (vault, step: number, isCrash: boolean) => {
    let count = 0;
    const failing =
      (work) =>
      (...args) =>
        ++count === step || (isCrash && count > step)
          ? Promise.reject(new Refusal('The disk is full.'))
          : work(...args);
    return {
      ...vault,
      files: { ...vault.files, update: failing(vault.files.update), move: failing(vault.files.move) },
    };
  };
  const prepare = async () => {
    const folder = open();
    for (const file of [CLAUDE, SHARED]) await folder.promoteTo(file);
    if (verb === 'restore') await folder.retire();
    return folder;
  };

  it.each([1, 2, 3, 4, 5])(
    'by a crash at step %i, the list is true and a second run finishes',
    async (step) => {
      const [whole, cut] = [await prepare(), await prepare()];
      await whole[verb]();
      await expect(cut[verb](undefined, failingAt(cut.vault, step, true))).rejects.toThrow('disk is full');
      expect(await cut.skills()).toMatchObject([{ status: cut.loaded().length > 0 ? 'active' : 'retired' }]);
      await cut[verb]();
      expect(cut.snapshot()).toEqual(whole.snapshot());
    },
  );

  it.each([1, 2, 3, 4, 5])('by a failure at step %i, nothing changes', async (step) => {
    const folder = await prepare();
    const before = folder.snapshot();
    await expect(folder[verb](undefined, failingAt(folder.vault, step, false))).rejects.toThrow(
      'disk is full',
    );
    expect(folder.snapshot()).toEqual(before);
  });
});
