import { expect, it } from 'vitest';
import { namedWorkflows } from '../../../src/core/agents/named-workflows.ts';

const WORKFLOWS = ['02.Newsletter', 'A', 'Acme', 'Acme/Invoices', 'Birch/Invoices', '請求書'];

it.each([
  ['Send the NEWSLETTER.', ['02.Newsletter']],
  ['Open 02.Newsletter/drafts/a.md', ['02.Newsletter']],
  ['Read a few newsletters', []],
  ['Do the invoices', []],
  ['Do Acme\\Invoices', ['Acme/Invoices']],
  ['今月の請求書を作って', ['請求書']],
])('"%s" names %j', (prompt, named) => {
  expect(namedWorkflows(prompt, WORKFLOWS)).toEqual(named);
});
