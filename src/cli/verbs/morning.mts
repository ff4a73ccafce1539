import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { morningBrief, morningText } from '../../core/nightly/morning.ts';
import { reviewQueue } from '../../core/review/queue.ts';
import { defineVerb } from '../arguments/verb.mts';

export const morning = defineVerb({
  name: 'morning',
  positionals: [],
  flags: {},
  summary: 'Sum up the last 24 hours: jobs, incidents, messages, lessons and the review queue',
  example: 'morning',
  async run({ vault }) {
    const catalog = await loadCatalog(vault);
    const brief = await morningBrief(vault, catalog, await reviewQueue(vault, catalog));
    return { json: brief, text: [morningText(brief)] };
  },
});
