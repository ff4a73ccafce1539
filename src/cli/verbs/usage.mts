import { briefingSize } from '../../core/briefing/cost.ts';
import { isWithin } from '../../core/files/paths.ts';
import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { workflowsOf } from '../../core/lessons/catalog/linked-files.ts';
import { loadUsage, usageLine, usageWithMerged } from '../../core/usage/usage.ts';
import { existingFolder } from '../../core/vault/walk.ts';
import { defineVerb } from '../arguments/verb.mts';
import { lessonLine, problemLine } from '../terminal/wording.mts';

export const usage = defineVerb({
  name: 'usage',
  positionals: ['[ID]'],
  flags: { workflow: { value: 'DIR', help: 'Only the lessons kept in this folder and below' } },
  summary: 'Count how often each lesson was delivered, was named, blocked or warned',
  example: 'usage --workflow 02.Newsletter',
  async run({ vault, args: [id], flags }) {
    const folder = await existingFolder(vault, flags.workflow ?? '');
    const [catalog, loaded] = [await loadCatalog(vault), await loadUsage(vault)];
    const rows = (id === undefined ? catalog.lessons : [findLesson(catalog, id)])
      .filter((lesson) => workflowsOf(lesson).some((each) => isWithin(each, folder)))
      .map((lesson) => ({ lesson, tally: usageWithMerged(loaded, catalog, lesson) }))
      .filter(({ lesson, tally }) => id !== undefined || lesson.status === 'active' || usageLine(tally))
      .sort((a, b) => b.tally.delivered - a.tally.delivered);
    const hint = vault.settings.recordUsage
      ? loaded.devices.length + loaded.problems.length === 0 &&
        'No hook has recorded anything yet. To set hooks up, run connect.'
      : 'Recording is turned off, by the setting recordUsage.';
    return {
      json: rows.map(({ lesson, tally }) => {
        const { delivered, answered, named, blocked, warned, lastDelivered } = tally;
        return {
          id: lesson.id,
          delivered,
          answered,
          named,
          blocked,
          warned,
          lastDelivered,
          size: briefingSize(lesson),
        };
      }),
      text: rows.flatMap(({ lesson, tally }) => [
        lessonLine(lesson),
        `  ${lesson.status === 'retired' ? 'Retired. ' : ''}${usageLine(tally) ?? 'No delivery is recorded'}`,
      ]),
      messages: [...[...catalog.problems, ...loaded.problems].map(problemLine), ...(hint ? [hint] : [])],
    };
  },
});
