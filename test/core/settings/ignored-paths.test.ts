import { expect, test } from 'vitest';
import { ignoredAfterRename } from '../../../src/core/settings/ignored-paths.ts';

test.each([
  ['private', 'Private', 'Personal', ['Personal']],
  ['.\\Work\\private\\', 'Work', 'Job', ['Job/private']],
  ['Cafe\u0301/*.md', 'Café', 'Bar', ['Bar/*.md']],
  ['Priv*', 'Work/Private', 'Work/Personal', ['Priv*', 'Work/Personal']],
  ['Clients/*/Pay', 'Clients/Acme', 'Old/Acme', ['Clients/*/Pay', 'Old/Acme/Pay']],
  ['Clients/**/Pay', 'Clients/Acme', 'Acme', ['Clients/**/Pay', 'Acme/**/Pay']],
  ['**/old', 'News', 'Bulletin', ['**/old']],
  ['Archive', 'Archive/News', 'News', ['Archive']],
  ['Archive/*', 'Archive/News', 'News', ['Archive/*']],
  ['Archive/**', 'Archive/News', 'News', ['Archive/**']],
  ['Private', 'Priv', 'Other', ['Private']],
])('%s, when %s becomes %s', (pattern, from, to, after) => {
  expect(ignoredAfterRename([pattern], from, to, false)).toEqual(after);
});

test('a folder that differs only in letter case stays ignored too', () => {
  expect(ignoredAfterRename(['private'], 'Private', 'Personal', true)).toEqual(['private', 'Personal']);
});
