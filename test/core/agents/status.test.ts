import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { cliLine, hasCliCopy } from '../../../src/core/agents/cli-sources.ts';
import { agentStatuses, anyConnection } from '../../../src/core/agents/status.ts';
import { connectionRecord, lastAskedRecord } from '../../../src/core/vault/connections.ts';
import { makeVault } from '../../support/vault.ts';

const statusesOf = (files, options?) => agentStatuses(makeVault(files).vault, options);

it('takes a record, or a hook in the settings, for a connection', async () => {
  const command = 'node "${CLAUDE_PROJECT_DIR}/.mistake-ledger/bin/mistake-ledger.cjs" hook claude-code';
  const statuses = await statusesOf({
    '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ command }] }] } }),
    '.codex/hooks.json': '{"hooks": {}}',
    [connectionRecord('hermes')]: '',
    [lastAskedRecord('openclaw')]: '2026-03-01T10:00:00Z',
  });
  expect(statuses.map(({ connection }) => connection)).toEqual([
    'connected',
    'not-connected',
    'connected',
    'not-connected',
  ]);
});

it('does not know where settings cannot be read, or dot folders may be missing', async () => {
  expect(anyConnection(await statusesOf({}))).toBe('not-connected');
  expect(anyConnection(await statusesOf({}, { mayLackDotFolders: true }))).toBe('unknown');
  expect(anyConnection(await statusesOf({ '.codex/hooks.json': Buffer.from([0xc3, 0x28]) }))).toBe('unknown');
});

it.each([
  ['2026-03-01T10:00:00.000Z\n', '2026-03-01T10:00:00.000Z'],
  ['\ufeff2026-03-01T11:00:00+01:00\r\n', '2026-03-01T10:00:00.000Z'],
  ['', undefined],
  ['1', undefined],
  ['2026-03-01T10', undefined],
  ['2026-13-01T10:00:00Z', undefined],
  [Buffer.from([0xc3, 0x28]), undefined],
])('reads the time %j as %s', async (text, time) => {
  const [status] = await statusesOf({ [lastAskedRecord('claude-code')]: text });
  expect(status.lastAsked?.toISOString()).toBe(time);
});

it.each(['/a/My Vault', "/a/Bob's $HOME `x`", '/a/Ideas!', '/a/日本 "b"'])(
  'quotes the folder %s',
  (folder) => {
    const line = cliLine('vault', folder, ['doctor']);
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' });
    expect(words).toBe(
      `node\n${folder}/.mistake-ledger/bin/mistake-ledger.cjs\ndoctor\n--vault\n${folder}\n`,
    );
  },
);

it('does not offer a copy of the CLI that can only run the hook', async () => {
  const hookOnly = { '.mistake-ledger/bin/mistake-ledger.cjs': '' };
  expect(await hasCliCopy(makeVault(hookOnly).vault.files)).toBe(false);
  expect(
    await hasCliCopy(
      makeVault({ ...hookOnly, '.mistake-ledger/bin/verbs.cjs': '', '.mistake-ledger/bin/reader.cjs': '' })
        .vault.files,
    ),
  ).toBe(true);
});
