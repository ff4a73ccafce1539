import { isWithin } from '../../core/files/paths.ts';
import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { morningBrief, morningText } from '../../core/nightly/morning.ts';
import { Refusal } from '../../core/refusal.ts';
import { outcomesOf } from '../../core/review/outcomes.ts';
import { reviewQueue } from '../../core/review/queue.ts';
import { countOf } from '../../core/text/sentences.ts';
import { existingFolder, wholeNumber } from '../arguments/flag-values.mts';
import { defineVerb } from '../arguments/verb.mts';
import type { Block } from '../terminal/text.mts';
import { lessonLine, problemLine } from '../terminal/wording.mts';
import { listCandidates } from './judge.mts';

const MOST_SHOWN = 5;
/** About what an agent's tool shows of one command's output. */
const CANDIDATES = 20;

export const review = defineVerb({
  name: 'review',
  flags: {
    candidates: { help: 'List near pairs of lessons that nobody has judged, nearest first' },
    limit: { value: 'N', help: `How many candidates to list. ${CANDIDATES} unless given` },
  },
  summary: 'List what a reviewer should decide: repeats, conflicts, rechecks, drafts and secrets',
  example: 'review --json',
  async run({ vault, flags }) {
    const limit = wholeNumber('limit', flags.limit);
    if (limit !== undefined && !flags.candidates) throw new Refusal('--limit goes with --candidates.');
    const catalog = await loadCatalog(vault);
    if (flags.candidates) return listCandidates(vault, catalog, limit ?? CANDIDATES);
    const items = await reviewQueue(vault, catalog);
    return {
      json: items.map(({ kind, lessons, incident, reason }) => ({
        kind,
        ids: (incident ? [incident] : lessons).map(({ id }) => id),
        reason,
      })),
      text: items.flatMap(({ kind, lessons, reason }): Block[] => [
        [[{ text: kind, tone: 'strong' }, reason]],
        ...lessons.slice(0, MOST_SHOWN).map((lesson) => `  ${lessonLine(lesson)}`),
        ...(lessons.length > MOST_SHOWN ? [`  and ${lessons.length - MOST_SHOWN} more`] : []),
        '',
      ]),
      messages: [...catalog.problems.map(problemLine), ...(items.length === 0 ? ['Nothing to review.'] : [])],
    };
  },
});

export const outcomes = defineVerb({
  name: 'outcomes',
  flags: { workflow: { value: 'DIR', help: 'Only the lessons kept in this folder and below' } },
  summary: 'Count lessons recorded, mistakes repeated and lessons retired per month',
  example: 'outcomes --workflow 02.Newsletter',
  async run({ vault, flags }) {
    const folder = await existingFolder(vault, flags.workflow ?? '');
    const catalog = await loadCatalog(vault);
    const { months, recurring, daysSinceRepeat, undated } = outcomesOf(catalog, folder, vault.now());
    const rows = months.map(({ month, recorded, repeated, retired }) =>
      [month, recorded, repeated, retired].map(String),
    );
    return {
      json: months,
      text: [
        [['Month', 'Recorded', 'Repeated', 'Retired'].map((text) => ({ text, tone: 'strong' })), ...rows],
        '',
        daysSinceRepeat === null
          ? 'No repeat is recorded.'
          : `The last repeat was ${daysSinceRepeat === 0 ? 'today' : `${countOf(daysSinceRepeat, 'day')} ago`}.`,
        ...recurring.map(({ lesson, repeats }) => `  ${repeats}x ${lessonLine(lesson)}`),
        `Only recorded facts are counted.${undated > 0 ? ` Left out, with no date: ${countOf(undated, 'lesson')}.` : ''}`,
      ],
      messages: catalog.problems.filter(({ file }) => isWithin(file, folder)).map(problemLine),
    };
  },
});

export const morning = defineVerb({
  name: 'morning',
  summary: 'Sum up the last 24 hours: jobs, incidents, messages, lessons and the review queue',
  example: 'morning',
  async run({ vault }) {
    const catalog = await loadCatalog(vault);
    const brief = await morningBrief(vault, catalog, await reviewQueue(vault, catalog));
    return { json: brief, text: [morningText(brief)] };
  },
});
