import { expect, test } from 'vitest';
import { ourPatterns } from '../../../src/cli/git/attributes.mts';
import { loadCatalog, loadFiles } from '../../../src/core/lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { isLessonPath, roleOf, workflowOfFile } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { usableSettings } from '../../../src/core/lessons/catalog/usable-settings.ts';
import { destinations } from '../../../src/core/lessons/changes/where-to-write.ts';
import { moveFiles } from '../../../src/core/lessons/changes/move-files.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { listWorkflows } from '../../../src/core/recall/workflows.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { kindOf } from '../../../src/core/sync/file-kinds.ts';
import { planResolution } from '../../../src/core/sync/plan.ts';
import { createResolver } from '../../../src/core/vault/resolve-link.ts';
import { makeVault } from '../../support/vault.ts';

const RULE = '- Quote every path in a shell command.\n';
const FEEDBACK = '---\nname: Real database in tests\ntype: feedback\n---\nUse a real database.\n';

test.each([
  ['tasks/lessons/shell.md', 'lessons'],
  ['tasks/lessons/memory.md', 'lessons'],
  ['Tasks/Lessons/gotchas.md', 'lessons'],
  ['.claude/lessons.md', 'lessons'],
  ['.claude/MISTAKES.md', 'lessons'],
  ['.claude/tasks/lessons.md', 'lessons'],
  ['.claude/napkin.md', 'lessons'],
  ['.agent/napkin.md', 'lessons'],
  ['.agents/napkin.md', 'lessons'],
  ['.codex/napkin.md', 'lessons'],
  ['.cursor/napkin.md', 'lessons'],
  ['.jules/bolt.md', 'lessons'],
  ['.Jules/palette.md', 'lessons'],
  ['GOTCHAS.md', 'lessons'],
  ['.cursor/rules/lessons-learned.mdc', 'lessons'],
  ['.cursor/rules/web/010-common_mistakes.mdc', 'lessons'],
  ['.claude/rules/react-gotchas.md', 'lessons'],
  ['docs/solutions/missing-region.md', 'note'],
  ['docs/solutions/build/ci/missing-region.md', 'note'],
  ['docs/solutions/ui/broken-email-template.md', 'note'],
  ['TOOLS.md', 'memory'],
  ['.claude/MEMORY.md', 'memory'],
  ['.claude/memory/MEMORY.md', 'memory'],
  ['.claude/agent-memory/reviewer/MEMORY.md', 'memory'],
  ['.claude/CLAUDE.md', 'instructions'],
  ['.claude/memory/feedback_tests.md', 'possible-note'],
  ['.claude/agent-memory/reviewer/style.md', 'possible-note'],
  ['memory/feedback_tests.md', 'possible-note'],
  ['Lessons learned/Week 1.md', 'possible-note'],
  ['.claude/mistakes/sent-twice.md', 'possible-note'],
])('%s is read as %s, for the folder that owns it', (place, role) => {
  for (const [path, owner] of [
    [place, ''],
    [`Work/Site/${place}`, 'Work/Site'],
  ] as const) {
    expect(isLessonPath(DEFAULT_SETTINGS, path)).toBe(true);
    expect([roleOf(DEFAULT_SETTINGS, path), workflowOfFile(DEFAULT_SETTINGS, path)]).toEqual([role, owner]);
  }
});

test.each([
  'tasks/lessons/README.md',
  'docs/solutions/index.md',
  'docs/solutions/build/_template.md',
  'docs/solutions/solution-template.md',
  'docs/solutions/templates/bug.md',
  'memory/2026-03-01.md',
  'Memory/Feedback from boss.md',
  'Home/Memory/mistakes/boss.md',
  'Logs/memory/2026-03.md',
  'napkin.md',
  'Tools.md',
  '.cursor/rules/style.mdc',
  '.claude/skills/mistake-ledger/LESSONS.md',
  '.agents/skills/napkin/napkin.md',
  '.claude/worktrees/fix/LESSONS.md',
  '.claude/worktrees/fix/.claude/lessons.md',
  '.trash/tasks/lessons/shell.md',
  'node_modules/tool/.claude/lessons.md',
  '.jules/.draft.md',
])('%s is not read', (path) => {
  expect(isLessonPath(DEFAULT_SETTINGS, path)).toBe(false);
});

test.each([
  'Lessons/MISTAKE_LEDGER.md',
  'memory/MEMORY.md',
  'memory/lessons.md',
  'docs/solutions/LESSONS.md',
  'tasks/lessons/LESSONS-shell.md',
])('%s, which is known by its name, keeps its own folder as its workflow', (path) => {
  expect(workflowOfFile(DEFAULT_SETTINGS, path)).toBe(path.replace(/\/[^/]+$/, ''));
});

test('stored names go on working beside the usual places', () => {
  const stored = { lessonFiles: ['LESSONS.md'], instructionsFile: 'TOOLS.md', draftsFile: 'Gotchas.md' };
  const { settings, problems } = usableSettings([{ path: 'data.json', stored, damage: null }], {}, null);
  expect(problems).toEqual([]);
  expect(['TOOLS.md', 'GOTCHAS.md', '.jules/bolt.md'].map((path) => roleOf(settings, path))).toEqual([
    'instructions',
    'drafts',
    'lessons',
  ]);
});

test("a teacher's notes leave no trace, even those that cannot be read", async () => {
  const { vault } = makeVault({
    'Spanish/Lessons/Week 1.md': '# Week 1\n\n- Greetings\n\n```\nnever closed\n',
    'Spanish/Lessons/Week 1 (conflicted copy).md': '# Week 1\n',
    'Spanish/Lessons/Week 2.md': Buffer.from([0x23, 0x20, 0xf1, 0x0a]),
    'Spanish/Lessons/Week 3.md': '<<<<<<< HEAD\n- One\n=======\n- Two\n>>>>>>> theirs\n',
  });
  expect(await loadCatalog(vault)).toEqual({
    lessons: [],
    workflows: [],
    problems: [],
    unread: [],
    files: new Map(),
  });
  expect((await listWorkflows(vault)).workflows).toEqual([]);
  expect(kindOf(vault.settings, 'Spanish/Lessons/Week 3.md')).toBeNull();
});

test('a possible note that is asked for by name is read, whatever it holds', async () => {
  const { vault } = makeVault({ 'Lessons/Shell.md': RULE });
  expect((await loadFiles(vault, ['Lessons/Shell.md'])).lessons).toHaveLength(1);
});

test('a conflict copy in a usual place is reported, and not read as more lessons', async () => {
  const copies = ['.claude/memory/tests', '.jules/bolt'].map(
    (name) => `${name}.sync-conflict-20260301-120000.md`,
  );
  const { vault } = makeVault({
    '.claude/memory/tests.md': FEEDBACK,
    '.jules/bolt.md': RULE,
    [copies[0]]: FEEDBACK.replace('Use', 'Always use'),
    [copies[1]]: `${RULE}- Pin the runner image.\n`,
  });
  const { lessons, problems } = await loadCatalog(vault);
  expect(lessons).toHaveLength(2);
  expect(problems.map(({ file }) => file)).toEqual(copies);
});

test("a new lesson is not offered an agent's own files", async () => {
  const hardWon = '## Hard-Won Lessons\n\n1. **Pin versions** A release broke the build.\n';
  const { vault } = makeVault({
    'TOOLS.md': hardWon,
    '.claude/MEMORY.md': hardWon,
    'tasks/lessons/a.md': hardWon,
  });
  const catalog = await loadCatalog(vault);
  expect(catalog.lessons).toHaveLength(3);
  expect(destinations(catalog, vault.settings, '')).toEqual([{ kind: 'ledger', file: 'MISTAKE_LEDGER.md' }]);
});

test("links in an agent's lesson files follow a move, and those in its skills are left alone", async () => {
  const link = '- See [[Notes/Old]].\n';
  const { vault, read } = makeVault({
    'Notes/Old.md': 'x\n',
    '.claude/lessons.md': link,
    '.claude/skills/a/LESSONS.md': link,
  });
  await moveFiles(vault, [{ from: 'Notes/Old.md', to: 'Notes/New.md' }]);
  expect([read('.claude/lessons.md'), read('.claude/skills/a/LESSONS.md')]).toEqual([
    '- See [[Notes/New]].\n',
    link,
  ]);
});

const MDC = '.cursor/rules/lessons-learned.mdc';

test("a rule links back to its lesson among Cursor's rules", async () => {
  const { vault } = makeVault({ [MDC]: RULE });
  const catalog = await loadCatalog(vault);
  await promote(vault, { sources: catalog.lessons, file: 'AGENTS.md', rule: 'Quote paths.' });
  expect((await loadCatalog(vault)).lessons[1].sources).toMatchObject([
    { path: MDC, id: catalog.lessons[0].id },
  ]);
});

test.each([MDC, '.jules/bolt.md'])('a conflict copy of %s can be merged', async (path) => {
  const both = `${RULE}- Pin the runner image.\n`;
  const { vault } = makeVault({ [path]: RULE, [path.replace('.md', ' (conflicted copy).md')]: both });
  expect((await planResolution(vault, [], null)).texts.get(path)?.after).toBe(both);
});

test('a hidden lesson file takes no link from a note that Obsidian sees', () => {
  const resolve = createResolver(['.claude/lessons.md', 'Projects/Site/lessons.md']);
  expect(resolve('lessons', 'Home.md')).toBe('Projects/Site/lessons.md');
  expect(resolve('.claude/lessons', 'Home.md')).toBe('.claude/lessons.md');
});

test('the merge driver gets a folder of topic files and a napkin by their paths, and no namesake', () => {
  const patterns = ourPatterns(DEFAULT_SETTINGS, [
    'tasks/lessons/shell.md',
    '.agent/napkin.md',
    'Site/Lessons.md',
  ]);
  expect(patterns.filter((each) => /shell|Lessons|tasks\/|napkin/.test(each))).toEqual([
    '**/Lessons.md',
    'tasks/lessons/*.md',
    '.agent/napkin.md',
  ]);
});

test('a hook lists only the way to its folder, the side folders that exist, and the sources for it', async () => {
  const others = Array.from({ length: 20 }, (_, at) => [`Other ${at}/tasks/lessons/a.md`, RULE]);
  const { vault } = makeVault(
    {
      ...Object.fromEntries(others),
      '.git/objects/x': '',
      '.claude/skills/a/SKILL.md': '',
      '.claude/worktrees/a/LESSONS.md': RULE,
      '.claude/napkin.md': RULE,
      'docs/guide/x.md': '',
      'Site/src/x.md': '',
      'Notes/Deploys.md': RULE,
      'Notes/Deep/x.md': '',
    },
    {
      settings: {
        sources: [
          { path: 'Notes/Deploys.md', workflow: 'Site' },
          { path: 'Other 1', workflow: 'Notes' },
        ],
      },
    },
  );
  const [listed, read]: string[][] = [[], []];
  const files: typeof vault.files = {
    ...vault.files,
    list: (folder) => (listed.push(folder), vault.files.list(folder)),
    read: (path) => (read.push(path), vault.files.read(path)),
  };
  expect(await lessonFilesAbove({ ...vault, files }, ['Site/index.html'])).toEqual([
    '.claude/napkin.md',
    'Notes/Deploys.md',
  ]);
  expect([listed.sort(), read]).toEqual([['', '.claude', 'Notes', 'Site', 'docs'], []]);
});
