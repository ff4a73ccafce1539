import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isOurCommand } from '../../../src/cli/agents/hook-command.mts';
import { withHooks, withoutHooks } from '../../../src/cli/agents/settings-hooks.mts';
import { codex } from '../../../src/core/agents/supported/codex.ts';

const COMMAND = 'mistake-ledger hook codex';
const add = (text) => withHooks(codex, 'hooks.json', text, COMMAND);

const groups = fc.array(
  fc.constantFrom({ hooks: [{ type: 'command', command: './check.sh' }] }, { matcher: 'Bash', hooks: [] }),
  { maxLength: 2 },
);
const hooks = fc.record({ Stop: groups, PreToolUse: groups, SessionStart: groups }, { requiredKeys: [] });
const settings = fc.record(
  { env: fc.jsonValue({ maxDepth: 2 }), hooks, model: fc.string() },
  { requiredKeys: [] },
);
const texts = fc
  .tuple(
    settings,
    fc.constantFrom('', '  ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\n'),
    fc.constantFrom('', '\ufeff'),
  )
  .map(
    ([value, indent, eol, end, mark]) =>
      mark + (JSON.stringify(value, null, indent) + end).replaceAll('\n', eol),
  );

it('adding twice is adding once, and removing restores every byte', () => {
  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: texts, weight: 20 }, fc.constantFrom(null, '', '\n', '{ }')),
      (before) => {
        const { text, empties } = add(before);
        expect(text.split(COMMAND)).toHaveLength(7);
        expect(add(text).text).toBe(text);
        expect(withoutHooks(codex, 'hooks.json', text, empties)).toBe(before);
      },
    ),
    { seed: 5, numRuns: 400 },
  );
});

it.each(['  ', '    ', '\t'])('new lines follow an indent of %j and the line ends', (indent) => {
  const layout = (value) => JSON.stringify(value, null, indent).replaceAll('\n', '\r\n');
  const { text } = add(layout({ model: 'small', hooks: { PreToolUse: [{ hooks: [] }] } }));
  expect(text).toBe(layout(JSON.parse(text)));
});

it.each([
  [COMMAND, true],
  [`node "/a b/mistake-ledger.cjs" hook codex --vault '/it'\\''s'`, true],
  ['mistake-ledger hook hermes', false],
  ['not-mistake-ledger hook codex', false],
  ['node other.js mistake-ledger hook codex', false],
  [`${COMMAND}; ./notify.sh`, false],
  [`${COMMAND}\n./notify.sh`, false],
  [`${COMMAND} --vault "$(./where.sh)"`, false],
])('whether %j is ours: %s', (command, ours) => expect(isOurCommand(codex, command)).toBe(ours));

it("upgrades the hooks of 0.1.0 where they stand, so that the user's own keep their places", () => {
  const ours = {
    type: 'command',
    command: 'node "/v/.mistake-ledger/bin/mistake-ledger.cjs" hook codex --vault "/v"',
    timeout: 30,
  };
  const theirs = { hooks: [{ type: 'command', command: './check.sh' }] };
  const { hooks } = JSON.parse(
    add(JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [ours] }, theirs] } })).text,
  );
  expect(hooks.PreToolUse).toEqual([
    { matcher: 'Bash|apply_patch', hooks: [{ ...ours, command: COMMAND }] },
    theirs,
  ]);
  expect(Object.keys(hooks)).toContain('SubagentStart');
});
