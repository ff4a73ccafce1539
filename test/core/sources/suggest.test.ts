import { describe, expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { sourcesAfter } from '../../../src/core/sources/change.ts';
import { suggestSources } from '../../../src/core/sources/suggest.ts';
import { makeVault } from '../../support/vault.ts';

const RULES = '- Always pin the runner image.\n- Never deploy on a Friday.\n';
const told = (title: string) => `## ${title}\n\n**Problem:** It broke.\n\n**Fix:** Check it first.\n\n`;

async function suggested(files: Parameters<typeof makeVault>[0], settings = {}) {
  const { vault } = makeVault(files, { settings });
  const sources = await suggestSources(vault, await loadCatalog(vault));
  return sources.map(({ file, section, as, lessons }) => [file, section, as, lessons]);
}

describe('is suggested', () => {
  it.each([
    ['Notes/Deploy post-mortems and lessons.md', `# What we learned\n\n${RULES}`, null, null, 2],
    ['Notes/deploy_pitfalls.md', RULES, null, null, 2],
    ['Notes/Our biggest mistakes from the spring launch.md', RULES, null, null, 2],
    ['Notes/Lecciones aprendidas.md', '- Fija la imagen antes de desplegar.\n', null, null, 1],
    ['Notes/踩坑记录.md', '- 部署前先固定镜像版本。\n', null, null, 1],
    ['Notes/Untitled.md', `# Things I learned\n\n${RULES}`, null, null, 2],
    ['Notes/Ops.md', `# Ops\n\n${told('Disk full')}${told('Stale cache')}`, null, null, 2],
    ['Notes/Ops.md', '| Mistake | Fix |\n|---|---|\n| No pin | Pin it |\n| Friday | Wait |\n', null, null, 2],
    ['Notes/Links.md', '---\nmistake: Sent old links\nfix: Rebuild the block\n---\n', null, 'note', 1],
    [
      'Retro 12.md',
      `# Retro\n\n## Present\n\n- Ana\n- Bo\n- Cy\n\n## Lessons learned\n\n${RULES}`,
      'Lessons learned',
      null,
      2,
    ],
    [
      'Postmortems/Outage.md',
      '# Outage\n\n## Timeline\n\n- 10:00 down\n\n## Root cause\n\nNo pin.\n\n## Prevention\n\nPin it.\n',
      null,
      'note',
      1,
    ],
    ['GEMINI.md', `# Project\n\n## Build\n\n- Run make.\n\n## Gotchas\n\n${RULES}`, 'Gotchas', null, 2],
    [
      '.github/copilot-instructions.md',
      `## Style\n\n- Tabs.\n\n## Common mistakes\n\n${RULES}`,
      'Common mistakes',
      null,
      2,
    ],
    ['.windsurf/rules/lessons.md', RULES, null, null, 2],
  ])('%s, however it is saved', async (file, text, ...offer) => {
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n').trimEnd()}`])
      expect(await suggested({ [file]: saved })).toEqual([[file, ...offer]]);
  });
});

it("does not suggest a teacher's notes, our own files, copies, libraries or what holds no lesson", async () => {
  const section = `# Day\n\n## Lessons learned\n\n${RULES}`;
  const files = {
    'Lessons/Lesson 3.md': `# Fractions\n\n## Common mistakes\n\n${RULES}`,
    'Lessons/Verbs.md': `# Verbs\n\nStudents get a worksheet.\n\n## Common mistakes\n\n${RULES}`,
    'Piano lessons.md': '- Monday at five, scales.\n- Thursday at six, Bach.\n',
    'Course.md': '# Course\n\n## Lessons\n\n- Variables and types\n- Loops and lists\n',
    'Pitfalls to write up.md': '# Pitfalls\n',
    'Code.md': `\`\`\`md\n## Lessons learned\n\n${RULES}\`\`\`\n`,
    'Logs/memory/2026-03-14.md': section,
    'Fleet/state.md': section,
    'git.lesson.md': section,
    '.claude/skills/mistake-ledger/SKILL.md': section,
    'Templates/Retro.md': section,
    'Retro (conflicted copy 2026-03-14).md': section,
    '.trash/Retro.md': section,
    'Private/Retro.md': section,
    '.gitignore': 'venv/\n',
    'venv/lib/Retro.md': section,
    'Latin pitfalls.md': Buffer.from('- Caf\xe9 first.\n', 'latin1'),
    'AGENTS.md': section.replace('Lessons learned', 'Hard-Won Lessons'),
    'GEMINI.md': section.replace('Lessons learned', 'Hard-Won Lessons'),
    'Retro.md': section,
  };
  expect(await suggested(files, { ignoredPaths: ['Private'] })).toEqual([
    ['Retro.md', 'Lessons learned', null, 2],
  ]);
});

it('reads a suggestion only once it is accepted, and then as it was offered', async () => {
  const { vault } = makeVault({
    'a pitfalls.md': RULES,
    'b.md': `## Plan\n\n- Ship it today.\n\n## Gotchas\n\n${RULES}`,
  });
  const offered = await suggestSources(vault, await loadCatalog(vault));
  expect((await loadCatalog(vault)).lessons).toEqual([]);
  const sources = await sourcesAfter(
    vault,
    offered.map(({ file, section, as }) => ({ path: file, section, as })),
  );
  const accepted = { ...vault, settings: { ...vault.settings, sources } };
  const catalog = await loadCatalog(accepted);
  expect(catalog.lessons.map(({ file }) => file)).toEqual(['a pitfalls.md', 'a pitfalls.md', 'b.md', 'b.md']);
  expect(await suggestSources(accepted, catalog)).toEqual([]);
});

it('yields for each note, tells its progress, and stops when asked', async () => {
  const { vault } = makeVault({ 'a pitfalls.md': RULES, 'b pitfalls.md': RULES, 'c pitfalls.md': RULES });
  const [catalog, stop, steps] = [await loadCatalog(vault), new AbortController(), []];
  const found = await suggestSources(
    { ...vault, yieldToUi: () => void steps.push('yield') },
    catalog,
    (done, total) => {
      steps.push(`${done}/${total}`);
      if (done === 2) stop.abort();
    },
    stop.signal,
  );
  expect(steps.slice(-4)).toEqual(['1/3', 'yield', '2/3', 'yield']);
  expect(found).toHaveLength(2);
});
