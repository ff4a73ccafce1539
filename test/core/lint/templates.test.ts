import { expect, test } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { makeVault } from '../../support/vault.ts';

const DAY = '---\ncreated: {{date}} {{time}}\n---\n[[{{date:YYYY-MM}}]]\n';
const TEMPLATER = 'plugins/templater-obsidian/data.json';

async function lint(notes, config, options = {}) {
  const settings = Object.entries(config).map(([name, value]) => [
    `.config/${name}`,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const { vault } = makeVault({ ...notes, ...Object.fromEntries(settings) });
  return lintVault({ ...vault, configFolder: '.config' }, options);
}

test.each([
  [{ 'templates.json': { folder: 'Forms' } }, ['Forms/Day.md', 'Forms/Old/Week.md']],
  [{ 'templates.json': '\ufeff{"folder":"/forms/old/"}' }, ['Forms/Old/Week.md']],
  [{ 'daily-notes.json': { folder: 'Forms 2', template: 'Forms/Day' } }, ['Forms/Day.md', 'Templates/A.md']],
  [{ 'zk-prefixer.json': { template: 'Day.md' } }, ['Forms/Day.md', 'Templates/A.md']],
  [{ [TEMPLATER]: { templates_folder: 'Forms 2' } }, ['Forms 2/B.md']],
  [
    {
      [TEMPLATER]: {
        templates_folder: 'Forms/Old',
        folder_templates: [{ folder: 'Templates', template: 'Forms/Day.md' }],
        startup_templates: ['Forms 2/B.md'],
      },
    },
    ['Forms/Day.md', 'Forms/Old/Week.md', 'Forms 2/B.md'],
  ],
  [{ 'templates.json': { folder: '' }, 'daily-notes.json': { template: 3 } }, ['Templates/A.md']],
  [{ 'templates.json': '{,' }, ['Templates/A.md']],
])('with the settings %j, the templates are %j', async (config, templates) => {
  const paths = ['Forms/Day.md', 'Forms/Old/Week.md', 'Forms 2/B.md', 'Templates/A.md'];
  const findings = await lint(Object.fromEntries(paths.map((path) => [path, DAY])), config);
  expect(paths.filter((path) => !findings.some(({ file }) => file === path))).toEqual(templates);
});

const lintTemplate = (text, options = {}) =>
  lint({ 'Forms/A.md': text, 'Home.md': '# Top\n' }, { 'templates.json': { folder: 'Forms' } }, options);

test.each([
  `\ufeff${DAY.replaceAll('\n', '\r\n')}`,
  '---\ntags: [{{title}}, a]\nup: "[[<% tp.date.now("YYYY") %>]]"\nat: <% a ? b : c %>\n---\n',
  '---\n<%* if (a) { %>\nkind: a\n<%* } else { %>\nkind: b\n<%* } %>\n---\n',
  '---\ntitle: <% a(\n  1,\n) %>\n---\n',
  '<%*\nconst link = "[[" + name + "]]";\n\nrows[0](a);\n-%>\n',
  '[[Days/<% tp.date.now("YYYY", -1) %>|Before]] ![[{{title}}.png]] [a](<% tp.file.path() %>) [b]({{url}})',
  '[[<% a || b %>]] [[Home#{{date}}]] [[Home#^<% id %>]] [[#{{title}}]]',
])('placeholders are no findings: %j', async (text) => {
  expect(await lintTemplate(text)).toEqual([]);
});

test.each([
  [`${DAY}[[Gone]]`, 'broken-wikilink', 5, 'Gone'],
  ['<%*\na();\n\n%> [[Gone|{{title}}]]', 'broken-wikilink', 4, 'Gone'],
  ['[[Gone#{{date}}]]', 'broken-wikilink', 1, 'Gone#{{date}}'],
  ['{{date}} [[Home#Bottom]] {{time}}', 'broken-heading', 1, 'Home#Bottom'],
  ['<% never closed\n[[Gone]] <% a %>', 'broken-wikilink', 2, 'Gone'],
  ['---\na: {{date}} {{time}}\na: 2\n---\n', 'invalid-frontmatter', 3, null],
  ['---\na: {{date}}\n', 'invalid-frontmatter', 1, null],
])('a real fault in a template is still one: %j', async (text, type, line, target) => {
  expect(await lintTemplate(text)).toMatchObject([{ type, line, target }]);
});

test('a template is not held to the house rules', async () => {
  const findings = await lintTemplate('<%* a() -%>\n---\na: 1\n---\n', { only: ['missing-frontmatter'] });
  expect(findings.map(({ file }) => file)).toEqual(['Home.md']);
});

test("Templater's tags count in any note, until it is given a folder", async () => {
  const notes = { 'A.md': '[[<% tp.file.title %>]] [[{{title}}]]' };
  const targets = async (config) => (await lint(notes, config)).map(({ target }) => target);
  expect(await targets({})).toEqual(['{{title}}']);
  expect(await targets({ [TEMPLATER]: { templates_folder: 'Forms' } })).toEqual([
    '<% tp.file.title %>',
    '{{title}}',
  ]);
});
