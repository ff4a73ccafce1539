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
];

it.each([
  ['Send the NEWSLETTER.', ['02.Newsletter']],
  ['Open 02.Newsletter/drafts/a.md', ['02.Newsletter']],
  ['Read a few newsletters', ['02.Newsletter']],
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
