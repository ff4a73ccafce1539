import { readFileSync } from 'node:fs';
import { buildCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { reviewQueue } from '../../src/core/review/queue.ts';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings.ts';
import { ledger, parse } from './lessons.ts';

/** The default lesson of `ledger`, in words that the queue still matches. */
export const REWORDED = {
  title: 'Old link block went out',
  wentWrong: 'Readers got the links of the week before.',
  cause: 'I reused the last output as my draft.',
  fix: 'Generate the links from the input file each time.',
};

const alone = { task: null, applies: null };
/** One mistake told three times, with too few shared words for the queue. */
export const EARLY = {
  ...alone,
  date: '2026-01-10',
  title: 'Post went live five hours early',
  wentWrong: 'Nobody was awake.',
  cause: 'The server reads UTC.',
  fix: 'Convert to UTC when scheduling.',
};
export const DAWN = {
  ...alone,
  date: '2026-02-10',
  title: 'Reminder arrived at dawn',
  wentWrong: 'Phones buzzed at night.',
  cause: 'I gave it my wall clock.',
  fix: 'State the offset when scheduling.',
};
export const NOON = {
  ...alone,
  date: '2026-03-10',
  title: 'Backup ran at noon',
  wentWrong: 'The office slowed down.',
  cause: 'Cron lives in another zone.',
  fix: 'Look up the region when scheduling.',
};

/** Model-labelled lessons. Two share a `group` only if they are the same lesson. */
export const labelled = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/repeats/${name}.json`, import.meta.url), 'utf8')).lessons;

/** The repeats, duplicates and conflicts that the queue finds in these files, given by path. */
export async function alikeItems(texts) {
  const files = Object.entries(texts).map(([path, text]) => ({ ...parse(path, text), text }));
  const vault = {
    settings: DEFAULT_SETTINGS,
    files: { list: async () => ({ files: [], folders: [] }), read: async () => null },
    now: () => new Date('2026-03-14T12:00'),
    yieldToUi: () => undefined,
  };
  const queue = await reviewQueue(vault, buildCatalog(DEFAULT_SETTINGS, files), () => null);
  return queue.filter(({ kind }) => ['repeat', 'duplicate', 'conflict'].includes(kind));
}

/** Each lesson in a workflow of its own, which is named by its place in the list. */
export const oneWorkflowEach = (lessons) =>
  Object.fromEntries(
    lessons.map((values, at) => [
      `${at}/MISTAKE_LEDGER.md`,
      ledger({ task: null, recheck: null, ...values }),
    ]),
  );

/**
 * Scores the queue's proposals against the labels. A proposal is right only if every lesson in it is the same one.
 * Those among unlabelled lessons alone are not scored.
 */
export async function scoreRepeats(lessons, files = oneWorkflowEach(lessons)) {
  const proposals = (await alikeItems(files))
    .map((item) => ({ kind: item.kind, groups: item.lessons.map(({ workflow }) => lessons[workflow].group) }))
    .filter(({ groups }) => groups.some(Boolean));
  const repeated = (groups) => new Set(groups.filter((group, at) => group && groups.indexOf(group) !== at));
  const found = new Set(
    proposals.flatMap(({ kind, groups }) => (kind === 'repeat' ? [...repeated(groups)] : [])),
  );
  const right = proposals.filter(({ kind, groups }) => kind === 'repeat' && new Set(groups).size === 1);
  return {
    repeats: repeated(lessons.map(({ group }) => group)).size,
    found: found.size,
    proposals: proposals.length,
    right: right.length,
  };
}

/** Scores the lessons as vaults of about 15. A repeat stays in one vault with its look-alike. */
export async function scoreInSmallVaults(lessons) {
  const vaults = [[]];
  for (const lesson of lessons.toSorted((a, b) => (a.group < b.group ? -1 : 1))) {
    const vault = vaults.at(-1);
    if (vault.length >= 14 && !lesson.group.startsWith(vault.at(-1).group)) vaults.push([lesson]);
    else vault.push(lesson);
  }
  const total = { repeats: 0, found: 0, proposals: 0, right: 0 };
  for (const vault of vaults)
    for (const [key, count] of Object.entries(await scoreRepeats(vault))) total[key] += count;
  return total;
}
