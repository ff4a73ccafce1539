import { expect, test } from 'vitest';
import { findCredentials, fingerprintOf } from '../../src/core/text/secrets.ts';
import { makeCli } from '../support/cli.ts';
import { ledger } from '../support/lessons.ts';
import { CARD, DOUBTFUL, KEY, PASSWORD, TOKEN, WORD } from '../support/secrets.ts';

const LEAK = new RegExp([PASSWORD, KEY.slice(0, 8), WORD, '1488'].join('|'));
const GUARD = '- **Guard:** block command `deploy`\n  - stops: `deploy`\n  - allows: `ls`';

/** Each holds one lesson that says "Log in first", and a secret that only the words around it give away. */
const FILES = {
  'a bullet’s label': `## Staging\n\n- **Password:** ${WORD}\n- **API key:** ${KEY}\n- **Why:** Log in first.\n${GUARD}\n`,
  'a bullet of its own': `- Log in first, always.\n- **password:** ${WORD}\n`,
  'a row’s key': `LESSON\nid: lesson-0001\nrule: Log in first.\npassword: ${WORD}\napi_key: ${KEY}\n`,
  'a table’s column': `## Staging\n\n**Fix:** Log in first.\n\n| User | Password |\n|---|---|\n| sam | ${WORD} |\n`,
  'the cell beside a label': `## Staging\n\n**Fix:** Log in first.\n\n| Password | ${WORD} |\n`,
  'the next line': `\ufeff## Staging\r\n\r\n**Why:** Log in first.\r\n\r\n**Password:**\r\n${WORD}\r\n`,
  'a subheading': `## 2026-03-01: Staging\n\n### Fix\n\nLog in first.\n\n### Password\n\n${WORD}\n`,
  'a heading above the entry': `# Lessons\n\n## Shell\n\n- Log in first.\n\n## Password\n\n- ${PASSWORD}\n`,
  'a title that is cut': `- Log in first ${'and so on '.repeat(3)}with:${'-'.repeat(36)}token=${KEY} each time\n`,
  'a repeat without its label': `## Staging\n\n- **Password:** ${PASSWORD}\n- **Fix:** Log in first with ${PASSWORD}.\n`,
  'a card number': `## Refund\n\n**Fix:** Log in first, then refund ${CARD}.\n`,
};

test.each(Object.entries(FILES))('a secret under %s reaches no output', async (_name, text) => {
  const cli = makeCli({ '.obsidian/app.json': '{}', 'LESSONS.md': text, 'AGENTS.md': '' });
  const lessons = await cli.json(['list']);
  const hook = (event) =>
    cli.run(['hook', 'claude-code'], { stdin: JSON.stringify({ cwd: cli.root, ...event }) });
  const runs = await Promise.all([
    ...lessons.map(({ id }) => cli.run(['show', id])),
    cli.run(['review']),
    cli.run([
      'promote',
      lessons[0].id,
      '--to',
      'Other/MISTAKE_LEDGER.md',
      '--rule',
      'Be careful.',
      '--dry-run',
    ]),
    hook({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'deploy' } }),
    hook({ hook_event_name: 'SessionStart', source: 'startup' }),
  ]);
  expect(runs.at(-1).stdout).toContain('Log in first');
  expect(JSON.stringify(lessons)).not.toMatch(LEAK);
  expect(runs.at(-3).exit).toBe(0);
  expect(runs.map(({ stdout, stderr }) => stdout + stderr).join()).not.toMatch(LEAK);
  expect(cli.read('LESSONS.md')).toBe(text);
});

test.each([
  ['title', { title: `Used ${TOKEN}` }],
  ['labelled title', { title: `Used password: ${WORD}` }],
  ['fields', { title: 'Used it', cause: `Password: ${WORD}`, applies: `With ${TOKEN} or ${CARD}` }],
])('promotion copies no secret from a lesson’s %s, and keeps the link', async (_name, values) => {
  const cli = makeCli({ 'AGENTS.md': '', 'W/MISTAKE_LEDGER.md': ledger(values) });
  const [{ id }] = await cli.json(['list']);
  const targets = ['AGENTS.md', 'MISTAKE_LEDGER.md', 'LESSONS.md', '.agents/skills/log-in/SKILL.md'];
  for (const to of targets) {
    await cli.json(['promote', id, '--to', to, '--rule', 'Use the keychain.']);
    expect(cli.read(to)).not.toMatch(LEAK);
  }
  expect(cli.read('W/MISTAKE_LEDGER.md')).not.toContain('redacted');
  expect((await cli.run(['show', id])).stdout.match(/Led to rule/g)).toHaveLength(targets.length);
});

test('a rule is written without its card number, as the preview shows it', async () => {
  const cli = makeCli({ 'AGENTS.md': '', 'W/MISTAKE_LEDGER.md': ledger({ title: 'Charged twice' }) });
  const [{ id }] = await cli.json(['list']);
  const args = ['promote', id, '--to', 'AGENTS.md', '--rule', `Use card ${CARD}.`];
  const preview = await cli.json([...args, '--dry-run']);
  expect((await cli.run(args)).stderr).toContain('The rule holds a card number');
  expect(cli.read('AGENTS.md')).toContain('Use card [redacted].');
  expect(cli.read('AGENTS.md').trimEnd()).toBe(preview.changes[0].hunks[0].added.join('\n'));
});

test('a rule that repeats its lesson’s password is refused', async () => {
  const cli = makeCli({ 'LESSONS.md': `## Login\n\n- **Fix:** Log in.\n- **Password:** ${WORD}\n` });
  const [{ id }] = await cli.json(['list']);
  const args = ['promote', id, '--to', 'AGENTS.md', '--rule', `Type ${WORD} first.`];
  expect(await cli.refusal(args)).toContain('repeats a password');
});

test('a recurrence and an incident with a card number are saved with a warning', async () => {
  const cli = makeCli({ 'MISTAKE_LEDGER.md': ledger({ title: 'Charged twice' }) });
  const [{ id }] = await cli.json(['list']);
  for (const args of [
    ['again', id, '--note', CARD],
    ['incident', 'add', '--severity', 'low', '--what', CARD],
  ])
    expect((await cli.run(args)).stderr).toContain('holds a card number. It was saved');
});

test('a card number is not added to an instruction file', async () => {
  const cli = makeCli({ 'AGENTS.md': '' });
  const args = [
    'add',
    '--to',
    'AGENTS.md',
    '--title',
    'Refund',
    '--fix',
    `Use ${CARD}`,
    '--evidence',
    'Ran it',
  ];
  expect(await cli.refusal(args)).toContain('holds a card number');
  expect(cli.read('AGENTS.md')).toBe('');
});

test('a message with a card number is saved with a warning', async () => {
  const cli = makeCli({});
  const sent = await cli.run(['inbox', 'send', '--from', 'a', '--to', 'b', '--pri', 'low', '--msg', CARD]);
  expect(sent.stderr).toContain('The message holds a card number');
  expect(cli.read('Fleet/inbox.md')).toContain(CARD);
});

test('a role is briefed without the secrets in its incidents, tasks, messages and state', async () => {
  const table = `Use these.\n  | User | Password |\n  |---|---|\n  | sam | ${WORD} |`;
  const cli = makeCli({
    'Fleet/incidents.md': `INCIDENT\nid: incident-0001\nseverity: high\nwhat: ${table}\npermanent_rule: ${table}\n`,
    'Fleet/tasks.md': `TASK\nid: task-1\nwhat: ${table}\n`,
    'Fleet/inbox.md': `INBOX 2026-03-14\n[2026-03-14 06:10] from:a to:all pri:high msg: ${table}\n  need: refund ${CARD}\n`,
    'Fleet/state.md': `## Password\n\n${WORD}\n`,
  });
  const verbs = [
    ['brief', '--role', 'editor'],
    ['incident', 'list'],
    ['inbox', 'list', '--for', 'editor'],
    ['morning'],
  ];
  for (const args of verbs.flatMap((each) => [each, [...each, '--json']])) {
    const { stdout } = await cli.run(args);
    expect(stdout, args.join(' ')).toContain('Use these');
    expect(stdout, args.join(' ')).not.toMatch(LEAK);
  }
});

test('an incident is changed around its secret', async () => {
  const row = (what) => `INCIDENT\nid: incident-0001\nseverity: high\nwhat: ${what}\n`;
  const cli = makeCli({ 'Fleet/incidents.md': row(`Ran mysql -p${WORD} prod`) });
  const update = (what) => ['incident', 'update', 'incident-0001', '--what', what];
  expect(await cli.refusal(update('Typed [redacted]'))).toContain('would no longer be masked');
  await cli.json(update('Ran mysql -p[redacted] staging'));
  expect(cli.read('Fleet/incidents.md')).toBe(row(`Ran mysql -p${WORD} staging`));
});

test('a tutorial is exported without the secrets under its headings and properties', async () => {
  const properties = `lessond_version: "1.0"\ntitle: Log in\nlanguage: en\ndifficulty: beginner\ntopics: [a]\nprerequisites: [b]\nobjectives: [c]\npassword: ${WORD}\npasscode: 14880343`;
  const cli = makeCli({ 'LESSON.md': `---\n${properties}\n---\n\n## Password\n\n${WORD}\n` });
  const exported = await cli.json(['tutorial', 'export', 'LESSON.md']);
  expect(exported.frontmatter.title).toBe('Log in');
  expect(JSON.stringify(exported)).not.toMatch(LEAK);
});

test('a tutorial keeps what its lesson calls no secret', async () => {
  const lines = [`**Not a secret:** ${fingerprintOf(findCredentials(DOUBTFUL)[0])}`];
  const cli = makeCli({ 'MISTAKE_LEDGER.md': ledger({ fix: DOUBTFUL, lines }) });
  const [{ id }] = await cli.json(['list']);
  const { file } = await cli.json(['tutorial', 'new', '--title', 'Decode it', '--from', id]);
  const { frontmatter, sections } = await cli.json(['tutorial', 'export', file]);
  expect(frontmatter.objectives).toEqual([DOUBTFUL.slice(0, -1)]);
  expect(JSON.stringify(sections)).not.toMatch(/redacted|Not a secret/);
});
