import { expect, test } from 'vitest';
import { fixLinkEdit } from '../../../src/core/lint/fix.ts';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { loadNote } from '../../../src/core/lint/note.ts';
import { createResolver } from '../../../src/core/vault/resolve-link.ts';
import { createSuggester } from '../../../src/core/lint/suggest.ts';
import { atOnce } from '../../../src/core/steps.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { makeVault } from '../../support/vault.ts';

const FILES = {
  'Docs/Style guide.md': '---\naliases: [House rules]\n---\n# Tone: calm\nText ^intro\n',
  "Docs/Editor's plan (new).md": 'Text',
  'Docs/2026-03-15.md': 'Text',
  'Docs/diagram.png': '',
  'Docs/04.review.md': 'Text',
};

async function lintNote(text) {
  const files = { ...FILES, 'From.md': text };
  const made = makeVault(files);
  const paths = Object.keys(files);
  const notes = new Map(
    await Promise.all(paths.map(async (path) => [path, await loadNote(made.vault, path)])),
  );
  const suggest = atOnce(createSuggester(paths, notes, createResolver(paths)));
  const broken = () => lintVault(made.vault, { only: ['broken-wikilink', 'broken-heading', 'broken-block'] });
  const fix = (finding) => applyEdits(made.vault, [fixLinkEdit(finding, suggest(finding)[0])]);
  return { ...made, findings: await broken(), broken, suggest, fix };
}

test.each([
  ['[[Stlye guide]]', '[[Style guide]]'],
  [
    '\ufeffa\r\n![[style-guide#Tone calm| the tone ]]\r\n',
    '\ufeffa\r\n![[Style guide#Tone calm| the tone ]]\r\n',
  ],
  ['[[04.reveiw]]', '[[04.review]]'],
  ['[[Old/Style guide]]', '[[Docs/Style guide]]'],
  ['[[The style guide]]', '[[Style guide]]'],
  ['![[diagrm.png|100]]', '![[diagram.png|100]]'],
  ['| [[Style gide\\|it]] |', '| [[Style guide\\|it]] |'],
  ['[[house rules#^intro]]', '[[Style guide#^intro|house rules]]'],
  ['[[House rules|these]]', '[[Style guide|these]]'],
  ['a | b\n--|--\nc | [[House rules]]', 'a | b\n--|--\nc | [[Style guide\\|House rules]]'],
  ['[[style guide#Tone clam|it]]', '[[style guide#Tone calm|it]]'],
  ['[[Style guide#^intor]]', '[[Style guide#^intro]]'],
  ['[a [b]](Style%20gide.md#^intro "Title")', '[a [b]](Style%20guide.md#^intro "Title")'],
  ['[a](<Style gide.md>)', '[a](<Style guide.md>)'],
  ['[a](Editors%20plan%20new.md)', "[a](Editor's%20plan%20%28new%29.md)"],
  ['# Next steps\n[a](#next-steps)', '# Next steps\n[a](#Next%20steps)'],
  ["---\nup: '[[Editors plan new]]'\n---", "---\nup: '[[Editor''s plan (new)]]'\n---"],
])('%j is fixed as %j', async (before, after) => {
  const { findings, fix, read, broken } = await lintNote(before);
  await fix(findings[0]);
  expect([read('From.md'), await broken()]).toEqual([after, []]);
});

test('nothing is suggested for another date, another kind of file or a name like no other', async () => {
  const { findings, suggest } = await lintNote('[[2026-03-14]] ![[Style guide.png]] [[Zebra]] [[#Nothing]]');
  expect(findings.map(suggest)).toEqual([[], [], [], []]);
});

test('only the chosen link is fixed, also after the note has changed', async () => {
  const text = '[[Style gide]]\n\n\n\n`[[Style gide]]` [[Style gide]]\n';
  const { findings, fix, read, write } = await lintNote(text);
  write('From.md', `New\n${text}`);
  await fix(findings[1]);
  expect(read('From.md')).toBe('New\n[[Style gide]]\n\n\n\n`[[Style gide]]` [[Style guide]]\n');
});

test('a link that has gone is refused, and nothing is written', async () => {
  const { findings, fix, read, write } = await lintNote('[[Style gide]]');
  write('From.md', '[[Other]]');
  await expect(fix(findings[0])).rejects.toThrow('From.md no longer links to "Style gide"');
  expect(read('From.md')).toBe('[[Other]]');
});
