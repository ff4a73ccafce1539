import { briefingCost, costLine } from '../../core/briefing/cost.ts';
import { isWithin } from '../../core/files/paths.ts';
import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { outcomesOf, testsLine } from '../../core/review/outcomes.ts';
import { countOf } from '../../core/text/sentences.ts';
import { sumOf } from '../../core/usage/tally.ts';
import { loadUsage, usageLine, usageOf } from '../../core/usage/usage.ts';
import { existingFolder } from '../../core/vault/walk.ts';
import { defineVerb } from '../arguments/verb.mts';
import { lessonLine, problemLine } from '../terminal/wording.mts';

export const outcomes = defineVerb({
  name: 'outcomes',
  flags: { workflow: { value: 'DIR', help: 'Only the lessons kept in this folder and below' } },
  summary: 'Count lessons, repeats and tests per month, with blocks and the cost in briefing size',
  example: 'outcomes --workflow 02.Newsletter',
  async run({ vault, flags }) {
    const folder = await existingFolder(vault, flags.workflow ?? '');
    const [catalog, usage] = [await loadCatalog(vault), await loadUsage(vault)];
    const { lessons, tests, months, recurring, daysSinceRepeat, undated } = outcomesOf(
      catalog,
      folder,
      vault.now(),
    );
    const rows = months.map(({ month, recorded, repeated, retired }) =>
      [month, recorded, repeated, retired].map(String),
    );
    const used = usageLine(sumOf(lessons.map((lesson) => usageOf(usage, catalog, lesson))));
    return {
      json: months,
      text: [
        [['Month', 'Recorded', 'Repeated', 'Retired'].map((text) => ({ text, tone: 'strong' })), ...rows],
        '',
        daysSinceRepeat === null
          ? 'No repeat is recorded.'
          : `The last repeat was ${daysSinceRepeat === 0 ? 'today' : `${countOf(daysSinceRepeat, 'day')} ago`}.`,
        ...recurring.map(({ lesson, repeats }) => `  ${repeats}x ${lessonLine(lesson)}`),
        `${used ?? 'No delivery is recorded'}. ${testsLine(tests)}`,
        costLine(await briefingCost(vault, catalog, usage, lessons, folder)),
        `Only recorded facts are counted.${undated > 0 ? ` Left out, with no date: ${countOf(undated, 'lesson')}.` : ''}`,
      ],
      messages: [...catalog.problems.filter(({ file }) => isWithin(file, folder)), ...usage.problems].map(
        problemLine,
      ),
    };
  },
});
