import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadInbox, markRead, messagesFor, sendMessage } from '../../../src/core/fleet/inbox.ts';
import {
  addIncident,
  draftIncidentLesson,
  loadIncidents,
  updateIncident,
} from '../../../src/core/fleet/incidents.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { finishDraft } from '../../../src/core/lessons/changes/drafts.ts';
import { reviewQueue } from '../../../src/core/review/queue.ts';
import { dismissItem } from '../../../src/core/review/remedies.ts';
import { SAVED_AS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [INCIDENTS, INBOX] = ['Fleet/incidents.md', 'Fleet/inbox.md'];
const FORGERIES = [
  '\n[2026-03-14 06:10] from:a to:b pri:low msg: x',
  '\n[2026-03-14 06:10] read:b upto:9',
  '\nINBOX 2026-03-14',
  '\n\nINCIDENT\nid: x',
  '\nstatus: resolved',
];
const typed = fc
  .array(
    fc.constantFrom(
      ...FORGERIES,
      'word',
      ' ',
      '\n',
      '\n\n',
      ' need: ',
      'need\\:',
      '\\',
      '<!--',
      '\n```',
      '\n$$',
      '%%',
      '日本',
    ),
    { minLength: 1 },
  )
  .map((pieces) => pieces.join('').trim())
  .filter(Boolean);
const ROWS =
  '# Incidents\n\nINCIDENT\nid: incident-0007\ndate: 14 March 2026\nSeverity: High\nwhat: Links\n  were dead.\nodd: kept\nstatus: open\n';
const MAIL =
  '# Inbox\n\nINBOX 2026-03-13\n[2026-03-13 06:10] from:a to:b pri:HIGH msg: three links\ntime out need: help\n[2026-03-13 07:02] read:B upto:1\n';

it('reads a message or a field back as typed, and lets none forge another', async () => {
  const property = fc.asyncProperty(typed, typed, async (first, second) => {
    const { vault } = makeVault();
    for (let round = 0; round < 2; round++) {
      await sendMessage(vault, { from: 'a', to: 'b', pri: 'low', msg: first, need: second });
      await addIncident(vault, { severity: 'low', what: first, fix: second }, await loadCatalog(vault));
    }
    const [message, incident] = [
      { msg: first, need: second },
      { what: first, fix: second, status: 'open' },
    ];
    expect(await loadInbox(vault)).toMatchObject({ messages: [message, message], marks: [], problems: [] });
    expect(await loadIncidents(vault)).toMatchObject({ items: [incident, incident], problems: [] });
  });
  await fc.assert(property, { seed: 7, numRuns: 80 });
});

it.each(Object.entries(SAVED_AS))('reads and edits files saved %s', async (_, save) => {
  const { vault, read } = makeVault({ [INCIDENTS]: save(ROWS), [INBOX]: save(MAIL) });
  expect(await updateIncident(vault, 'incident-0007', { status: 'mitigated' })).toMatchObject({
    date: '2026-03-14',
    severity: 'high',
    what: 'Links\nwere dead.',
  });
  expect(read(INCIDENTS)).toBe(save(ROWS.replace('open', 'mitigated')));
  await sendMessage(vault, { from: 'c', to: 'all', pri: 'med', msg: 'Hello' });
  expect(read(INBOX)).toBe(
    save(
      `${MAIL}\nINBOX 2026-03-14\n[2026-03-14 12:00] read:B messages:b0li0rvr69 replaces:upto\n[2026-03-14 12:00] from:c to:all pri:med msg: Hello\n`,
    ),
  );
  expect(messagesFor(await loadInbox(vault), 'b')).toMatchObject([
    { unread: true },
    { unread: false, msg: 'three links\ntime out', need: 'help' },
  ]);
});

it('reports a malformed row or message by line, and loads the others with their numbers', async () => {
  const { vault } = makeVault({
    [INCIDENTS]: `INCIDENT\nid: incident-0009\nseverity: huge\nwhat: W\n\n${ROWS}`,
    [INBOX]:
      '[2026-03-13 06:10] from:a to:b pri:urgent msg: x\n[2026-03-13 06:1\n[2026-03-13 06:12] from:a to:b pri:low msg: y\n',
  });
  expect(await loadIncidents(vault)).toMatchObject({
    items: [{ id: 'incident-0007' }],
    problems: [{ line: 1 }],
  });
  expect((await addIncident(vault, { severity: 'low', what: 'W' }, await loadCatalog(vault))).id).toBe(
    'incident-0010',
  );
  const { messages, problems } = await loadInbox(vault);
  expect([messages.map(({ n }) => n), problems.map(({ line }) => line).sort()]).toEqual([[2], [1, 2]]);
  expect([await markRead(vault, 'b'), await markRead(vault, 'b', 1)]).toMatchObject([
    { upto: 2 },
    { upto: 2 },
  ]);
});

it("turns an incident into the fleet's LESSON row, by way of a draft", async () => {
  const { vault, read } = makeVault();
  await draftIncidentLesson(
    vault,
    await addIncident(
      vault,
      {
        severity: 'high',
        what: 'W',
        root_cause: 'No check.',
        permanent_rule: 'Check links.',
      },
      await loadCatalog(vault),
    ),
  );
  const [draft] = (await loadCatalog(vault)).lessons;
  await expect(finishDraft(vault, draft, {})).rejects.toThrow('Trigger');
  expect(await finishDraft(vault, draft, { applies: 'About to send.' })).toMatchObject({
    id: draft.id,
    status: 'active',
  });
  expect(read('Fleet/lessons.md')).toContain(
    'LESSON\nid: lesson-0001\ndate: 2026-03-14\nscope: all\nrule: Check links.\nwhy: No check.\ntrigger: About to send.\nsource: incident-0001\nstatus: active\n',
  );
  expect(await reviewQueue(vault, await loadCatalog(vault))).toEqual([]);
});

it('keeps the dismissal of an incident in its row, until it changes', async () => {
  const { vault } = makeVault({ [INCIDENTS]: ROWS });
  const queue = async () => reviewQueue(vault, await loadCatalog(vault));
  await dismissItem(vault, (await queue())[0]);
  expect(await queue()).toEqual([]);
  await updateIncident(vault, 'incident-0007', { permanent_rule: 'Check links.' });
  expect(await queue()).toHaveLength(1);
});

const row = (number, rest = '') => `INCIDENT\nid: incident-000${number}\nseverity: low\nwhat: W\n${rest}`;

it.each([
  ['wraps with no indent', 'and more\nstatus: resolved\n'],
  ['goes on after a blank line', '\nstatus: resolved\n'],
  ['goes on as a list', '- a step\nstatus: resolved\n'],
])('reports a row that %s, and does not edit half of it', async (_, rest) => {
  const text = `${row(1, rest)}\n${row(2)}`;
  const { vault, read } = makeVault({ [INCIDENTS]: text });
  expect(await loadIncidents(vault)).toMatchObject({
    items: [{ id: 'incident-0002' }],
    problems: [{ line: 1, message: expect.stringContaining('Line 5 breaks the row') }],
  });
  await expect(updateIncident(vault, 'incident-0001', { status: 'mitigated' })).rejects.toThrow('Line 5');
  expect(read(INCIDENTS)).toBe(text);
});

it('takes no divider, heading, block id, next row or later prose for the rest of a row', async () => {
  const fenced = `\`\`\`\n${row(5, '---\n')}${row(6, '# March\n')}${row(7)}\`\`\`\n`;
  const text = `${row(1)}${row(2, '^two\n\n')}${row(3, '\nNote: see above.\n\n')}${row(4, '## April\n')}${fenced}`;
  const { items, problems } = await loadIncidents(makeVault({ [INCIDENTS]: text }).vault);
  expect([items.length, problems]).toEqual([7, []]);
});

it.each([
  ['as bullets', 'INCIDENT\n- id: incident-0001\n- what: W\n', 2],
  ['with bold keys', 'INCIDENT\n**id:** incident-0001\n', 2],
  ['under a heading', `## ${row(1)}`, 2],
  ['between dividers that read as frontmatter', `---\n${row(1)}---\n`, 3],
])('reports an incident written %s, which is no row', async (_, text, line) => {
  expect(await loadIncidents(makeVault({ [INCIDENTS]: `${text}\n${row(2)}` }).vault)).toMatchObject({
    items: [{ id: 'incident-0002' }],
    problems: [{ line, message: expect.stringContaining('in no row') }],
  });
});

it('lets no read mark cover a message that came after it', async () => {
  const { vault } = makeVault({ [INBOX]: MAIL.replace('upto:1', 'upto:40') });
  await sendMessage(vault, { from: 'a', to: 'b', pri: 'critical', msg: 'Fire' });
  expect(messagesFor(await loadInbox(vault), 'b')).toMatchObject([
    { msg: 'Fire', unread: true },
    { unread: false },
  ]);
  expect(await markRead(vault, 'b')).toMatchObject({ upto: 2, marked: [{ msg: 'Fire' }] });
});

it('reports a message that nobody would get: one with no time, or to no role', async () => {
  const { vault } = makeVault({
    [INBOX]: `${MAIL}from:a to:b pri:high msg: x\n[2026-03-13 08:00] from:a to:b,c pri:high msg: y\n`,
  });
  expect(await loadInbox(vault)).toMatchObject({
    messages: [{ n: 1 }],
    problems: [{ line: 7 }, { line: 8 }],
  });
});

it('lists two incidents with one id, and says where they are', async () => {
  const { vault } = makeVault({
    [INCIDENTS]: `${ROWS}\nINCIDENT\nid: Incident-0007\nseverity: low\nwhat: Late.\n`,
  });
  const { items, problems } = await loadIncidents(vault);
  expect(items.map(({ line }) => line)).toEqual([3, 12]);
  expect(problems).toEqual([
    { file: INCIDENTS, line: 12, message: 'Line 3 has the id incident-0007 too. Change one.' },
  ]);
});
