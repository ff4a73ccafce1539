import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { morningBrief, morningText } from '../../core/nightly/morning.ts';
import { Refusal } from '../../core/refusal.ts';
import { reviewQueue } from '../../core/review/queue.ts';
import { loadUsage } from '../../core/usage/usage.ts';
import { wholeNumber } from '../arguments/flag-values.mts';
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
    const usage = loadUsage(vault);
    const problems = [...catalog.problems, ...(await usage).problems];
    const items = await reviewQueue(vault, catalog, { usage: () => usage });
    return {
      json: items.map(({ kind, lessons, incident, reason, diagnosis, folder }) => ({
        kind,
        ids: (incident ? [incident] : lessons).map(({ id }) => id),
        reason,
        diagnosis,
        folder,
      })),
      text: items.flatMap(({ kind, lessons, reason }): Block[] => [
        [[{ text: kind, tone: 'strong' }, reason]],
        ...lessons.slice(0, MOST_SHOWN).map((lesson) => `  ${lessonLine(lesson)}`),
        ...(lessons.length > MOST_SHOWN ? [`  and ${lessons.length - MOST_SHOWN} more`] : []),
        '',
      ]),
      messages: [...problems.map(problemLine), ...(items.length === 0 ? ['Nothing to review.'] : [])],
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
