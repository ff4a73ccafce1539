import { expect, it } from 'vitest';
import { namedWorkflows } from '../../../src/core/recall/named-workflows.ts';

const WORKFLOWS = [
  '02.Newsletter',
  'A',
  'Acme',
  'Acme/Invoices',
  'Birch/Invoices',
  '請求書',
  'Stories',
  'Searches',
  'Rechnungen',
  'News',
  'Notes',
  'Work',
  'HR',
  '청구서',
  'Stories/Work',
];

it.each([
  ['Send the NEWSLETTER.', ['02.Newsletter']],
  ['Open 02.Newsletter/drafts/a.md', ['02.Newsletter']],
  ['Read a few newsletters', ['02.Newsletter']],
  ['Why does this not work? Note that it did.', []],
  ['Tidy my notes', ['Notes']],
  ['Now tidy Notes', ['Notes']],
  ['Read https://example.com/newsletter/1', []],
  ['Go on in Stories/Work', ['Stories/Work']],
  ['Ask HR', ['HR']],
  ['It took 1 hr', []],
  ['청구서를 만들어 줘', ['청구서']],
  ['Write a story', ['Stories']],
  ['Do the search', ['Searches']],
  ['Schreib die Rechnung', ['Rechnungen']],
  ['Do not make a new file', []],
  ['Do the invoices', []],
  ['Do Acme\\Invoices', ['Acme/Invoices']],
  ['今月の請求書を作って', ['請求書']],
])('"%s" names %j', (prompt, named) => {
  expect(namedWorkflows(prompt, WORKFLOWS)).toEqual(named);
});
