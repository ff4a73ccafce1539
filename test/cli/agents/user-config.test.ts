import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { machineFor } from '../../../src/cli/agents/set-up.mts';
import { hermes } from '../../../src/core/agents/supported/hermes.ts';
import { openClaw } from '../../../src/core/agents/supported/openclaw.ts';
import { makeVault } from '../../support/vault.ts';

/** A vault in a home folder, the lines that `connect` prints for it, and what `doctor` finds in a config. */
function setUp(agent, env = {}) {
  const home = makeVault({ 'Vault/a.md': '' });
  const machine = {
    ...machineFor({ vault: home.vault, root: join(home.root, 'Vault') }, agent),
    home: home.root,
    env,
  };
  const { file, lines, read } = agent.setUp.userSettings;
  const faults = (text) => read(machine, file(machine), text).problems.map(({ message }) => message);
  return { home, machine, file: file(machine), lines: lines(machine), faults };
}
const only = (words) => [expect.stringContaining(words)];

describe('Hermes', () => {
  const approve = (home, lines, change = (approvals) => approvals) => {
    const approvals = Object.entries(parse(lines).hooks).map(([event, [{ command }]]) => ({
      event,
      command,
    }));
    home.write('.hermes/shell-hooks-allowlist.json', JSON.stringify({ approvals: change(approvals) }));
  };

  it('needs an approval for each event and exact command', () => {
    const { home, lines, faults } = setUp(hermes);
    expect(faults(lines)).toEqual(only('not approved: pre_tool_call, pre_llm_call, subagent_start'));
    approve(home, lines, ([first, ...rest]) => [{ ...first, command: `${first.command} ` }, ...rest]);
    expect(faults(lines)).toEqual(only('not approved: pre_tool_call.'));
    approve(home, lines);
    expect(faults(lines)).toEqual([]);
    home.write('.hermes/shell-hooks-allowlist.json', '{');
    expect(faults(lines)).toEqual(only('not approved'));
  });

  it.each([
    ['hooks_auto_accept: true', {}, []],
    ['hooks_auto_accept: yes', {}, []],
    ['hooks_auto_accept: "false"', {}, only('not approved')],
    ['', { HERMES_ACCEPT_HOOKS: '1' }, []],
    ['hooks_auto_accept: true', { HERMES_SAFE_MODE: '1' }, only('HERMES_SAFE_MODE')],
  ])('with "%s" and %j', (line, env, expected) => {
    const { lines, faults } = setUp(hermes, env);
    expect(faults(`${lines}\n${line}`)).toEqual(expected);
  });

  it("is read in the active profile's folder", () => {
    const { home, lines, faults } = setUp(hermes);
    approve(home, lines);
    home.write('.hermes/active_profile', 'work\n');
    expect(faults(lines)).toEqual(only('not approved'));
  });

  it("gets our lines once, in place of a released hook's, and keeps another vault's", () => {
    const { machine, file, lines } = setUp(hermes);
    const [{ add, remove }] = hermes.setUp.user.edits(machine, file);
    const handler = (vault) =>
      `    - command: 'node "${vault}/.mistake-ledger/bin/mistake-ledger.cjs" hook hermes --vault "${vault}"'\n`;
    const theirs = `# Mine\nhooks:\n  pre_tool_call:\n${handler('/other')}skills:\n  external_dirs: []\n`;
    const added = add(theirs.replace('skills:', `${handler(machine.root)}skills:`));
    const expected = parse(lines);
    expected.hooks.pre_tool_call.unshift(...parse(theirs).hooks.pre_tool_call);
    expect(parse(added)).toEqual(expected);
    expect(add(added)).toBe(added);
    expect(remove(added)).toBe(theirs);
    expect(() => add('skills:\n  external_dirs: /mine\n')).toThrow('is no plain list');
    expect(() => add('hooks: [')).toThrow('is not valid YAML');
    expect(() => add('# Mine\rskills: {}\r')).toThrow('carriage return');
  });

  it('must take a whole briefing', () => {
    const { lines, faults } = setUp(hermes, { HERMES_ACCEPT_HOOKS: '1' });
    const spill = (fields) => faults(lines.replace('hooks:', `hooks:\n  output_spill: { ${fields} }`));
    expect(spill('max_chars: 2000')).toEqual(only('max_chars'));
    expect(spill('max_chars: 2000, enabled: false')).toEqual([]);
  });
});

describe('OpenClaw', () => {
  const entry = ({ plugins }) => plugins.entries['mistake-ledger'];

  it.each([
    ['"plugins.enabled" is false', ({ plugins }) => (plugins.enabled = false)],
    ['mistake-ledger.enabled" is false', (config) => (entry(config).enabled = false)],
    ['"plugins.deny"', ({ plugins }) => (plugins.deny = ['Mistake-Ledger'])],
    ['"plugins.allow"', ({ plugins }) => (plugins.allow = ['other'])],
    ['"plugins.load.paths"', ({ plugins }) => (plugins.load.paths[0] += '-old')],
    ['allowPromptInjection', (config) => (entry(config).hooks.allowPromptInjection = false)],
    ['allowConversationAccess', ({ plugins }) => (plugins.entries = { other: entry({ plugins }) })],
    ['"skills.load.extraDirs"', (config) => delete config.skills],
  ])('is reported for %s', (words, damage) => {
    const { lines, faults } = setUp(openClaw);
    const config = JSON.parse(lines);
    expect(faults(lines)).toEqual([]);
    damage(config);
    expect(faults(JSON.stringify(config))).toEqual(only(words));
  });

  it('is read as JSON5, with its includes and variables', () => {
    const { home, faults } = setUp(openClaw, { NAME: 'Vault' });
    vi.stubEnv('HOME', home.root);
    onTestFinished(() => void vi.unstubAllEnvs());
    home.write(
      '.openclaw/parts/a.json5',
      "{ load: { paths: ['~/${NAME}/.mistake-ledger/openclaw/'] }, allow: [] }",
    );
    const config = `{ // plugins: { enabled: false },\r
      agents: { defaults: { workspace: '~/Vault' } },
      plugins: { $include: 'parts/a.json5', load: { paths: ['/other'] },
        entries: { 'mistake-ledger': { hooks: { allowConversationAccess: true, } } } } }`;
    expect(faults(config)).toEqual([]);
    home.write('.openclaw/parts/a.json5', "{ $include: 'a.json5' }");
    expect(() => faults(config)).toThrow('goes round in a circle');
    expect(() => faults('{ token: secret }')).toThrow(
      /is not valid JSON5, so OpenClaw does not start. Repair it.$/,
    );
  });
});
