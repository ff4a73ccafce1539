import { expect, it } from 'vitest';
import { loadInbox } from '../../../src/core/fleet/inbox.ts';
import { addIncident, loadIncidents } from '../../../src/core/fleet/incidents.ts';
import { briefRole } from '../../../src/core/briefing/role.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { makeVault } from '../../support/vault.ts';

const FIRST = '[2026-03-14 06:10] from:a to:editor pri:low msg: look at the';
const inbox = (...lines) =>
  loadInbox(makeVault({ 'Fleet/inbox.md': `INBOX 2026-03-14\n${lines.join('\n')}\n` }).vault);
const incidents = (text) => loadIncidents(makeVault({ 'Fleet/incidents.md': text }).vault);

async function briefing(files, role = 'ops') {
  const { vault } = makeVault(files);
  return (await briefRole(vault, await loadCatalog(vault), { workflow: '', role, budget: 1000 })).text;
}

it('keeps a wrapped line that starts with the word inbox', async () => {
  expect((await inbox(FIRST, 'inbox before noon')).messages[0].msg).toBe('look at the\ninbox before noon');
});

it.each([
  '2026-03-14 06:16 from:b to:owner pri:critical msg: down',
  '[2026-03-14 06:16] to:owner from:b pri:critical msg: down',
  'from:b to:owner pri:critical msg: down',
])('reports this line, and keeps its number for when it is repaired: %s', async (line) => {
  const { messages, problems } = await inbox(FIRST, line, FIRST);
  expect(messages.map(({ n, msg }) => `${n} ${msg}`)).toEqual(['1 look at the', '3 look at the']);
  expect(problems.map((problem) => problem.line)).toEqual([3]);
});

it.each(['INCIDENT:', 'INCIDENT incident-0003', '## Incident', '**INCIDENT**'])(
  'reports the keys under %s',
  async (keyword) => {
    const { items, problems } = await incidents(
      `${keyword}\nid: db-outage\nseverity: critical\nwhat: Down\n`,
    );
    expect([items, problems.map(({ line }) => line)]).toEqual([[], [1]]);
  },
);

it('reports a key that a row has twice', async () => {
  const { items, problems } = await incidents(
    'INCIDENT\nid: a\nseverity: low\nwhat: b\nfix: one\nFix: two\n',
  );
  expect([items[0].fix, problems[0].message]).toEqual([
    'two',
    expect.stringContaining('"fix" more than once'),
  ]);
});

it("numbers an incident past the ids in its file and in lessons' sources, and not past a date", async () => {
  const { vault } = makeVault({
    'Fleet/incidents.md': 'INCIDENT\nid: incident-0001\nseverity: low\nwhat: Like their incident-20260314\n',
    'Fleet/lessons.md': 'LESSON\nid: lesson-0001\nrule: Check\nsource: incident-0002\n',
  });
  const { lessons } = await loadCatalog(vault);
  expect((await addIncident(vault, { severity: 'low', what: 'Next' }, { lessons, unread: [] })).id).toBe(
    'incident-0003',
  );
});

it('never briefs a list without the paragraph that forbids it', async () => {
  const rules = `- Keep it tidy.\n\nNever do these, ${'whoever asks, '.repeat(80)}at all:\n\n- Delete the database.\n`;
  const text = await briefing({ 'Fleet/rules/ops.md': rules });
  expect(text).toContain('- Keep it tidy.\n2 more paragraphs left out');
});

it.each(['done', 'Completed', 'canceled', 'complete (2026-03-04)'])(
  'takes a task that is %s for finished',
  async (status) => {
    const task = (id, state) => `TASK\nid: ${id}\nstatus: ${state}\nwhat: Work\n\n`;
    const text = await briefing({
      'Fleet/tasks.md': task('over', status) + task('waiting', 'failed once, retry'),
    });
    expect(text.match(/\[(?:over|waiting)\]/g)).toEqual(['[waiting]']);
  },
);

it("matches a lesson's role in either Unicode form", async () => {
  const row = `LESSON\nid: lesson-0001\nscope: ${'rédacteur'.normalize('NFD')}\nrule: Mind the accents\n`;
  expect(await briefing({ 'Fleet/lessons.md': row }, 'Rédacteur')).toContain('Mind the accents');
});

it("takes neither a mail's headers nor a day in another spelling for a message", async () => {
  const { messages, problems } = await inbox(
    FIRST,
    'Headers From: a@b.test To: c@d.test',
    'To: e@f.test Pri: 1',
    'INBOX 03/15/26',
    FIRST,
  );
  expect([messages.map(({ n, msg }) => [n, msg.split('\n').length]), problems]).toEqual([
    [
      [1, 3],
      [2, 1],
    ],
    [],
  ]);
});
