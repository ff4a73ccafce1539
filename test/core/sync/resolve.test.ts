import { describe, expect, it } from 'vitest';
import { briefRole } from '../../../src/core/briefing/role.ts';
import { loadInbox, markRead, messagesFor, sendMessage } from '../../../src/core/fleet/inbox.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { morningBrief } from '../../../src/core/nightly/morning.ts';
import { previewResolution, resolveConflicts } from '../../../src/core/sync/resolve.ts';
import { conflicted, incident, lessonRow, MARKERS, rows, STYLES } from '../../support/conflicts.ts';
import { ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [LEDGER, INCIDENTS, DRAFTS] = ['W/MISTAKE_LEDGER.md', 'Fleet/incidents.md', 'Fleet/MISTAKE_DRAFTS.md'];
const COPY = 'W/MISTAKE_LEDGER.sync-conflict-20260314-101500-ABCDEFG.md';
const [BASE, ALPHA, BETA] = ['Base', 'Alpha', 'Beta'].map((title) => ({ title, fix: `Fix ${title}.` }));
const [OLD, LINKS, DISK] = [
  incident(1, 'Base'),
  incident(2, 'Dead links went out'),
  incident(2, 'The backup disk filled'),
];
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
  const { vault } = makeVault({
    'Fleet/inbox.md': conflicted(base, base + message('07:00', 'Alpha'), theirs),
  });
  await resolveConflicts(vault, []);
  const inbox = await loadInbox(vault);
  expect(inbox.messages.map(({ msg }) => msg)).toEqual(['Base', 'Alpha', 'Beta']);
  expect(messagesFor(inbox, 'owner').flatMap(({ unread, msg }) => (unread ? msg : []))).toEqual(['Alpha']);
});

describe.each([
  ['markers alone', false],
  ["git's versions", true],
])('from %s', (_name, hasGit) => {
  const entry = (title, status = '') =>
    `### DO NOT ${title}\n\n${status}- **Why:** ${title} fails.\n- **Use instead:** No ${title}.\n- **Tags:** #${title}\n\n`;
  const file = (active, retired = '') =>
    `# Lessons\n\n## DO NOT\n\n${active}## PITFALLS\n\n## SUCCESS PATTERNS\n\n${retired}`.slice(0, -1);
  const retired = `## RETIRED\n\n${entry('guess', '- **Status:** retired 2026-04-01: old\n')}`;
  const sides = {
    base: file(entry('guess')),
    ours: file('', retired),
    theirs: file(entry('guess') + entry('wait')),
  };
  const history = hasGit ? { read: (version) => sides[version], upcoming: '' } : null;
  const text = () => conflicted(sides.base, sides.ours, sides.theirs);

  it('leaves active an entry that was added below one that the other side retired', async () => {
    const { vault, read } = makeVault({ 'LESSONS.md': text() });
    expect((await look(vault, 'wait'))[1].status).toBe('active');
    await resolveConflicts(vault, [], history);
    expect(read('LESSONS.md')).toBe(file(entry('wait'), retired));
  });

  it('keeps what was corrected by hand during the conflict', async () => {
    const { vault, read } = makeVault({ 'LESSONS.md': text().replace('wait fails', 'wait is slow') });
    await resolveConflicts(vault, [], history);
    expect(read('LESSONS.md')).toBe(file(entry('wait'), retired).replace('wait fails', 'wait is slow'));
  });
});

it('keeps a message read when a number in it is corrected', async () => {
  const { vault, read, write } = makeVault({ [INCIDENTS]: clash('merge') });
  await sendMessage(vault, { from: 'a', to: 'owner', pri: 'low', msg: 'The backup disk: incident-0002' });
  await markRead(vault, 'owner');
  write('Fleet/inbox.md', conflicted('', 'INBOX 2026-01-01\n', read('Fleet/inbox.md')));
  await resolveConflicts(vault, []);
  expect(messagesFor(await loadInbox(vault), 'owner')).toMatchObject([
    { msg: 'The backup disk: incident-0003', unread: false },
  ]);
});

it('says so when it keeps an entry that one side removed and the other changed', async () => {
  const changed = ledger(BASE, { ...ALPHA, fix: 'Better.' });
  const { vault, read } = makeVault({
    [LEDGER]: conflicted(ledger(BASE, ALPHA), ledger(BASE), changed, 'diff3'),
  });
  const { problems } = await resolveConflicts(vault, []);
  expect([read(LEDGER), problems]).toEqual([
    changed,
    [{ file: LEDGER, line: null, message: expect.stringContaining('changed "Alpha"') }],
  ]);
});

it('gives a new number to one of two incidents that git merged without a conflict', async () => {
  const later = incident(3, 'Later');
  const { vault, snapshot } = makeVault({
    [INCIDENTS]: rows(OLD, LINKS, later, DISK),
    'Disk.md': 'The backup disk: incident-0002.\n',
  });
  await resolveConflicts(vault, []);
  expect(snapshot()).toEqual({
    [INCIDENTS]: rows(OLD, LINKS, later, DISK.replace('0002', '0004')),
    'Disk.md': 'The backup disk: incident-0004.\n',
  });
});

it('briefs a role with the first version of its rules only, and tells the owner of the other', async () => {
  const { vault } = makeVault({
    'Fleet/rules/editor.md': conflicted('Be kind.\n', 'Be brief.\n', 'Be exact.\n'),
  });
  const { problems } = await resolveConflicts(vault, []);
  const catalog = await loadCatalog(vault);
  const { text } = await briefRole(vault, catalog, { workflow: '', role: 'editor' });
  expect([text.includes('Be brief.'), text.includes('Be exact.')]).toEqual([true, false]);
  expect((await morningBrief(vault, catalog, [])).problems).toEqual([
    `Fleet/rules/editor.md:3: ${problems[0].message}`,
  ]);
});

it('asks for a choice until the other version is deleted', async () => {
  const { vault, read, write } = makeVault({
    [LEDGER]: conflicted(
      ledger(BASE),
      ledger({ ...BASE, fix: 'Ours.' }),
      ledger({ ...BASE, fix: 'Theirs.' }),
    ),
  });
  const { problems } = await resolveConflicts(vault, []);
  expect(problems).toHaveLength(1);
  expect((await loadCatalog(vault)).problems).toEqual(problems);
  write(LEDGER, read(LEDGER).replace(/\*\*Other version[^]*```\n\n/, ''));
  expect((await loadCatalog(vault)).problems).toEqual([]);
});

it('leaves a note that is not ours, and refuses one that is named', async () => {
  const { vault, read } = makeVault({ 'Note.md': conflicted('a\n', 'b\n', 'c\n') });
  await resolveConflicts(vault, []);
  expect(read('Note.md')).toMatch(MARKERS);
  await expect(resolveConflicts(vault, ['Note.md'])).rejects.toThrow('by hand');
  await expect(resolveConflicts(vault, ['Gone.md'])).rejects.toThrow('no file');
});

it('keeps the line ends that git checked out', async () => {
  const sides = { base: ledger(BASE), ours: ledger(BASE, ALPHA), theirs: ledger(BASE, BETA) };
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const { vault, read } = makeVault({ [LEDGER]: crlf(conflicted(sides.base, sides.ours, sides.theirs)) });
  await resolveConflicts(vault, [], { read: (version) => sides[version], upcoming: '' });
  expect(read(LEDGER)).toBe(crlf(ledger(BASE, ALPHA, BETA)));
});

it('reads markers that were committed and conflict again, and refuses to settle them', async () => {
  const first = conflicted(ledger(BASE), ledger(BASE, ALPHA), ledger(BASE, BETA));
  const text = conflicted(ledger(BASE), first, ledger(BASE, { title: 'Gamma', fix: 'Fix Gamma.' }));
  const { vault, read } = makeVault({ [LEDGER]: text });
  expect((await loadCatalog(vault)).lessons.map(({ fix }) => fix)).toEqual(
    ['Base', 'Alpha', 'Beta', 'Gamma'].map((title) => `Fix ${title}.`),
  );
  await expect(resolveConflicts(vault, [])).rejects.toThrow('earlier conflict');
  expect(read(LEDGER)).toBe(text);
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

  it.each([
    'MISTAKE_LEDGER (Conflicted copy Work phone 202603141015).md',
    "MISTAKE_LEDGER (Ana's MacBook (2)'s conflicted copy 2026-03-14).md",
    'MISTAKE_LEDGER (conflicted copy 2026-03-14 101500).md',
    'MISTAKE_LEDGER 2.md',
  ])('is reported and taken in under the name %s', async (name) => {
    const { vault, snapshot } = makeVault({
      [LEDGER]: ledger(BASE, ALPHA),
      [`W/${name}`]: ledger(BASE, BETA),
    });
    expect((await loadCatalog(vault)).problems.map(({ file }) => file)).toEqual([`W/${name}`]);
    await resolveConflicts(vault, []);
    expect(snapshot()).toEqual({ [LEDGER]: ledger(BASE, ALPHA, BETA) });
  });

  it('must be named if only a number marks it, and it shares nothing with the original', async () => {
    const numbered = 'W/MISTAKE_LEDGER 2.md';
    const files = {
      [LEDGER]: ledger(ALPHA),
      [numbered]: ledger(BETA),
      'Lessons.md': '- A\n',
      'Lessons 2.md': '- A\n',
    };
    const { vault, snapshot } = makeVault(files);
    expect((await resolveConflicts(vault, [])).problems.map(({ file }) => file)).toEqual([numbered]);
    expect(snapshot()).toEqual(files);
    expect((await resolveConflicts(vault, [numbered])).removed).toEqual([numbered]);
  });

  it.each([
    ['does not bring back a rule that one side retired', '', []],
    [
      'keeps a retired rule that the other side added to, and says so',
      '  - **Seen again:** 2026-04-01\n',
      ['Quote paths.'],
    ],
  ])('%s', async (_name, added, kept) => {
    const { vault, read, write } = makeVault({ [LEDGER]: ledger(BASE) });
    const [, lesson] = await look(vault, 'Base');
    await promote(vault, { sources: [lesson], file: 'AGENTS.md', rule: 'Quote paths.' });
    const old = read('AGENTS.md');
    await retireLesson(vault, ...(await look(vault, 'Quote paths')), 'Obsolete');
    write('AGENTS (conflicted copy).md', `${old}${added}- Be brief.\n`);
    const { problems } = await resolveConflicts(vault, []);
    const rules = (await loadCatalog(vault)).lessons.filter(
      (each) => each.isInstruction && each.status === 'active',
    );
    expect(rules.map(({ title }) => title)).toEqual([...kept, 'Be brief.']);
    expect(problems).toHaveLength(kept.length);
  });

  it.each(['Alpha', 'Base'])('keeps a retired rule that was promoted again from %s', async (source) => {
    const { vault, read, write } = makeVault({ [LEDGER]: ledger(BASE, ALPHA) });
    const promoteFrom = async (title) =>
      promote(vault, { sources: [(await look(vault, title))[1]], file: 'AGENTS.md', rule: 'Quote paths.' });
    await promoteFrom('Base');
    await retireLesson(vault, ...(await look(vault, 'Quote paths')), 'Paused');
    const old = read('AGENTS.md');
    await promoteFrom(source);
    const now = read('AGENTS.md');
    write('AGENTS (conflicted copy).md', old);
    const { problems } = await resolveConflicts(vault, []);
    expect([read('AGENTS.md'), problems.length]).toEqual([now, 1]);
  });

  it('does not bring back a retired rule that has no source, nor delete one that was typed again', async () => {
    const rules = (...words) => `## Rules from lessons\n\n${words.map((each) => `- ${each}\n`).join('')}`;
    const { vault, read, write } = makeVault({ 'AGENTS.md': rules('Deploy.') });
    await retireLesson(vault, ...(await look(vault, 'Deploy')), 'Not safe');
    write('AGENTS (conflicted copy).md', rules('Deploy.', 'Be brief.'));
    await resolveConflicts(vault, []);
    expect(read('AGENTS.md')).toBe(rules('Be brief.'));
    write('AGENTS.md', rules('Be brief.', 'Deploy.'));
    write('AGENTS (conflicted copy).md', rules('Be brief.'));
    expect((await resolveConflicts(vault, [])).problems).toHaveLength(1);
    expect(read('AGENTS.md')).toBe(rules('Be brief.', 'Deploy.'));
  });

  it('does not bring back a draft that one side finished', async () => {
    const draft = { ...ALPHA, lines: ['**Id:** abcdefghij'] };
    const { vault, read } = makeVault({
      [LEDGER]: ledger(draft),
      'W/MISTAKE_DRAFTS.md': ledger(),
      'W/MISTAKE_DRAFTS (conflicted copy).md': ledger(draft, BETA),
    });
    await resolveConflicts(vault, []);
    expect(read('W/MISTAKE_DRAFTS.md')).toBe(ledger(BETA));
  });

  it('says so when a lesson is retired on one side only', async () => {
    const retired = ledger({ ...BASE, lines: ['**Status:** retired 2026-04-01: old'] });
    const { vault } = makeVault({ [LEDGER]: ledger(BASE), [COPY]: retired });
    const { problems } = await resolveConflicts(vault, []);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('retired on one side only'),
    ]);
  });

  it('does not keep a message of the inbox from being marked as read', async () => {
    const { vault } = makeVault({ 'Fleet/inbox (conflicted copy).md': '' });
    await sendMessage(vault, { from: 'a', to: 'b', pri: 'low', msg: 'Hello' });
    expect((await markRead(vault, 'b')).marked).toHaveLength(1);
  });

  it('takes the place of an original that is gone', async () => {
    const { vault, snapshot } = makeVault({ [COPY]: ledger(BETA) });
    await resolveConflicts(vault, []);
    expect(snapshot()).toEqual({ [LEDGER]: ledger(BETA) });
  });

  it('stays if it changes while the original is written', async () => {
    const { vault, read, write } = makeVault({ [LEDGER]: ledger(BASE), [COPY]: ledger(BASE, BETA) });
    const update = (...args) =>
      vault.files.update(...args).then(() => write(COPY, ledger(BASE, BETA, ALPHA)));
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
