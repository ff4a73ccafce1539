import { expect, it } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { lineSearch, loadAgentDay } from '../../../src/core/logs/memory/agent-days.ts';
import { agentMemoryFolders } from '../../../src/core/logs/memory/workspaces.ts';
import { dispatch } from '../../../src/core/nightly/dispatch.ts';
import { dailyNotes } from '../../support/logs.ts';
import { makeVault } from '../../support/vault.ts';

const DAY = '2026-03-13.md';

it.each([
  ['at the root', [`memory/${DAY}`], ['memory']],
  ['with a slug', ['A/SOUL.md', 'A/memory/2026-03-13-launch.md'], ['A/memory']],
  [
    'in several workspaces',
    ['B/MEMORY.md', `B/memory/${DAY}`, 'A/AGENTS.md', `A/memory/${DAY}`],
    ['A/memory', 'B/memory'],
  ],
  ['with a capital, beside an agent’s own file', ['SOUL.md', `Memory/${DAY}`], ['Memory']],
  ['but not a diary', ['AGENTS.md', 'MEMORY.md', `Memory/${DAY}`, `Life/memory/${DAY}`], []],
  ['but not our own', ['SOUL.md', `Logs/memory/${DAY}`], []],
  ['but not without a day', ['memory/people.md', 'memory/2026-13-45.md'], []],
  ['but not in a library', ['node_modules/a/SOUL.md', `node_modules/a/memory/${DAY}`], []],
])('finds a memory folder %s', async (_name, paths, folders) => {
  const { vault } = makeVault(Object.fromEntries(paths.map((path) => [path, 'Text.'])));
  expect([...(await agentMemoryFolders(vault, paths)).keys()]).toEqual(folders);
});

const TEXT =
  '---\na: b\n---\n# 2026-03-13\n\n## Mail\n- **Sent** the note\n  twice.\n\nuser: Why?\nagent: A retry.\n```\na ** b\n```\n';

it.each([TEXT, `\ufeff${TEXT.trim().replaceAll('\n', '\r\n')}`])(
  'reads and searches the lines of a day',
  async (text) => {
    const day = await loadAgentDay(makeVault({ [`memory/${DAY}`]: text }).vault, `memory/${DAY}`);
    expect(day.lines.map((each) => `${each.line} ${each.text}`)).toEqual([
      '6 Mail',
      '7 Sent the note twice.',
      '10 user: Why?',
      '11 agent: A retry.',
      '13 a ** b',
    ]);
    const found = (query) => lineSearch(query)(day).map(({ line }) => line);
    expect([found('TWICE sent'), found('2026-03 retry'), found('2026-04 retry')]).toEqual([[7], [11], []]);
  },
);

it.each([
  ['a folder of its own', 'Agent'],
  ['the logs folder', 'Logs'],
])('the nightly run neither flags, changes nor moves an agent’s memory in %s', async (_name, home) => {
  const days = (month) => Array.from({ length: 17 }, (_, at) => `2026-${month}-${10 + at}`);
  const theirs = Object.fromEntries(
    [...days('01'), '2026-03-14', '2026-03-14-launch'].map((day) => [
      `${home}/memory/${day}.md`,
      '- Met the printer.\n',
    ]),
  );
  const ours = dailyNotes(Object.fromEntries(days('02').map((day) => [day, 'complete'])));
  const { vault, snapshot } = makeVault(
    { [`${home}/SOUL.md`]: 'Be brief.', ...theirs, ...ours },
    { settings: { rollUp: true } },
  );
  expect(await dispatch(vault, 'night', () => lintVault(vault, { all: true }))).toMatchObject({
    ok: true,
    findings: 0,
  });
  expect(snapshot()).toMatchObject(theirs);
  expect(Object.keys(snapshot())).toContain('Logs/memory/archive/2026-02-10.md');
});

it('a broken link in an agent’s memory is reported as in any note', async () => {
  const { vault } = makeVault({ [`memory/${DAY}`]: 'Met [[Nobody]].' });
  expect(await lintVault(vault, { all: true })).toMatchObject([{ type: 'broken-wikilink' }]);
});

it('a diary is held to the rules for frontmatter like any note', async () => {
  const { vault } = makeVault({ [`Memory/${DAY}`]: 'Met the printer.' });
  expect(await lintVault(vault, { all: true })).toContainEqual(
    expect.objectContaining({ type: 'missing-frontmatter' }),
  );
});
