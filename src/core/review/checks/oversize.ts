import { briefingItem } from '../../briefing/item.ts';
import { ancestry } from '../../files/paths.ts';
import { workflowLabel } from '../../lessons/catalog/workflows.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { cached, getOrCreate } from '../../maps.ts';
import { countOf } from '../../text/sentences.ts';
import { oldestFirst, type ReviewCheck } from './item.ts';

const sizeOf = cached((lesson: Lesson) => briefingItem(lesson).length + 1);

/**
 * Workflows whose lessons do not fit in a briefing. A crowded parent is reported once, and not for each
 * folder below it.
 */
export const oversize: ReviewCheck = async ({ vault, active }) => {
  const budget = vault.settings.briefingBudget;
  const workflows = new Map<string, { lessons: Lesson[]; size: number }>();
  for (const lesson of active) {
    const own = getOrCreate(workflows, lesson.workflow, () => ({ lessons: [], size: 0 }));
    own.lessons.push(lesson);
    own.size += sizeOf(lesson);
    await vault.yieldToUi();
  }
  return [...workflows].flatMap(([workflow, { lessons, size }]) => {
    const total = ancestry(workflow).reduce((sum, folder) => sum + (workflows.get(folder)?.size ?? 0), 0);
    if (total <= budget || (total - size > budget && size <= budget)) return [];
    const reason =
      `${workflowLabel(workflow)} needs ${total} characters for its ${countOf(lessons.length, 'lesson')}${total > size ? ' and those it inherits' : ''}. ` +
      `A briefing holds ${budget}, so some are left out. Merge or retire some.`;
    return { kind: 'oversize', lessons: oldestFirst(lessons), reason };
  });
};
