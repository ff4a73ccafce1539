import { execSync } from 'node:child_process';
import { expect, inject, it } from 'vitest';
import { addArgs, makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';
const GUARD = ['--on', 'command', '--text', '--local', '--stops', 'post --local', '--allows', 'post --utc'];

async function open(files = {}) {
  const cli = makeCli({
    [NEWS]: ledger({ lines: ['**Confirmed:** 2026-03-14'] }),
    'Blog/a.md': '',
    ...files,
  });
  const { id } = (await cli.json(['list'])).find(({ file }) => file === NEWS);
  return { ...cli, id };
}

it('edit, move and add-guard keep the id, and a second run changes nothing', async () => {
  const { id, run, json, snapshot } = await open();
  const commands = [
    ['edit', id, '--fix', 'Pass --utc.', '--tag', 'time'],
    ['move', id, '--workflow', 'Blog'],
    ['add-guard', id, ...GUARD],
  ];
  for (const command of commands) expect(await json(command)).toMatchObject({ id });
  expect(await json(['show', id])).toMatchObject({
    fix: 'Pass --utc.',
    tags: ['time'],
    workflow: 'Blog',
    confirmed: null,
  });
  expect((await run(['guard', '--workflow', 'Blog', '--command', 'post --local'])).exit).toBe(2);

  const before = snapshot();
  for (const command of commands)
    expect(await run(command)).toMatchObject({
      exit: 0,
      stdout: expect.stringMatching(/Nothing to|already/),
      stderr: '',
    });
  expect(snapshot()).toEqual(before);
});

it("edit takes a lesson's own JSON, and says what it leaves out", async () => {
  const { id, run, json, refusal } = await open();
  const lesson = await json(['show', id]);
  const stdin = JSON.stringify({ ...lesson, cause: 'A copy.', fix: 'Lost.', workflow: 'Blog' });
  const { stderr } = await run(['edit', id, '--stdin', '--fix', 'Start anew.'], { stdin });
  expect(stderr).toContain('does not take these from the JSON: workflow.');
  expect(await json(['show', id])).toMatchObject({ cause: 'A copy.', fix: 'Start anew.', workflow: 'News' });
  expect(await refusal(['edit', id, '--stdin'], { stdin: '{"id": "aaaaaaaaaa", "fix": "x"}' })).toContain(
    'another lesson',
  );
});

it('move --dry-run prints the lines and who loses the lesson, and writes nothing', async () => {
  const { id, run, snapshot } = await open();
  const before = snapshot();
  const { stdout, stderr } = await run(['move', id, '--workflow', 'Blog', '--dry-run']);
  expect(stdout).toMatch(/Blog\/MISTAKE_LEDGER.md:1 \(new file\)[^]*nothing was written/);
  expect(stderr).toBe('In News, the lesson and its guards stop applying.\n');
  expect(snapshot()).toEqual(before);
});

it.each([
  [['edit'], 'No field was given'],
  [['edit', '--fix', ''], '"Verified fix" is empty'],
  [['edit', '--fix', `Use ghp_${'aB3'.repeat(12)}`], 'seems to hold'],
  [['edit', '--date', '2026-02-31'], '2026-02-31'],
  [['edit', '--scope', 'editor'], 'not a LESSON row'],
  [['edit', '--text', 'More.'], 'no unlabelled text'],
  [['move', '--workflow', 'Blg'], '--new-workflow'],
  [['move', '--workflow', ''], '--workflow is empty'],
  [['move', '--workflow', 'Blog/a.md', '--new-workflow'], 'Blog/a.md'],
  [['add-guard', ...GUARD, '--allows', 'post --local --utc'], 'does not allow "post --local --utc"'],
  [['add-guard', ...GUARD, '--regex', 'a'], 'Give the pattern once'],
  [['add-guard', ...GUARD, '--allows', ' '], 'An example is empty'],
  [
    ['add-guard', '--on', 'content', '--regex', '(', '--stops', 'a', '--allows', 'b'],
    'Invalid regular expression',
  ],
])('%j is refused', async ([verb, ...flags], cause) => {
  const { id, refusal } = await open();
  const fails = await refusal([verb, id, ...flags]);
  expect(fails).toContain(cause);
});

it('a retired lesson, and the words of a rule that agents obey, are not changed', async () => {
  const { id, json, run } = await open({ 'AGENTS.md': '## Rules from lessons\n\n- Be brief.\n' });
  const rule = (await json(['list'])).find(({ format }) => format === 'rule');
  expect((await run(['edit', rule.id, '--title', 'Be long.'])).stderr).toContain('Edit it in Obsidian.');
  await json(['retire', id, '--reason', 'Gone']);
  for (const [verb, ...flags] of [
    ['edit', '--fix', 'x'],
    ['move', '--workflow', 'Blog'],
    ['add-guard', ...GUARD],
  ])
    expect(await run([verb, id, ...flags])).toMatchObject({
      exit: 3,
      stderr: expect.stringContaining('Restore it first'),
    });
});

it('while lessons are held as drafts, only a draft is changed', async () => {
  const { id, json, refusal } = await open({
    '.obsidian/plugins/mistake-ledger/data.json': '{"addAsDraft": true}',
  });
  for (const [verb, ...flags] of [
    ['edit', '--fix', 'x'],
    ['move', '--workflow', 'Blog'],
    ['add-guard', ...GUARD],
  ])
    expect(await refusal([verb, id, ...flags])).toContain('only in Obsidian');
  const draft = await json(addArgs());
  await json(['edit', draft.id, '--fix', 'Sharper.']);
  expect(await json(['move', draft.id, '--workflow', 'Blog'])).toMatchObject({
    status: 'draft',
    fix: 'Sharper.',
    workflow: 'Blog',
  });
});

it('a changed lesson of any format and age is in the queue, and marked in a briefing, until it is confirmed', async () => {
  const { json } = makeCli({ 'A/lessons.md': '- Quote every path.\n' });
  const [{ id }] = await json(['list']);
  const waiting = async () => (await json(['review'])).filter(({ kind }) => kind === 'unconfirmed');
  await json(['edit', id, '--applies', 'Any shell command.']);
  expect(await waiting()).toMatchObject([{ ids: [id], reason: expect.stringContaining('command line') }]);
  expect((await json(['brief', '--workflow', 'A'])).text).toContain('Unconfirmed.');
  await json(['confirm', id]);
  expect(await waiting()).toEqual([]);
});

it('add prints a line that a shell can run to guard a DO NOT entry', async () => {
  const { root, run } = makeCli();
  const entry = { kind: 'do-not', title: 'Do not pass `--warn`', fix: "Say `echo 'hi' $USER`." };
  const { stderr } = await run(addArgs(entry));
  const line = /mistake-ledger (add-guard .*)/.exec(stderr)[1];
  expect((await run(['guard', '--workflow', 'News', '--command', 'post --warn'])).exit).toBe(0);
  execSync(`"${process.execPath}" "${inject('cliPath')}" --vault . ${line}`, { cwd: root, stdio: 'pipe' });
  expect((await run(['guard', '--workflow', 'News', '--command', 'post --warn'])).exit).toBe(2);
});

it('leaves no replaced words in an instruction file, whichever section holds the lesson', async () => {
  const text = '# Project\n\n## Lessons learned\n\n- Run the linter first.\n';
  const { json, refusal, read } = makeCli({ 'CLAUDE.md': text });
  const [{ id }] = await json(['list']);
  expect(await refusal(['edit', id, '--text', 'Run the linter last.'])).toContain('agents obey every line');
  expect(read('CLAUDE.md')).toBe(text);
});

it('says so when a new fix leaves the old advice in the unlabelled text', async () => {
  const { json, run } = makeCli({ 'MEMORY.md': '## Hard-Won Lessons\n\n1. **Zones** — Use local time.\n' });
  const [{ id }] = await json(['list']);
  expect((await run(['edit', id, '--fix', 'Use UTC.'])).stderr).toContain('--text');
  expect((await run(['edit', id, '--fix', 'Use UTC only.'])).stderr).not.toContain('--text');
});

it.each([
  ['move', '--workflow', '.'],
  ['promote', '--to', 'AGENTS.md', '--rule', 'Build the links.'],
])('%s clears "never reached the agent", but no other cause and no later repeat', async (verb, ...flags) => {
  const withRepeat = (cause) =>
    open({
      [NEWS]: ledger({ lines: ['**Confirmed:** 2026-03-14', `**Seen again:** 2026-03-14 (${cause})`] }),
    });
  const failing = async ({ json }) => (await json(['review'])).filter(({ kind }) => kind === 'recurred');
  const [missed, named] = [await withRepeat('never delivered'), await withRepeat('named')];
  await missed.json([verb, missed.id, ...flags, '--dry-run']);
  expect(await failing(missed)).toHaveLength(1);
  expect((await missed.run([verb, missed.id, ...flags])).stderr).toContain('Review no longer lists it');
  expect(await failing(missed)).toEqual([]);
  await missed.json(['again', missed.id]);
  expect(await failing(missed)).not.toEqual([]);

  expect((await named.run([verb, named.id, ...flags])).stderr).not.toContain('Review no longer lists it');
  expect(await failing(named)).toHaveLength(1);
});

it.each([
  ['move', '--workflow', 'News/Old'],
  ['move', '--workflow', 'Blog'],
  ['promote', '--to', '.claude/skills/send/SKILL.md', '--rule', 'Build the links.'],
])('%s %s %s widens no briefing, and leaves "never reached the agent" in review', async (verb, ...flags) => {
  const { id, json } = await open({
    [NEWS]: ledger({ lines: ['**Confirmed:** 2026-03-14', '**Seen again:** 2026-03-14 (never delivered)'] }),
    'News/Old/a.md': '',
  });
  await json([verb, id, ...flags]);
  expect((await json(['review'])).map(({ kind }) => kind)).toContain('recurred');
});
