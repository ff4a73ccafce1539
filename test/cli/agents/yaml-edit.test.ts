import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { withoutYamlItems, withYamlItem } from '../../../src/cli/agents/yaml-edit.mts';

const KEYS = ['hooks', 'before'] as const;
const OURS = { command: `sh -c 'a "$0"' "/My vault: #1"`, timeout: 10 };
const isOurs = (item) => item?.command === OURS.command;

describe.each([
  ['as it is', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with a BOM', (text) => `\uFEFF${text}`],
  ['with no final newline', (text) => text.trimEnd()],
])('a file %s', (_, save) => {
  it.each([
    '',
    '# Only a comment\n',
    'model:   "a"  # mine\n\n# The end\n',
    'hooks: {}  # none\nmodel: a\n',
    'hooks:\n    after: []\n\n# The model\nmodel: a\n',
    'hooks:\n  before: []\n',
    'hooks:\n  before: [ { command: a }, ]\n',
    'hooks:\n  before:\n  - command: a  # mine\n  # More\n  after:\n',
    'hooks:\n  before:\n    - command: |\n        a\n        b\nmodel: a\n',
    '{ "model": "a" }\n',
  ])('gets an item, and is the same once that is removed: %j', (clean) => {
    const text = save(clean);
    const added = withYamlItem(text, KEYS, OURS);
    expect(parse(added).hooks.before).toEqual([...(parse(text)?.hooks?.before ?? []), OURS]);
    expect(withoutYamlItems(added, KEYS, isOurs)).toBe(text);
  });
});

it('fills a key that has no value', () => {
  expect(withYamlItem('hooks: # mine\nmodel: a\n', KEYS, 'b')).toBe(
    'hooks: # mine\n  before:\n    - b\nmodel: a\n',
  );
});

it("removes an item between the user's", () => {
  const text = 'hooks:\n  before:\n  - a\n  - b\n  # For c\n  - c\n';
  expect(withoutYamlItems(text, KEYS, (item) => item === 'b')).toBe(text.replace('  - b\n', ''));
});

it.each([
  'hooks: [',
  'hooks: a\nhooks: b',
  '- a',
  'hooks: off',
  'hooks:\n  before: a',
  'hooks: &h\n  before: []\nother: *h',
])('does not edit %j', (text) => expect(withYamlItem(text, KEYS, OURS)).toBeNull());
