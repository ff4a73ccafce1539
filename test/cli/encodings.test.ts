import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addArgs, makeCli, runCli } from '../support/cli.ts';
import { NOT_UTF8 } from '../support/encodings.ts';
import { guardLines, ledger } from '../support/lessons.ts';

const BAD = NOT_UTF8['Windows-1251'];
const LEDGER = 'News/MISTAKE_LEDGER.md';
const SOUND = { '.obsidian/app.json': '{}', 'MISTAKE_LEDGER.md': ledger({ title: 'Guessed a date' }) };
const named = (file: string) => `${file} is not valid UTF-8. To use it, save it as UTF-8.`;

describe.each(Object.entries(NOT_UTF8))('a ledger with %s', (_name, bytes) => {
  test('is named and not briefed, and the other lessons are', async () => {
    const { run } = makeCli({ ...SOUND, [LEDGER]: bytes });
    const { stdout, exit } = await run(['brief', '--workflow', 'News']);
    expect(exit).toBe(0);
    expect(stdout).toContain(named(LEDGER));
    expect(stdout.match(/^- \[.*/gm)).toEqual([expect.stringContaining('Guessed a date')]);
  });

  test('is not taken for an empty vault', async () => {
    const { stdout, stderr } = await makeCli({ [LEDGER]: bytes }).run(['list']);
    expect(stdout + stderr).toContain('No lesson could be read.');
  });

  test('is never written to', async () => {
    const { refusal, root } = makeCli({ [LEDGER]: bytes });
    expect(await refusal(addArgs())).toContain(named(LEDGER));
    expect(fs.readFileSync(join(root, LEDGER))).toEqual(bytes);
  });
});

test.each([
  ['list', LEDGER, 0],
  ['review', LEDGER, 0],
  ['show abcdefghij', LEDGER, 3],
  ['retire abcdefghij --reason Old', LEDGER, 3],
  ['similar --text links', LEDGER, 0],
  ['outcomes', LEDGER, 0],
  ['add --workflow Other --title Late', LEDGER, 0],
  ['review', 'Fleet/incidents.md', 0],
  ['incident add --severity low --what Late', 'Fleet/lessons.md', 3],
  ['doctor', LEDGER, 1],
  ['doctor', '.claude/settings.json', 1],
  ['lint', 'Plan.md', 1],
  ['heartbeat', 'Logs/heartbeat.md', 3],
  ['beat backup ok', 'Logs/heartbeat.md', 3],
  ['dispatch', 'Logs/2026.md', 1],
  ['dispatch', 'Logs/memory/2026-03-14.md', 1],
  ['validate backup', 'Logs/memory/2026-03-14.md', 1],
  ['morning', 'Fleet/inbox.md', 0],
  ['brief --role writer', 'Fleet/inbox.md', 0],
  ['inbox list', 'Fleet/inbox.md', 0],
  ['inbox send --from a --to b --pri low --msg Hello', 'Fleet/inbox.md', 3],
  ['incident list', 'Fleet/incidents.md', 0],
  ['incident add --severity low --what Late', 'Fleet/incidents.md', 3],
  ['tutorial export Guide.md', 'Guide.md', 3],
  ['connect claude-code', '.claude/settings.json', 3],
  ['list', '.obsidian/plugins/mistake-ledger/data.json', 3],
])('%s names %s, and leaves its bytes alone', async (command, file, code) => {
  const { run, root } = makeCli({ ...SOUND, [file]: BAD });
  const { stdout, stderr, exit } = await run(command.split(' '));
  expect(stdout + stderr).toContain(named(file));
  expect(exit).toBe(code);
  expect(fs.readFileSync(join(root, file))).toEqual(BAD);
});

test.each(['list', 'list --json', 'lint --json', 'brief --workflow News'])(
  '%s names a file only once',
  async (command) => {
    const { stdout, stderr } = await makeCli({ ...SOUND, [LEDGER]: BAD }).run(command.split(' '));
    expect((stdout + stderr).split(named(LEDGER))).toHaveLength(2);
  },
);

describe('a rule with a source in a file that is not UTF-8', () => {
  async function promoted() {
    const cli = makeCli({
      ...SOUND,
      [LEDGER]: ledger({}),
      'Blog/MISTAKE_LEDGER.md': ledger({ title: 'Other' }),
    });
    const idIn = async (file: string) => JSON.parse((await cli.run(['list', file, '--json'])).stdout)[0].id;
    const [hidden, other] = [await idIn(LEDGER), await idIn('Blog/MISTAKE_LEDGER.md')];
    await cli.run(['promote', hidden, other, '--to', 'AGENTS.md', '--rule', 'Check twice.']);
    cli.write(LEDGER, Buffer.from(`\ufeff${cli.read(LEDGER)}`, 'utf16le'));
    return { ...cli, other, rule: await idIn('AGENTS.md'), root: await idIn('MISTAKE_LEDGER.md') };
  }

  test('is not said to have lost its sources when the others are retired', async () => {
    const { run, other, rule } = await promoted();
    const retired = await run(['retire', other, '--reason', 'Old']);
    expect(retired.exit).toBe(0);
    expect(retired.stdout + retired.stderr + (await run(['review', '--json'])).stdout).not.toContain(rule);
  });

  test('is not retired or merged away, since that source could not keep its words', async () => {
    const { refusal, read, rule, root } = await promoted();
    const before = [read('AGENTS.md'), read('MISTAKE_LEDGER.md')];
    expect(await refusal(['retire', rule, '--reason', 'Old'])).toContain(named(LEDGER));
    expect(await refusal(['merge', rule, '--into', root])).toContain(named(LEDGER));
    expect([read('AGENTS.md'), read('MISTAKE_LEDGER.md')]).toEqual(before);
  });
});

test("the CLI's copy stays while another agent's settings cannot be read", async () => {
  const { run, root } = makeCli({ ...SOUND, '.claude/settings.json': BAD });
  await run(['connect', 'codex']);
  expect((await run(['disconnect', 'codex'])).exit).toBe(0);
  expect(fs.existsSync(join(root, '.mistake-ledger/bin/mistake-ledger.cjs'))).toBe(true);
});

test('settings that cannot be read are named, and do not make their agent count as connected', async () => {
  const { run } = makeCli({ ...SOUND, '.claude/settings.local.json': BAD });
  await run(['connect', 'codex']);
  const { stdout, stderr } = await run(['doctor']);
  expect(stderr).toContain(named('.claude/settings.local.json'));
  expect(stdout).toContain('codex');
  expect(stdout).not.toContain('claude-code');
});

test('a file with quotes in its path is named once in JSON', async () => {
  const { stdout, stderr } = await makeCli({ 'Say "hi"/LESSONS.md': BAD }).run(['lint', '--json']);
  expect((stdout + stderr).split('is not valid UTF-8')).toHaveLength(2);
});

test("an incident is not said to have no lesson while the fleet's lessons cannot be read", async () => {
  const { run, write } = makeCli(SOUND);
  await run(['incident', 'add', '--severity', 'low', '--what', 'Late']);
  expect((await run(['review'])).stdout).toContain('has no lesson');
  write('Fleet/lessons.md', BAD);
  expect((await run(['review'])).stdout).not.toContain('has no lesson');
});

test('doctor does not offer to overwrite a skill that connect would refuse', async () => {
  const skill = '.claude/skills/mistake-ledger/SKILL.md';
  const { stdout } = await makeCli({ ...SOUND, [skill]: BAD }).run(['doctor']);
  expect(stdout).toContain(named(skill));
  expect(stdout).not.toContain('--force');
});

test("doctor names an agent's settings outside the vault", async () => {
  const { run, root } = makeCli({ ...SOUND, '.hermes/config.yaml': BAD });
  const env = { HERMES_HOME: join(root, '.hermes') };
  await run(['connect', 'hermes'], { env });
  const { stdout, exit } = await run(['doctor'], { env });
  expect(stdout).toContain(named('config.yaml'));
  expect(exit).toBe(1);
});

test('a transcript is named, and the other transcripts are read', async () => {
  const { run } = makeCli({ 'old.txt': BAD, 'new.txt': 'User: Нет, не тот файл.\nAgent: Good catch.' });
  const { stdout, stderr } = await run(['corrections', 'old.txt', 'new.txt', '--json']);
  expect(stderr).toContain(named('old.txt'));
  expect(JSON.parse(stdout)).toMatchObject([{ file: 'new.txt', correction: 'Нет, не тот файл.' }]);
});

describe('a hook', () => {
  const push = (root: string, command: string) => {
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
    const stdin = Buffer.from(JSON.stringify({ ...event, cwd: join(root, 'News') }), 'latin1');
    return runCli(['hook', 'claude-code'], { stdin });
  };
  const GUARDED = ledger({ title: 'Forced a push', lines: [guardLines()] });

  test('says that it cannot read the file that holds a guard, and the other guards still block', async () => {
    const { root, write } = makeCli({ ...SOUND, [LEDGER]: Buffer.from(`\ufeff${GUARDED}`, 'utf16le') });
    const { stdout, exit } = await push(root, 'git push --force');
    expect(JSON.parse(stdout).systemMessage).toContain(named(LEDGER));
    expect(exit).toBe(0);
    write('MISTAKE_LEDGER.md', GUARDED);
    expect((await push(root, 'git push --force')).exit).toBe(2);
  });

  test('still blocks a command that has a stray byte in it', async () => {
    const { root } = makeCli({ ...SOUND, [LEDGER]: GUARDED });
    expect((await push(root, 'git push --force # café')).exit).toBe(2);
  });
});

test('a file that is not UTF-8 in the lock folder does not stop every write', async () => {
  const { run } = makeCli({ '.mistake-ledger/locks/desktop.ini': NOT_UTF8['UTF-16'] });
  expect((await run(['beat', 'backup', 'ok'])).exit).toBe(0);
}, 30_000);
