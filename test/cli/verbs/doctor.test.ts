import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { AGENTS, LEDGER, makeSite } from '../../support/connected.ts';
import { guardLines, ledger } from '../../support/lessons.ts';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/mistake-ledger/SKILL.md';
const CONFIG = '.codex/config.toml';
const COPY = '.mistake-ledger/bin/mistake-ledger.cjs';

const editSettings = (change) => (site) => {
  const settings = JSON.parse(site.read(SETTINGS));
  change(settings);
  site.write(SETTINGS, JSON.stringify(settings));
};
const guarded =
  (...guard) =>
  (site) =>
    site.write(LEDGER, ledger({ lines: [guardLines(...guard)] }));
const remove = (path) => (site) => fs.rmSync(join(site.root, path));
const editHome =
  (path, from, to) =>
  ({ disk }) =>
    disk.write(`home/${path}`, disk.read(`home/${path}`).replace(from, to));

it.each(AGENTS)(
  'passes %s after running each kind of guard through its hook, and writes nothing',
  async (agent) => {
    const { connect, json, disk } = makeSite({
      'Blog/MISTAKE_LEDGER.md': ledger(
        {
          title: 'Wrote to the archive',
          lines: [guardLines('block path `Archive/`', 'Blog/Archive/a.md', 'Blog/a.md')],
        },
        { title: 'Left a placeholder', lines: [guardLines('warn content `TODO`', 'TODO: later', 'Done')] },
      ),
    });
    await connect(agent);
    const before = disk.snapshot();
    const { ok, checks } = await json('doctor');
    expect(ok).toBe(true);
    expect(checks.slice(0, 2).map(({ summary }) => summary)).toEqual([
      expect.stringContaining('7 times'),
      '3 guards live',
    ]);
    expect(disk.snapshot()).toEqual(before);
  },
);

it.each([
  [
    'a missing hook',
    'claude-code',
    editSettings(({ hooks }) => delete hooks.PreToolUse),
    /PreToolUse hook for Claude Code is missing/,
  ],
  ['deleted settings', 'claude-code', remove(SETTINGS), /SessionStart hook .* is missing/],
  [
    'damaged settings',
    'claude-code',
    (site) => site.write(SETTINGS, '{'),
    /settings\.json is not valid JSON/,
  ],
  [
    'a narrowed matcher',
    'claude-code',
    editSettings(({ hooks }) => (hooks.PreToolUse[0].matcher = 'Bash')),
    /leaves out .*Write/,
  ],
  [
    'hooks that are switched off',
    'claude-code',
    editSettings((all) => (all.disableAllHooks = true)),
    /disableAllHooks/,
  ],
  [
    "hooks that the user's settings switch off",
    'claude-code',
    ({ disk }) => disk.write('home/.claude/settings.json', '\ufeff{"disableAllHooks": true}'),
    /home.*settings\.json: "disableAllHooks"/,
  ],
  [
    'a setting of the wrong type',
    'claude-code',
    editSettings((all) => (all.permissions = { allow: 'Bash' })),
    /"permissions\.allow" is not a list/,
  ],
  [
    'a start that is only matched at first',
    'claude-code',
    editSettings(({ hooks }) => (hooks.SessionStart[0].matcher = 'startup')),
    /leaves out clear, compact/,
  ],
  [
    'the hooks of another vault',
    'codex',
    (site) => site.write('.codex/hooks.json', site.read('.codex/hooks.json').replaceAll(site.root, '/gone')),
    /for the vault at \/gone/,
  ],
  ['a stale copy', 'claude-code', (site) => site.write(COPY, `${site.read(COPY)}//`), /ledger\.cjs: .*stale/],
  [
    'an untrusted project',
    'codex',
    editHome(CONFIG, '"trusted"', '"untrusted"'),
    /does not trust this project/,
  ],
  [
    'an untrusted hook',
    'codex',
    editHome(CONFIG, 'pre_tool_use:0:0', 'pre_tool_use:1:0'),
    /is not trusted, so Codex skips it for PreToolUse\./,
  ],
  [
    'trust in an older command',
    'codex',
    editHome(CONFIG, 'sha256:', 'sha256:0'),
    /changed since it was trusted/,
  ],
  [
    "a faulty hook of the user's",
    'codex',
    (site) =>
      site.write(
        '.codex/hooks.json',
        site.read('.codex/hooks.json').replace('"hooks": {', '"hooks": {"PostToolUse": [{"matcher": 5}],'),
      ),
    /"hooks\.PostToolUse" is not a list of groups/,
  ],
  ['a disabled hook', 'codex', editHome(CONFIG, /$/, 'enabled = false'), /is switched off/],
  [
    'the feature being off',
    'codex',
    editHome(CONFIG, /^/, 'features.hooks = false\r\n'),
    /feature "hooks" is off/,
  ],
  ['a missing script', 'codex', remove(COPY), /no briefing: it exited with 1 .*Cannot find module/],
  [
    'a hook that briefs and never blocks',
    'codex',
    (site) => site.write(COPY, `console.log('{"hookSpecificOutput":{"additionalContext":"# Lessons"}}')`),
    /My news\/MISTAKE_LEDGER\.md:3: The guard of "Sent with stale links" .* did not block "git push --force"/,
  ],
  [
    'a broken pattern',
    'codex',
    guarded('block command `(`'),
    /My news\/MISTAKE_LEDGER\.md:3: The guard of "Sent with stale links" cannot fire/,
  ],
  [
    'a pattern that backtracks',
    'codex',
    guarded('block command `^(a|aa)+$`', 'aa', `${'a'.repeat(60)}!`),
    /cannot fire.*too long/,
  ],
  [
    'a guard that is never asked',
    'codex',
    guarded('block path `^/etc/`', '/etc/hosts'),
    /cannot fire.*never held/,
  ],
  [
    'a file in the way of the records of usage',
    'claude-code',
    (site) => site.write('.mistake-ledger/cache/usage', ''),
    /Nothing is recorded\. Cannot write .*usage is a file/,
  ],
  [
    'a cache folder that cannot be made',
    'claude-code',
    (site) => (site.env.XDG_CACHE_HOME = join(site.root, 'Blog/a.md')),
    /Only blocks and warnings are recorded\. Cannot write .*a\.md/,
  ],
  ['a missing skill', 'claude-code', remove(SKILL), /SKILL\.md: The skill is missing/],
  [
    'a skill with bad YAML',
    'claude-code',
    (site) => site.write(SKILL, '---\nname: a: b\n---\n'),
    /The skill is invalid/,
  ],
  [
    'a misnamed skill',
    'claude-code',
    (site) => site.write(SKILL, '---\nname: Other\ndescription: x\n---\n'),
    /"name" must be/,
  ],
  [
    'a budget with no room for a lesson',
    'claude-code',
    (site) => {
      site.write(LEDGER, ledger({ fix: 'Check it. '.repeat(60) }));
      site.write('.obsidian/plugins/mistake-ledger/data.json', '{"briefingBudget": 500}');
    },
    /No lesson of "My news" fits in a briefing of 500 characters/,
  ],
  [
    'lines that Hermes never got',
    'hermes',
    editHome('.hermes/config.yaml', /[^]*/, ''),
    /pre_tool_call hook for Hermes is missing[^]*external_dirs|external_dirs[^]*pre_tool_call hook for Hermes is missing/,
  ],
  [
    'a plugin that OpenClaw does not load',
    'openclaw',
    editHome('.openclaw/openclaw.json', /[^]*/, '{}'),
    /plugins\.load\.paths/,
  ],
  [
    'a plugin with a part missing',
    'openclaw',
    remove('.mistake-ledger/openclaw/index.mjs'),
    /index\.mjs: .* is missing/,
  ],
])('reports %s', async (_, agent, damage, message) => {
  const site = makeSite();
  await site.connect(agent);
  damage(site);
  expect(await site.run('doctor')).toMatchObject({ exit: 1, stdout: expect.stringMatching(message) });
});

it('reports that no agent is connected', async () => {
  expect(await makeSite().run('doctor')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('No agent is connected'),
  });
});

it("runs nobody else's hook, and no guard's example", async () => {
  const theirs = ['echo > ran.txt', 'mistake-ledger hook claude-code; echo > ran.txt'].map((command) => ({
    type: 'command',
    command,
  }));
  const { connect, json, disk } = makeSite({
    [SETTINGS]: JSON.stringify({
      hooks: { PreToolUse: [{ hooks: theirs }], SessionStart: [{ hooks: theirs }] },
    }),
    [LEDGER]: ledger({
      lines: [guardLines('block command `stop`', 'echo stop > ran.txt', 'echo > ran.txt')],
    }),
  });
  await connect('claude-code');
  const before = disk.snapshot();
  await json('doctor');
  expect(disk.snapshot()).toEqual(before);
});

it('reports a path guard that names a folder which is gone', async () => {
  const site = makeSite({ 'My news/out.md': 'Text.' });
  await site.connect('claude-code');
  guarded('block path `^Old/rates\\.md$`', 'Old/rates.md', 'in.md')(site);
  expect(await site.run('doctor')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('names the folder "Old"'),
  });
});

it('asks for the hook at the end of an answer only while recording is on, and connect adds it', async () => {
  const site = makeSite();
  await site.connect('claude-code');
  const whole = site.read('.claude/settings.json');
  const { Stop, SubagentStop, ...hooks } = JSON.parse(whole).hooks;
  expect([Stop.length, SubagentStop.length]).toEqual([1, 1]);
  site.write('.claude/settings.json', `${JSON.stringify({ hooks }, null, 2)}\n`);
  expect(await site.run('doctor')).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(
      /Stop hook .* missing, so .* not counted\. Run "mistake-ledger connect claude-code"/,
    ),
  });
  site.write('.obsidian/plugins/mistake-ledger/data.json', '{"recordUsage": false}');
  expect(await site.run('doctor')).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('Recording is off'),
  });
  await site.connect('claude-code');
  expect(site.read('.claude/settings.json')).toBe(whole);
});
