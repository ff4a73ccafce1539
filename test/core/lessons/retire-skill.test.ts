import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { changeEach } from '../../../src/core/vault/one-change.ts';
import { look } from '../../support/lessons.ts';
import { CLAUDE, NEWS, open, RELEASED, retired, SHARED, VISIBLE } from '../../support/skills.ts';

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
