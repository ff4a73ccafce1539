import { expect, test } from 'vitest';
import { judgeAccess } from '../../../src/core/guards/files.ts';
import { holdsOnlyLessons } from '../../../src/core/lessons/catalog/only-lessons.ts';
import { type SourceSetting } from '../../../src/core/settings/sources.ts';
import { makeVault } from '../../support/vault.ts';

const RULE = '- Quote every path in a shell command.\n';

test('only a file that holds lessons may quote what a guard forbids', async () => {
  const feedback = '---\nname: No mocks\ntype: feedback\n---\nUse a real database.\n';
  const sources = [{ path: 'Notes/a.md' }, { path: 'GOTCHAS.md', dismissed: true as const }];
  const { vault } = makeVault(
    { 'memory/old.md': feedback, 'Lessons/Week 1.md': RULE },
    { settings: { sources } },
  );
  const { mayQuote } = judgeAccess(vault, holdsOnlyLessons);
  const allowed: string[] = [];
  for (const path of [
    'Notes/a.md',
    'Notes/b.md',
    'GOTCHAS.md',
    'memory/old.md',
    'memory/new.md',
    'Lessons/Week 1.md',
  ])
    if (await mayQuote(path, RULE)) allowed.push(path);
  expect(allowed).toEqual(['Notes/a.md', 'memory/old.md']);
  expect(await mayQuote('memory/new.md', feedback)).toBe(true);
});

test('a file that is mostly not lessons stays guarded', async () => {
  const readme = `# Tool\n\n## Gotchas\n\n${RULE}\n## Install\n\nRun it.\n`;
  const entry =
    '## 2026-03-01: Old host\n\n**What went wrong:** It was down.\n\n**Verified fix:** Use the new one.\n';
  const guarded = {
    'TOOLS.md': RULE,
    'README.md': readme,
    'GOTCHAS.md': readme,
    'AGENTS.md': RULE,
    'Site/README.md': readme,
    'Site/todo.md': RULE,
  };
  const exempt = {
    'MEMORY.md': readme,
    'LESSONS.md': readme,
    '.claude/napkin.md': RULE,
    'Site/host.md': entry,
    'Inc/a.md': RULE,
  };
  const sources: SourceSetting[] = [
    ...['README.md', 'GOTCHAS.md', 'LESSONS.md'].map((path) => ({ path, section: 'Gotchas' })),
    { path: 'AGENTS.md', as: 'note' },
    { path: 'Site' },
    { path: 'Inc', as: 'note' },
  ];
  const files = { ...guarded, ...exempt };
  const { mayQuote } = judgeAccess(makeVault(files, { settings: { sources } }).vault, holdsOnlyLessons);
  const allowed: string[] = [];
  for (const path of Object.keys(files)) if (await mayQuote(path, entry)) allowed.push(path);
  expect(allowed).toEqual(Object.keys(exempt));
  expect([await mayQuote('Site/new.md', entry), await mayQuote('Site/new.md', readme)]).toEqual([
    true,
    false,
  ]);
});
