import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { loadNote } from '../../../src/core/lint/note.ts';
import { createResolver } from '../../../src/core/vault/resolve-link.ts';
import { sharedCorpus } from '../../support/shared.ts';
import { makeVault } from '../../support/vault.ts';

describe('finding the file', () => {
  const resolve = createResolver([
    'Top.md',
    'Cafe\u0301 menu.md',
    'v1.2.md',
    'pics/cat.png',
    'Board.canvas',
    'a/b/Note.md',
    'a/Top.md',
    'deep/er/Twin.md',
    'x/Twin.md',
  ]);

  test.each([
    ['case is ignored', 'nOTE', 'a/b/Note.md'],
    ['paths are compared in NFC', 'Caf\u00e9 menu', 'Cafe\u0301 menu.md'],
    ['a non-breaking space is a space', 'Caf\u00e9\u00a0menu', 'Cafe\u0301 menu.md'],
    ['.md is optional', 'Note.md', 'a/b/Note.md'],
    ['another file is found with its extension', 'cat.png', 'pics/cat.png'],
    ['a picture needs its extension', 'cat', null],
    ['a canvas needs its extension', 'Board', null],
    ['a dot in a name is not an extension', 'v1.2', 'v1.2.md'],
    ['the end of a path is enough', 'b/Note', 'a/b/Note.md'],
    ['a wrong folder is not found', 'x/Note', null],
    ['./ starts at the note', './Top', 'a/Top.md'],
    ['./ looks nowhere else', './Note', null],
    ['../ starts above the note', '../Top', 'Top.md'],
    ['../ does not leave the vault', '../../Top', null],
    ['the exact path wins over the own folder', 'Top', 'Top.md'],
    ['otherwise the shortest path wins', 'Twin', 'x/Twin.md'],
    ['spaces round the target are ignored', ' Note ', 'a/b/Note.md'],
    ['a leading slash is the root', '/a/b/Note', 'a/b/Note.md'],
    ['a leading slash looks nowhere else', '/Note', null],
  ])('%s', (_rule, path, file) => expect(resolve(path, 'a/From.md')).toBe(file));

  test('the own folder wins over the shortest path', () => {
    expect(resolve('Twin', 'deep/er/From.md')).toBe('deep/er/Twin.md');
  });
});

const FILES = {
  'My note.md':
    "---\naliases: [Nick]\n---\n# Parent\n## Child\n## Q&A:  what's next?\nText. ^Block-1\n\nUnder\n===\n```\n# Coded ^coded\n```\n",
  'cat.png': '',
  'paper.pdf': '',
  'Books.base': '',
  '.hidden/Secret.md': '[[Gone]]',
  '.learnings/LEARNINGS.md': '[[Gone]]',
  '.gitignore': 'Untracked.md',
  'Untracked.md': 'Text.',
  'Archive/Old.md': '[[Gone]]',
};

async function brokenLinks(text, { settings = {}, path = 'From.md' } = {}) {
  const { vault } = makeVault(
    { ...FILES, [path]: text },
    { settings: { ignoredPaths: ['Archive'], ...settings } },
  );
  const findings = await lintVault(vault, { only: ['broken-wikilink', 'broken-heading', 'broken-block'] });
  return findings.map(({ type, target }) => `${type} ${target}`);
}

test.each([
  ['.gitignore plays no part', '[[Untracked]]'],
  ['an ignored note can be linked to', '[[Old]] [[Old#Unknown]] [x](node_modules/a/README.md)'],
  ['headings and blocks are found', '[[My note#Child]] [[My note#Parent#Child]] [[My note#Under]]'],
  ['a note can link within itself', '# Here\nText ^own\n\n[[#Here]] [[#^own]] [[#[^1]]]'],
  ['punctuation in a heading is a space', "[[My note#Q A what's next]]"],
  ['case is ignored in headings and blocks', '[[My note#CHILD]] [[My note#^block-1]]'],
  ['a page or a view is not a heading', '[[paper.pdf#page=3]] ![[Books.base#View]]'],
  ['a size or an escaped pipe is not part of the name', '![[cat.png|100x145]]\n\n| [[My note\\|it]] |'],
  ['Markdown links are looked up like wikilinks', '[a](My%20note.md#Child) [b](<my note.md>)'],
  ['a URL is external', '[a](https://example.com/a.md) [b](obsidian://open) [c](mailto:a)'],
  ['code holds no link', '`[[Gone]]`\n\n```\n[[Gone]]\n```\n\n    [[Gone]]'],
  ['an HTML comment holds no link', 'a <!-- [[Gone]] -->\n\n<!--\n\n[[Gone]]\n-->'],
  ['math holds no link', '$[[Gone]]$\n\n$$\n[[Gone]]\n$$'],
  ['a link in a %% comment is left out', 'a %% [[Gone]] %%\n\n%%\n\n[[Gone]]\n%%'],
])('%s', async (_rule, text) => expect(await brokenLinks(text)).toEqual([]));

test.each([
  ['an alias does not resolve', '[[Nick]]', 'broken-wikilink Nick'],
  ['dot folders are not indexed', '[[Secret]]', 'broken-wikilink Secret'],
  ['not even the one that holds lessons', '[[LEARNINGS]]', 'broken-wikilink LEARNINGS'],
  ['a missing file is one finding', '[[Gone#Part]]', 'broken-wikilink Gone#Part'],
  ['an embed is a link', '![[dog.png|100]]', 'broken-wikilink dog.png'],
  ['a Markdown link is a link', '[a](Gone%20too.md)', 'broken-wikilink Gone too.md'],
  ['a quoted property is a link', '---\nup: "[[Gone]]"\n---', 'broken-wikilink Gone'],
  ['so is a quoted list item', "---\nup:\n  - '[[Gone]]'\n---", 'broken-wikilink Gone'],
  ['an indented list item is not code', '- a\n\n        - [[Gone]]', 'broken-wikilink Gone'],
  ['a missing heading is its own finding', '[[My note#Gone]]', 'broken-heading My note#Gone'],
  ['a child comes after its parent', '[[My note#Child#Parent]]', 'broken-heading My note#Child#Parent'],
  ['a heading of the same note is checked', '[[#Gone]]', 'broken-heading #Gone'],
  ['a missing block is its own finding', '[[My note#^coded]]', 'broken-block My note#^coded'],
])('%s', async (_rule, text, finding) => expect(await brokenLinks(text)).toEqual([finding]));

test('a setting has links in %% comments checked', async () => {
  const settings = { lintCommentLinks: true };
  expect(await brokenLinks('%% [[Gone]] %%', { settings })).toEqual(['broken-wikilink Gone']);
});

test.each([
  ['Logs/2026.md', '[LINT]'],
  ['Logs/memory/2026-03-14.md', '[type: lint]'],
])('a link quoted in a lint line of %s is a report, and any other is a link', async (path, tag) => {
  const text = `- ${tag} broken-wikilink: A.md -> [[Reported]]\n- [NOTE] See [[Gone]]\n`;
  expect(await brokenLinks(text, { path })).toEqual(['broken-wikilink Gone']);
});

const corpus = sharedCorpus('links/recorded-vault.json');

test.skipIf(!corpus)('every link agrees with a recording of the real app', async () => {
  const { files, resolved, unresolved } = JSON.parse(readFileSync(corpus, 'utf8'));
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text ?? '']));
  const { vault } = makeVault(texts, { settings: { lintCommentLinks: true } });
  const resolve = createResolver(Object.keys(files));
  const findings = await lintVault(vault, { only: ['broken-wikilink'] });
  const tally = (names) => names.reduce((sums, name) => ({ ...sums, [name]: (sums[name] ?? 0) + 1 }), {});

  expect(Object.keys(resolved)).not.toEqual([]);
  for (const path of Object.keys(resolved)) {
    const { links } = await loadNote(vault, path);
    expect(tally(links.flatMap((link) => resolve(link.path, path) ?? [])), path).toEqual(resolved[path]);
    // The app records an unresolved link without its subpath and its `.md`.
    const missing = findings.filter(({ file }) => file === path).map(({ target }) => target.split('#')[0]);
    expect(tally(missing.map((name) => name.replace(/\.md$/, ''))), path).toEqual(unresolved[path]);
  }
});
