import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const STALE = 'No, the links are stale.';
const TONE = 'That is too formal.';
const record = (type, content, rest = {}) =>
  JSON.stringify({ type, message: { role: type, content }, ...rest });
const says = (text) => record('assistant', [{ type: 'text', text }]);

/** The transcript lies outside the vault. */
function check(name, content) {
  const cli = makeCli({ 'News/MISTAKE_LEDGER.md': ledger({}) });
  const args = ['corrections', join(makeVault({ [name]: content }).root, name)];
  const found = async () =>
    (await cli.json(args)).map(({ line, correction, lesson }) => [line, correction, lesson?.title ?? null]);
  return { ...cli, found, print: () => cli.run(args) };
}

it("pairs each admission with the user's last words and its lesson, and writes nothing", async () => {
  const { found, print, snapshot } = check(
    'a.jsonl',
    [
      JSON.stringify({ type: 'summary', summary: "You're right" }),
      record('user', STALE),
      record('assistant', [{ type: 'thinking', thinking: 'I should have looked.' }]),
      record('user', [{ type: 'tool_result', content: 'Good catch' }]),
      record('user', 'A skill was loaded.', { isMeta: true }),
      says('You’re absolutely right. I will rebuild them.'),
      says('I should have checked.'),
      '{"type": "user", "mess',
      record('user', [
        { type: 'text', text: TONE },
        { type: 'text', text: '<system-reminder>x</system-reminder>' },
      ]),
      says('Good catch!'),
      record('user', "You're right, go on."),
      says('Tell me if I should have used a table. The log says:\n```\ngood catch\n```'),
    ].join('\n'),
  );
  const before = snapshot();
  expect(await found()).toEqual([
    [6, STALE, 'Sent with stale links'],
    [10, TONE, null],
  ]);
  expect(await print()).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/MISTAKE_LEDGER\.md:3[^]*not recorded\n\n2 corrections, 1 not recorded/),
    stderr: expect.stringMatching(/^\S*a\.jsonl:8: .*not a JSON record.*\n$/),
  });
  expect(snapshot()).toEqual(before);
});

it.each([
  ['labels', `User: No, the links\r\nare stale.\r\nAssistant: You're right.\r\nUser: Good catch`],
  ['bold labels', `**Human:** ${STALE}\n\n**Claude:** My mistake.`],
  ['headings', `## User\n${STALE}\n## Assistant\nGood catch.`],
  ["Claude Code's export", `> ${STALE}\n⏺ Read(a.md)\n  ⎿  good catch\n⏺ I should have checked.`],
  ['no speakers', `Here is the issue.\n${STALE}\n\nYou are right, sorry.`],
  ['a byte order mark', `\ufeffUser: ${STALE}\nAgent: Good catch.`],
])('reads plain text with %s', async (_, content) => {
  expect(await check('chat.txt', content).found()).toEqual([
    [expect.any(Number), STALE, 'Sent with stale links'],
  ]);
});

it('reads a transcript larger than any note may be', async () => {
  const result = `${record('user', [{ type: 'tool_result', content: 'x'.repeat(1_000_000) }])}\n`;
  const { found } = check(
    'big.jsonl',
    `${record('user', STALE)}\n${result.repeat(20)}${says('Good catch.')}\n`,
  );
  expect(await found()).toEqual([[22, STALE, 'Sent with stale links']]);
});

it('masks a credential in what it quotes', async () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const { stdout } = await check('a.txt', `User: No, use ${token}\nAgent: You're right.`).print();
  expect(stdout).toContain('No, use');
  expect(stdout).not.toContain(token);
});

it('says when a file holds no conversation, and refuses one that is missing', async () => {
  const { print, refusal } = check('a.jsonl', '{"level": "info"}\n');
  expect((await print()).stderr).toContain('No conversation');
  expect(await refusal(['corrections', 'gone.jsonl'])).toContain('gone.jsonl is not a file');
});

it.each(['[10:01] ', '2026-03-01 10:03 ', '[2026-03-01T10:03:00Z] ', '(9:05 PM) '])(
  'reads speakers after the time %j',
  async (time) => {
    const { found } = check('a.txt', `${time}User: ${TONE}\n${time}Assistant: Good catch.\n`);
    expect(await found()).toEqual([[2, TONE, null]]);
  },
);

it('says when a code fence hides the rest, and takes a line of inline code for none', async () => {
  const { found, print } = check(
    'a.txt',
    `User: ${TONE}\nAssistant:\n\`\`\`ls\`\`\`\nMy mistake.\nUser: See\n\`\`\`\nAssistant: Good catch.\n`,
  );
  expect(await found()).toEqual([[4, TONE, null]]);
  expect((await print()).stderr).toContain('a.txt:6: This code fence is never closed');
});

it("keeps the user's words after a reminder, and an admission in a heading", async () => {
  const lines = [
    record('user', `<system-reminder>x</system-reminder>\n${TONE}`),
    says('## You are right\nFixed.'),
  ];
  expect(await check('a.jsonl', lines.join('\n')).found()).toEqual([[2, TONE, null]]);
});

it('names the export command for a SQLite file, and reads the folder that OpenClaw exports', async () => {
  const event = (role, content) => JSON.stringify({ data: { message: { role, content } } });
  const { run } = makeCli({
    'state.db': 'SQLite format 3\0\x10\0',
    'export/events.jsonl': `${event('user', TONE)}\n${event('assistant', 'Good catch.')}\n`,
    'export/session-branch.json': '{\n  "entries": []\n}\n',
  });
  const { stdout, stderr } = await run(['corrections', 'state.db', 'export', 'export/session-branch.json']);
  expect(stderr).toMatch(/state\.db: .*hermes sessions export.*openclaw sessions export-trajectory/);
  expect(stderr).toMatch(/session-branch\.json: This is one JSON document/);
  expect(stdout).toContain(TONE);
});
