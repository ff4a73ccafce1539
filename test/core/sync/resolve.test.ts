import { describe, expect, it } from 'vitest';
import { loadInbox, messagesFor } from '../../../src/core/fleet/inbox.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { previewResolution, resolveConflicts } from '../../../src/core/sync/resolve.ts';
import { conflicted, incident, lessonRow, MARKERS, rows, STYLES } from '../../support/conflicts.ts';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [LEDGER, INCIDENTS, DRAFTS] = ['W/MISTAKE_LEDGER.md', 'Fleet/incidents.md', 'Fleet/MISTAKE_DRAFTS.md'];
const COPY = 'W/MISTAKE_LEDGER.sync-conflict-20260314-101500-ABCDEFG.md';
const [BASE, ALPHA, BETA] = ['Base', 'Alpha', 'Beta'].map((title) => ({ title, fix: `Fix ${title}.` }));
const [OLD, LINKS, DISK] = [incident(1, 'Base'), incident(2, 'Dead links went out'), incident(2, 'The backup disk filled')];
const clash = (style) => conflicted(OLD, rows(OLD, LINKS), rows(OLD, DISK), style);
const SETTLED = rows(OLD, LINKS, DISK.replace('0002', '0003'));

describe.each(STYLES)('from markers in the %s style', (style) => {
  it('keeps both entries whole, and previews just that', async () => {
    const text = conflicted(ledger(BASE), ledger(BASE, ALPHA), ledger(BASE, BETA), style);
    const { vault, read } = makeVault({ [LEDGER]: text });
    const preview = await previewResolution(vault, []);
    expect(read(LEDGER)).toBe(text);
    expect(await resolveConflicts(vault, [])).toEqual(preview);
    expect(read(LEDGER)).toBe(ledger(BASE, ALPHA, BETA));
    expect((await resolveConflicts(vault, [])).resolved).toEqual([]);
  });

  it('settles a file together with those that mention its clashing number', async () => {
    const draft = (rule, number) => `LESSON\nrule: ${rule}\nsource: incident-000${number}\n`;
    const drafts = conflicted('', draft('One.', 2), draft('Two.', 2), style);
    const other = conflicted('', ledger(ALPHA), ledger(BETA), style);
    const { vault, snapshot } = makeVault({ [INCIDENTS]: clash(style), [DRAFTS]: drafts, [LEDGER]: other });
    await resolveConflicts(vault, [DRAFTS]);
    expect(snapshot()).toMatchObject({
      [INCIDENTS]: SETTLED,
      [DRAFTS]: rows(draft('One.', 2), draft('Two.', 3)),
      [LEDGER]: other,
    });
  });
});

it('corrects a mention by its words where no side is known, and reports one that could be either', async () => {
  const notes = {
    'Disk.md': 'The backup disk: incident-0002.\n',
    'Links.md': 'Dead links: incident-0002.\n',
    'Vague.md': 'Ask about incident-0002.\n',
  };
  const { vault, snapshot } = makeVault({ [INCIDENTS]: clash('merge'), ...notes });
  const { problems } = await resolveConflicts(vault, []);
  expect(snapshot()).toMatchObject({ ...notes, 'Disk.md': 'The backup disk: incident-0003.\n' });
  expect(problems.map(({ file }) => file)).toEqual(['Vague.md']);
});

it("leaves a mention of another file's own number", async () => {
  const own = rows(lessonRow(1, 'Own'), lessonRow(2, 'Beta too', 'why: Beta, see lesson-0001.\n'));
  const { vault, read } = makeVault({
    'Fleet/lessons.md': conflicted('', lessonRow(1, 'Alpha'), lessonRow(1, 'Beta')),
    [LEDGER]: own,
  });
  expect((await resolveConflicts(vault, [])).renumbered).toHaveLength(1);
  expect(read(LEDGER)).toBe(own);
});

it('keeps what a released read mark covered, and no more', async () => {
  const message = (time, msg) => `[2026-03-14 ${time}] from:a to:owner pri:low msg: ${msg}\n`;
  const base = `INBOX 2026-03-14\n${message('06:00', 'Base')}`;
  const theirs = `${base}${message('08:00', 'Beta')}[2026-03-14 09:00] read:owner upto:2\n`;
  const { vault } = makeVault({ 'Fleet/inbox.md': conflicted(base, base + message('07:00', 'Alpha'), theirs) });
  await resolveConflicts(vault, []);
  const inbox = await loadInbox(vault);
  expect(inbox.messages.map(({ msg }) => msg)).toEqual(['Base', 'Alpha', 'Beta']);
  expect(messagesFor(inbox, 'owner').flatMap(({ unread, msg }) => (unread ? msg : []))).toEqual(['Alpha']);
});

it('asks for a choice until the other version is deleted', async () => {
  const { vault, read, write } = makeVault({
    [LEDGER]: conflicted(ledger(BASE), ledger({ ...BASE, fix: 'Ours.' }), ledger({ ...BASE, fix: 'Theirs.' })),
  });
  const { problems } = await resolveConflicts(vault, []);
  expect(problems).toHaveLength(1);
  expect((await loadCatalog(vault)).problems).toEqual(problems);
  write(LEDGER, read(LEDGER).replace(/\*\*Other version.*\n\n/, ''));
  expect((await loadCatalog(vault)).problems).toEqual([]);
});

it('leaves a note that is not ours, and refuses one that is named', async () => {
  const { vault, read } = makeVault({ 'Note.md': conflicted('a\n', 'b\n', 'c\n') });
  await resolveConflicts(vault, []);
  expect(read('Note.md')).toMatch(MARKERS);
  await expect(resolveConflicts(vault, ['Note.md'])).rejects.toThrow('by hand');
  await expect(resolveConflicts(vault, ['Gone.md'])).rejects.toThrow('no file');
});

describe("a sync tool's conflict copy", () => {
  it('is taken in and deleted, and so is a second one', async () => {
    const second = 'W/MISTAKE_LEDGER (conflicted copy).md';
    const { vault, snapshot } = makeVault({
      [LEDGER]: ledger(BASE),
      [second]: ledger(BASE, ALPHA),
      [COPY]: ledger(BASE, BETA),
    });
    expect((await resolveConflicts(vault, [COPY])).removed).toEqual([second, COPY]);
    expect(snapshot()).toEqual({ [LEDGER]: ledger(BASE, ALPHA, BETA) });
  });

  it('takes the place of an original that is gone', async () => {
    const { vault, snapshot } = makeVault({ [COPY]: ledger(BETA) });
    await resolveConflicts(vault, []);
    expect(snapshot()).toEqual({ [LEDGER]: ledger(BETA) });
  });

  it('stays if it changes while the original is written', async () => {
    const { vault, read, write } = makeVault({ [LEDGER]: ledger(BASE), [COPY]: ledger(BASE, BETA) });
    const update = (...args) => vault.files.update(...args).then(() => write(COPY, ledger(BASE, BETA, ALPHA)));
    const { removed, problems } = await resolveConflicts({ ...vault, files: { ...vault.files, update } }, []);
    expect([removed, problems.map(({ file }) => file)]).toEqual([[], [COPY]]);
    expect(read(COPY)).toContain('Fix Alpha.');
  });

  it('doubles nothing when it is taken in a second time', async () => {
    const copy = 'Fleet/incidents (conflicted copy).md';
    const { vault, snapshot, write } = makeVault({ [INCIDENTS]: rows(OLD, LINKS) });
    for (let run = 0; run < 2; run++) {
      write(copy, rows(OLD, DISK));
      await resolveConflicts(vault, []);
      expect(snapshot()).toEqual({ [INCIDENTS]: SETTLED });
    }
  });

  it('stays if it cannot be read', async () => {
    const { vault, exists } = makeVault({ [LEDGER]: ledger(BASE), [COPY]: Buffer.from([0xff, 0xfe, 0x41]) });
    await expect(resolveConflicts(vault, [COPY])).rejects.toThrow('UTF-8');
    expect(exists(COPY)).toBe(true);
  });
});
