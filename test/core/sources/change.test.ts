import { expect, it } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { planSourceChange, type SourceChange } from '../../../src/core/sources/change.ts';
import { previewSource } from '../../../src/core/sources/preview.ts';
import { listSources } from '../../../src/core/sources/source.ts';
import { suggestSources } from '../../../src/core/sources/suggest.ts';
import { makeVault } from '../../support/vault.ts';

const RULES = '- Always pin the runner image.\n- Never deploy on a Friday.\n';
const GUARD = '**Guard:** block command `rm -rf`\n- stops: `rm -rf x`\n- allows: `ls`\n';
const LEDGER = `# Mistake Ledger\n\n## 2026-03-01: Wiped it\n\n**Verified fix:** Use trash.\n\n${GUARD}\n## 2026-03-02: Late\n\n**Verified fix:** Start early.\n`;

function site(files: Parameters<typeof makeVault>[0], settings = {}) {
  const { vault, write } = makeVault(files, { settings });
  const change = async (path: string, rest: Partial<SourceChange> = {}) => {
    const plan = await planSourceChange(vault, { path, ...rest });
    vault.settings = { ...vault.settings, sources: plan.sources };
    return plan;
  };
  const remove = (path: string) => change(path, { remove: true });
  const states = async () => {
    const catalog = await loadCatalog(vault);
    const all = [...(await listSources(vault, catalog)), ...(await suggestSources(vault, catalog))];
    return Object.fromEntries(all.map(({ file, state }) => [file, state]));
  };
  return { vault, write, change, remove, states };
}

it('a second change keeps the other choices, and each can be taken back', async () => {
  const { change } = site({ 'Site/x.md': 'x', 'Notes/a.md': `# A\n\n## 🔥 Shell\n\n${RULES}` });
  await change('notes/A.md', { section: '## shell', workflow: 'site/' });
  expect((await change('./Notes/a.md', { as: 'bullets' })).sources).toEqual([
    { path: 'Notes/a.md', section: '🔥 Shell', workflow: 'Site', as: 'bullets' },
  ]);
  expect((await change('Notes/a.md')).isChanged).toBe(false);
  expect((await change('Notes/a.md', { section: '', as: null, workflow: null })).sources).toEqual([
    { path: 'Notes/a.md' },
  ]);
});

it('a file that is read by default is dismissed and brought back, and leaves no entry behind', async () => {
  const { change, remove, states } = site({ 'MISTAKE_LEDGER.md': LEDGER });
  expect((await remove('MISTAKE_LEDGER.md')).losses).toEqual({ guards: 1, retirements: 0, narrowed: [] });
  expect(await states()).toEqual({ 'MISTAKE_LEDGER.md': 'dismissed' });
  expect((await remove('MISTAKE_LEDGER.md')).isChanged).toBe(false);
  expect(await change('MISTAKE_LEDGER.md')).toMatchObject({ sources: [], after: [{ lessons: 2 }] });
});

it.each(['docs', 'docs/*.md'])(
  'removing the added %s keeps its ledger, and suggests nothing again',
  async (path) => {
    const { change, remove, states } = site({
      'docs/MISTAKE_LEDGER.md': LEDGER,
      'docs/ci pitfalls.md': RULES,
      'docs/old pitfalls.md': RULES,
      'docs/plain.md': '- Water the plants.\n',
    });
    const base = { 'docs/MISTAKE_LEDGER.md': 'read', 'docs/old pitfalls.md': 'dismissed' };
    const whole = { ...base, 'docs/ci pitfalls.md': 'read', 'docs/plain.md': 'read' };
    await remove('docs/old pitfalls.md');
    expect((await change(path)).dismissed).toEqual(['docs/old pitfalls.md']);
    expect(await states()).toEqual(whole);
    await remove(path);
    expect(await states()).toEqual({ ...base, 'docs/ci pitfalls.md': 'dismissed' });
    await expect(remove(path)).rejects.toThrow('holds docs/MISTAKE_LEDGER.md');
    await change(path);
    expect(await states()).toEqual(whole);
  },
);

it('removing a folder that was never added also covers its later files', async () => {
  const { change, remove, write, states } = site({ 'Class/lessons.md': RULES, 'Class/a pitfalls.md': RULES });
  await change('Class/a pitfalls.md');
  expect((await remove('Class')).after).toEqual([]);
  write('Class/b pitfalls.md', RULES);
  expect(await states()).toEqual({ Class: 'dismissed', 'Class/a pitfalls.md': 'dismissed' });
  expect((await change('Class')).after.map(({ file }) => file)).toEqual(['Class/lessons.md']);
});

it('the entry of a file that has gone can be removed', async () => {
  const { remove } = site(
    { 'A.md': RULES },
    { sources: [{ path: 'Gone.md' }, { path: 'a.md' }, { path: 'Gone/*.md' }] },
  );
  await remove('a.md');
  await remove('Gone.md');
  expect((await remove('Gone/*.md')).sources).toEqual([]);
});

it('./*.md stays at the top of the vault', async () => {
  const { change } = site({ 'a.md': RULES, 'Deep/b.md': RULES });
  expect((await change('./*.md')).after.map(({ file }) => file)).toEqual(['a.md']);
});

it.each([
  [{ path: 'Nope.md' }, 'path', 'no file or folder Nope.md'],
  [{ path: 'Notes/x*.md' }, 'path', 'No Markdown file matches'],
  [{ path: '../a.md' }, 'path', 'outside the vault'],
  [{ path: '.' }, 'path', 'whole vault'],
  [{ path: 'Private/a.md' }, 'path', 'ignored paths'],
  [{ path: 'Notes/a.txt' }, 'path', 'not a Markdown file'],
  [{ path: 'Notes/latin.md' }, null, 'UTF-8'],
  [{ path: 'Notes/a.md', section: 'Shel' }, 'section', 'Its headings are "A", "Shell"'],
  [{ path: 'Notes/a.md', workflow: 'Ntoes' }, 'workflow', 'Did you mean Notes?'],
  [{ path: 'Wide/a.md', as: null }, 'as', 'from the source Wide'],
  [{ path: 'MISTAKE_LEDGER.md', section: '2026-03-02: Late' }, 'as', '1 guard would stop'],
])('refuses %o', async (change, field, words) => {
  const { vault } = site(
    {
      'Notes/a.md': `# A\n\n## Shell\n\n${RULES}`,
      'Notes/a.txt': RULES,
      'Notes/latin.md': Buffer.from('- Caf\xe9\n', 'latin1'),
      'Private/a.md': RULES,
      'Wide/a.md': RULES,
      'MISTAKE_LEDGER.md': LEDGER,
    },
    { ignoredPaths: ['Private'], sources: [{ path: 'Wide', as: 'note' }] },
  );
  await expect(planSourceChange(vault, change)).rejects.toMatchObject({
    field,
    message: expect.stringContaining(words),
  });
});

it('a preview masks secrets, accounts for every line, and counts each reading and what it would lose', async () => {
  const key = `ghp_${'a1B2c3D4e5'.repeat(3)}f6G7h8`;
  const text = `# Lessons\n\n## Shell\n\n- (Retired 2026-03-01: old) Never print ${key} in a log.\n- Quote every path.\n\n## Git\n\n- Pull before you push.\n`;
  const { vault } = site({ 'lessons.md': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
  const preview = await previewSource(vault, 'lessons.md');
  expect(preview.lines).toEqual(text.replace(key, '[redacted]').trimEnd().split('\n'));
  expect(JSON.stringify(preview)).not.toContain(key);
  expect(preview.headings.map(({ title }) => title)).toEqual(['Lessons', 'Shell', 'Git']);
  expect(preview.lessons.map(({ line }) => line)).toEqual([5, 6, 10]);
  const marked = (at: number) =>
    [...preview.lessons, ...preview.leftOut].some(({ line, endLine }) => line <= at && at <= endLine);
  expect(preview.lines.filter((line, index) => line !== '' && !marked(index + 1))).toEqual([]);
  expect(preview.counts).toEqual({ auto: 3, bullets: 3, headings: 2, table: 0, note: 1 });
  expect((await previewSource(vault, 'lessons.md', { as: 'headings' })).losses).toEqual({
    guards: 0,
    retirements: 1,
    narrowed: [],
  });
  expect((await previewSource(vault, 'lessons.md', { section: 'Git' })).losses).toEqual({
    guards: 0,
    retirements: 0,
    narrowed: [],
  });
});

it('a suggested section is added as it was offered, also after it was dismissed', async () => {
  const text = `## Build\n\n- Run make first.\n\n## Gotchas\n\n${RULES}`;
  const { vault, change, remove } = site({ 'a.md': text, 'b.md': text, 'c.md': text });
  expect((await previewSource(vault, 'a.md')).source).toMatchObject({ section: 'Gotchas', lessons: 2 });
  await change('a.md', { workflow: '.' });
  await remove('b.md');
  await change('b.md');
  await change('c.md', { section: '' });
  expect((await change('c.md')).sources).toEqual([
    { path: 'a.md', section: 'Gotchas', workflow: '' },
    { path: 'b.md', section: 'Gotchas' },
    { path: 'c.md' },
  ]);
});

it('says when a new workflow narrows a guard, and not when it widens one', async () => {
  const { change } = site({ 'Shop/MISTAKE_LEDGER.md': LEDGER, 'Shop/Sale/x.md': 'x' });
  expect((await change('Shop/MISTAKE_LEDGER.md', { workflow: 'Shop/Sale' })).losses.narrowed).toEqual([
    'Shop/Sale',
  ]);
  expect((await change('Shop/MISTAKE_LEDGER.md', { workflow: null })).losses.narrowed).toEqual([]);
});
