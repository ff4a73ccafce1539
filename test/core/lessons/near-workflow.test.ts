import { expect, test } from 'vitest';
import { nearFolders } from '../../../src/core/lessons/catalog/near-workflow.ts';

const WORKFLOWS = ['02.Newsletter', 'Clients/Acme/Invoices', 'Weekly report', 'Week 1', 'App', 'Café'];
const FOLDERS = [...WORKFLOWS, 'Clients', 'Clients/Acme', 'Clients/Bolt', 'Research'];
const near = (path) => nearFolders(path, FOLDERS, WORKFLOWS);

test.each([
  ['Newsletter', '02.Newsletter'],
  ['03.Newsletter', '02.Newsletter'],
  ['02-newsletters', '02.Newsletter'],
  ['02Newsletter', '02.Newsletter'],
  ['Newslteter', '02.Newsletter'],
  ['News', '02.Newsletter'],
  ['02', '02.Newsletter'],
  ['Newsletter/Archive', '02.Newsletter/Archive'],
  ['My vault/02.Newsletter', '02.Newsletter'],
  ['Invoices', 'Clients/Acme/Invoices'],
  ['Clients/Invoices', 'Clients/Acme/Invoices'],
  ['Client/Acme/Invoices', 'Clients/Acme/Invoices'],
  ['weekly_report', 'Weekly report'],
  ['Reserch', 'Research'],
  ['Apps', 'App'],
  ['Cafe', 'Café'],
])('%s may be meant for %s', (typed, meant) => {
  expect(near(typed)).toEqual([meant]);
});

test.each([
  '',
  '02.newsletter',
  'Podcast',
  'Week 2',
  'Api',
  'Clients/Bolt/Invoices',
  'Research/App',
  '02.Newsletter/Archive',
])('%j is no slip', (typed) => {
  expect(near(typed)).toEqual([]);
});

test.each([
  ['Blg', 'Blog'],
  ['Opps', 'Ops'],
  ['SOE', 'SEO'],
  ['Taxes', 'Tax'],
  ['Team Osp', 'Team Ops'],
  ['Clinet A', 'Client A'],
  ['Newsletter/Newsletter', 'Newsletter'],
  ['Clients/Acme/Clients/Acme', 'Clients/Acme'],
])('%s is a slip for %s', (typed, real) => {
  expect(nearFolders(typed, ['Clients', real], [real])).toEqual([real]);
});

test.each([
  ['Ops', 'Docs'],
  ['Log', 'Blog'],
  ['PR', 'PRD'],
  ['Web3', 'Web'],
  ['2026', '2025'],
  ['Client B', 'Client A'],
  ['Sales US', 'Sales UK'],
  ['Part VIII', 'Part VII'],
])('%s can stand beside %s', (typed, real) => {
  expect(nearFolders(typed, [real], [real])).toEqual([]);
});
