import { expect, test } from 'vitest';
import { lintVault } from '../../../src/core/lint/lint.ts';
import { loadNote } from '../../../src/core/lint/note.ts';
import { createSuggester } from '../../../src/core/lint/suggest.ts';
import { atOnce } from '../../../src/core/steps.ts';
import { createResolver } from '../../../src/core/vault/resolve-link.ts';
import { makeVault } from '../../support/vault.ts';

const FILES = {
  '01.Research/MISTAKE_LEDGER.md': '## Sources\n',
  '01.Research/tasks/lessons.md': 'Text',
  '01.Research/Budget.md': '---\naliases: [Money]\n---\n',
  '02.Newsletter/Budgets.md': 'Text',
  '03.Invoices/MISTAKE_LEDGER.md': '## Rounding\n',
  '03.Invoices/tasks/lessons.md': 'Text',
  '03.Invoices/Rates.md': '---\naliases: [Money]\n---\n',
  '2026/Holidays.md': 'Text',
  'Acme/Docs/Contract.md': 'Text',
  'Beta/Brief.md': 'Text',
  'Weeks.md': [
    ...['# March', '## Week 1', '### Totals', '### Notes', '## Week 2', '### Totals', '### Costs'],
    ...['# April', '## Week 2', '### Costs', '# Plan', '## Steps', '# Plans', '## Risks'],
    '# Option A\n## Price',
    'One ^cart\n\nTwo ^card\n',
  ].join('\n'),
};

/** A `?` follows a file that a person must choose, even if it is the only one. */
async function suggestions(from, target) {
  const files = { ...FILES, [from]: `[[${target}]]` };
  const { vault } = makeVault(files);
  const paths = Object.keys(files);
  const notes = new Map(await Promise.all(paths.map(async (path) => [path, await loadNote(vault, path)])));
  const [finding] = await lintVault(vault, { only: ['broken-wikilink', 'broken-heading', 'broken-block'] });
  const suggest = atOnce(createSuggester(paths, notes, createResolver(paths)));
  return suggest(finding).map(({ replacement, elsewhere }) => (elsewhere ? `${replacement}?` : replacement));
}

const [RESEARCH, INVOICES] = ['01.Research/MISTAKE_LEDGER', '03.Invoices/MISTAKE_LEDGER'];

test.each([
  ['From.md', '03.Invoices/MISTAKE_LEDGR', [INVOICES]],
  ['01.Research/From.md', '03.Invoices/MISTAKE_LEDGR', [INVOICES]],
  ['From.md', '03.Invoces/MISTAKE_LEDGER', [INVOICES]],
  ['From.md', '03.Invoces/MISTAKE_LEDGR', [INVOICES]],
  ['From.md', '01.Invoices/MISTAKE_LEDGER', [INVOICES]],
  ['From.md', '/03.Invoices/MISTAKE_LEDGR', [`/${INVOICES}`]],
  ['01.Research/From.md', '../03.Invoices/MISTAKE_LEDGR.md', [`../${INVOICES}.md`]],
  ['03.Invoices/From.md', './MISTAKE_LEDGR', ['./MISTAKE_LEDGER']],
  ['From.md', '03.Invoices/lessons', ['03.Invoices/tasks/lessons']],
  ['From.md', 'Old/Contract', ['Acme/Docs/Contract?']],
  ['Beta/From.md', 'Gamma/Brief', ['Beta/Brief?']],
  ['From.md', 'Zeta/Brief', ['Beta/Brief?']],
  ['From.md', './Brief', ['Beta/Brief?']],
  ['From.md', '/Docs/Contrct', ['Acme/Docs/Contract?']],
  ['From.md', 'Docs/Contrct', ['Docs/Contract']],
  ['03.Invoices/From.md', 'Payroll/MISTAKE_LEDGER', [`${RESEARCH}?`, `${INVOICES}?`]],
  ['From.md', 'Payroll/MISTAKE_LEDGER#Rounding', [`${INVOICES}?`]],
  ['From.md', 'Old/MISTAKE_LEDGER', [`${RESEARCH}?`, `${INVOICES}?`]],
  ['From.md', '02.Newsletter/MISTAKE_LEDGER', []],
  ['02.Newsletter/From.md', './MISTAKE_LEDGR', []],
  ['From.md', 'Beta/Docs/Contract', []],
  ['From.md', '2025/Holidays', []],
  ['From.md', 'Old/Contrat', []],
])('the folder in the link counts: in %s, [[%s]] may mean %j', async (from, target, expected) => {
  expect(await suggestions(from, target)).toEqual(expected);
});

test.each([
  ['03.Invoices/From.md', 'MISTAKE_LEDGR', [INVOICES]],
  ['03.Invoices/tasks/From.md', 'MISTAKE_LEDGR', [INVOICES]],
  ['03.Invoices/From.md', 'tasks/lesons', ['03.Invoices/tasks/lessons']],
  ['03.Invoices/From.md', 'Money', ['Rates']],
  ['03.Invoices/From.md', 'MISTAKE_LEDGR#Sources', [RESEARCH]],
  ['From.md', 'MISTAKE_LEDGR', [RESEARCH, INVOICES]],
  ['02.Newsletter/From.md', 'MISTAKE_LEDGR', [RESEARCH, INVOICES]],
  ['From.md', 'tasks/lesons', ['01.Research/tasks/lessons', '03.Invoices/tasks/lessons']],
  ['From.md', 'Money', ['Budget', 'Rates']],
  ['02.Newsletter/From.md', 'Budget!', ['Budget', 'Budgets']],
])("the note's own folder counts: in %s, [[%s]] may mean %j", async (from, target, expected) => {
  expect(await suggestions(from, target)).toEqual(expected);
});

test.each([
  ['#Week 2#Totls', ['#Week 2#Totals']],
  ['#Wek 2#Totals', ['#Week 2#Totals']],
  ['#March#Wek 2#Totls', ['#March#Week 2#Totals']],
  ['#April#Cost', ['#April#Costs']],
  ['#Note', ['#Notes']],
  ['#Totls', ['#Week 1#Totals', '#Week 2#Totals']],
  ['#Week 2#Cost', ['#Week 2#Costs', '#April#Week 2#Costs']],
  ['#^carp', ['#^cart', '#^card']],
  ['#Week 2#Notes', []],
  ['#Week 1#Cost', []],
  ['#Week 3#Totals', []],
  ['#Plan#Risk', []],
  ['#Option B#Price', []],
])('the whole chain of headings counts: %s may mean %j', async (subpath, expected) => {
  expect(await suggestions('From.md', `Weeks${subpath}`)).toEqual(expected);
});
