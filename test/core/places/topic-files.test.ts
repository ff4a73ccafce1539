import { expect, test } from 'vitest';
import { loadCatalog, loadLessonFile } from '../../../src/core/lessons/catalog/catalog.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { cardsIn, cardsOfFile } from '../../../src/core/recall/cards.ts';
import { readCards } from '../../../src/core/recall/read-cards.ts';
import type { Settings } from '../../../src/core/settings/settings.ts';
import type { VaultAccess } from '../../../src/core/vault/access.ts';
import { makeVault } from '../../support/vault.ts';

const [INDEX, TOPIC] = ['tasks/lessons.md', 'tasks/lessons/shell.md'];
const ENTRIES = `# Shell

- **Quote every path in a shell command.** (2026-03-01) A space split the argument.

- **A pipeline hides the failure of its first command unless the script enables pipefail.** (2026-03-02) The
  verifier failed, and the release went out because only the logging command was checked.
`;

const withLeads = (leads: string, settings?: Partial<Settings>) =>
  makeVault({ [INDEX]: `# Lessons\n\n${leads}\n`, [TOPIC]: ENTRIES }, { settings });
const inIndex = async (vault: VaultAccess) =>
  (await loadCatalog(vault)).lessons.filter(({ file }) => file === INDEX);

test.each([
  '- Quote every path in a shell command. (2026-03-01)',
  '- Quote every path…',
  '- Quote\u00a0every path in a shell command. See\u00a0[shell](lessons/shell.md).',
  '## Second review round (2026-03-04)\n\n- Quote every path. See [shell](lessons/shell.md).',
  '- 2026-03-01: **Quote every path in a shell command** ([shell](lessons/shell.md))',
  '- A pipeline hides a failed verifier unless pipefail is enabled in the release script. (2026-03-02)',
  '- Without pipefail a pipeline masks failures, so a logging command lets a broken release pass the verifier. See\n  [shell](lessons/shell.md).',
])('%s is a lead line', async (lead) => {
  const file = await loadLessonFile(withLeads(lead).vault, INDEX);
  expect(file?.lessons).toEqual([]);
  const lines = lead.split('\n');
  expect(file?.leftOut.at(-1)).toEqual({
    line: 3,
    endLine: 2 + lines.length,
    count: lines.filter(Boolean).length,
    reason: 'in-topic-file',
  });
});

test.each([
  '- Pin the runner image. (2026-03-01)',
  '- Quote every path.',
  '- Quote every variable in a shell command. (2026-03-01)',
  '- Do not quote every path in a shell command.',
  '- **Quote every path in a shell command.** On Windows use double quotes, since single ones are passed on as text.',
])('%s stays a lesson', async (lead) => {
  expect(await inIndex(withLeads(lead).vault)).toHaveLength(1);
});

test.each([
  ['## Deploys\n\n**Fix:** Warm the cache first.', '## Deploys\n\n**Fix:** Run the migrations first.'],
  [
    '- Never restart the queue workers while the nightly customer import holds database locks.',
    '- Always restart the queue workers while the nightly customer import holds database locks.',
  ],
  [
    '- Restart the staging database replica before every nightly customer export runs. (2026-03-02)',
    '- Restart the production database replica before every nightly customer export runs. (2026-03-02) It held a lock on the tables, and the export waited until the morning.',
  ],
])('%s is not the lead line of %s', async (lead, entry) => {
  const { vault } = makeVault({ [INDEX]: `# Lessons\n\n${lead}\n`, [TOPIC]: `# Shell\n\n${entry}\n` });
  expect((await loadCatalog(vault)).lessons.map(({ file }) => file)).toEqual([INDEX, TOPIC]);
});

test.each(['**Id:** k3v7q2m5xa', '**Guard:** block command `rm \\$`'])(
  'a lead line with %s stays a lesson, and so does its entry',
  async (record) => {
    const { vault } = withLeads(`- Quote every path in a shell command.\n  - ${record}`);
    const { lessons } = await loadCatalog(vault);
    expect(lessons.map(({ file, line }) => `${file}:${line}`)).toEqual([
      `${INDEX}:3`,
      `${TOPIC}:3`,
      `${TOPIC}:5`,
    ]);
  },
);

const quoting = async (vault) =>
  (await loadCatalog(vault)).lessons.filter(({ title }) => title.startsWith('Quote'));

test('a lead line that is marked as retired retires its entry, until that line is restored', async () => {
  const { vault, read } = withLeads('- (Retired 2026-06-01: Gone) Quote every path in a shell command.');
  const [lead, entry] = await quoting(vault);
  expect(entry).toMatchObject({ file: TOPIC, status: 'retired', retired: { date: '2026-06-01' } });
  await expect(restoreLesson(vault, await loadCatalog(vault), entry)).rejects.toThrow(
    `${INDEX}:3 is retired`,
  );
  expect(read(TOPIC)).toBe(ENTRIES);
  await restoreLesson(vault, await loadCatalog(vault), lead);
  expect((await quoting(vault)).at(-1)).toMatchObject({ file: TOPIC, status: 'active' });
});

test('retiring a lead line that is listed beside its entry leaves the entry active', async () => {
  const { vault } = withLeads('- Quote every path in a shell command.\n  - **Confirmed:** 2026-05-01');
  await retireLesson(vault, await loadCatalog(vault), (await quoting(vault))[0], 'A duplicate');
  expect(await quoting(vault)).toMatchObject([{ status: 'retired' }, { file: TOPIC, status: 'active' }]);
});

test('a retired line does not retire an entry that only starts alike', async () => {
  const { vault } = withLeads('- (Retired 2026-06-01: Gone) Quote every path.');
  expect(await quoting(vault)).toMatchObject([{ status: 'retired' }, { file: TOPIC, status: 'active' }]);
});

test('retiring the lesson does not bring its lead line back', async () => {
  const { vault } = withLeads('- Quote every path in a shell command. (2026-03-01)');
  const catalog = await loadCatalog(vault);
  await retireLesson(vault, catalog, catalog.lessons[0], 'The scripts are gone.');
  const { lessons } = await loadCatalog(vault);
  expect(lessons.map(({ file, status }) => `${file} ${status}`)).toEqual([
    `${TOPIC} retired`,
    `${TOPIC} active`,
  ]);
});

test.each([{ sources: [{ path: TOPIC, dismissed: true as const }] }, { ignoredPaths: ['tasks/lessons/'] }])(
  'a lead line stays when its topic file is not read: %j',
  async (settings) => {
    expect(await inIndex(withLeads('- Quote every path…', settings).vault)).toHaveLength(1);
  },
);

test("the hooks' index keeps the cards of an index only while its topic files stay as they are", async () => {
  const { vault } = withLeads('- Quote every path…\n- Pin the runner image.');
  const watched: string[] = [];
  const remember: VaultAccess['remember'] = (_name, paths, compute) => (watched.push(...paths), compute());
  expect((await cardsOfFile({ ...vault, remember }, readCards, INDEX)).cards).toHaveLength(1);
  expect(watched).toEqual([INDEX, TOPIC]);
});

test("a workflow of many files costs one look-up in the hooks' index, and gives the same cards", async () => {
  const paths = Array.from({ length: 25 }, (_, at) => `tasks/lessons/${at}.md`);
  const { vault } = makeVault(Object.fromEntries(paths.map((path) => [path, `- Check ${path} first.\n`])));
  const kept = new Map<string, unknown>();
  let lookUps = 0;
  const remember = async (name, watched, compute) => {
    const key = [name, ...watched].join();
    lookUps++;
    if (!kept.has(key)) kept.set(key, await compute());
    return kept.get(key);
  };
  await cardsIn({ ...vault, remember }, readCards, [...paths].reverse());
  lookUps = 0;
  expect(await cardsIn({ ...vault, remember }, readCards, paths)).toEqual(
    await cardsIn(vault, readCards, paths),
  );
  expect(lookUps).toBe(1);
});
