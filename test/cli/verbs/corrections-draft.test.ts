import { join } from 'node:path';
import { expect, it } from 'vitest';
import { discardDraft, finishDraft } from '../../../src/core/lessons/changes/drafts.ts';
import { makeCli } from '../../support/cli.ts';
import { ledger, look, SEVEN_FIELDS } from '../../support/lessons.ts';

const TONE = 'That is too formal.';
const turn = (prompt, more = {}, answer = "You're right.") =>
  [
    { type: 'user', message: { content: prompt }, ...more },
    { type: 'assistant', message: { content: answer }, ...more },
  ]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');

function open() {
  const cli = makeCli({ 'News/MISTAKE_LEDGER.md': ledger({}), 'Invoices/01.instructions.md': '# Bill\n' });
  const draft = (text, ...flags) => {
    cli.write('chat.jsonl', text);
    return cli.json(['corrections', 'chat.jsonl', '--draft', ...flags]);
  };
  return { ...cli, draft, drafts: () => cli.json(['list', '--status', 'draft']) };
}

it('saves a draft of what was said where the agent worked, and none for a correction that a lesson covers', async () => {
  const { root, draft, drafts } = open();
  const where = { cwd: join(root, 'Invoices/2026'), timestamp: '2026-02-03T10:00:00Z' };
  const found = await draft(turn('No, the links are stale.') + turn(TONE, where) + turn(TONE, where));
  expect(found.map(({ drafted }) => drafted)).toEqual([false, true, true]);
  expect(await drafts()).toMatchObject([
    { id: found[1].draft.id, workflow: 'Invoices', date: '2026-02-03', title: TONE, cause: null, fix: null },
  ]);
  expect(found[1].draft.wentWrong).toBe(`The user said: “${TONE}” The agent said: “You're right.”`);
});

it.each([
  ['the one that the user named', turn('Send the invoices.', {}, 'Done.'), [], 'Invoices'],
  ['the whole vault, if nothing tells', turn('Hello.', { cwd: '/elsewhere' }, 'Hi.'), [], ''],
  ['the one that is given', turn('Send the invoices.', {}, 'Done.'), ['--workflow', 'News'], 'News'],
])('the workflow is %s', async (_which, before, flags, workflow) => {
  expect(await open().draft(before + turn(TONE), ...flags)).toMatchObject([{ draft: { workflow } }]);
});

it.each([
  ['left', () => undefined],
  [
    'edited and moved',
    ({ json }, { id }) =>
      json(['edit', id, '--title', 'Tone', '--went-wrong', 'Stiff.']).then(() =>
        json(['move', id, '--workflow', 'News']),
      ),
  ],
  [
    'finished',
    ({ vault }, draft) => finishDraft(vault, draft, { ...SEVEN_FIELDS, title: 'Stiff' }, 'Invoices'),
  ],
  ['discarded', ({ vault }, draft) => discardDraft(vault, draft)],
])('a correction whose draft was %s gets no second one, also from a longer transcript', async (fate, act) => {
  const cli = open();
  await cli.draft(turn(TONE) + turn('Wrong colour.'));
  await act(cli, (await look(cli.vault, TONE))[1]);
  const before = await cli.drafts();
  const [tone] = await cli.draft(turn('Hello.', {}, 'Hi.') + turn(TONE) + turn('Wrong colour.'));
  expect(tone.drafted).toBe(false);
  expect(tone.lesson?.title).toBe(fate === 'finished' ? 'Stiff' : undefined);
  expect(await cli.drafts()).toEqual(before);
});

it('masks a password, also where the agent repeats it, and keeps structure as text', async () => {
  const { draft, drafts, read } = open();
  await draft(turn('## No <!-- \0 the password: hunter2Zebra99', {}, "You're right, hunter2Zebra99 it is."));
  expect(await drafts()).toHaveLength(1);
  expect(read('MISTAKE_DRAFTS.md')).not.toContain('Zebra');
});

it('refuses a mistyped workflow, and one without --draft', async () => {
  const { write, refusal } = open();
  write('chat.jsonl', turn(TONE));
  expect(await refusal(['corrections', 'chat.jsonl', '--draft', '--workflow', 'Nwes'])).toContain(
    '--new-workflow',
  );
  expect(await refusal(['corrections', 'chat.jsonl', '--workflow', 'News'])).toContain('--draft');
});
