import { guardFaults, orphanedExamplesFault } from '../../guards/guard.ts';
import type { ReviewCheck, ReviewItem } from './item.ts';

export const brokenGuards: ReviewCheck = async ({ vault, active }) => {
  const items: ReviewItem[] = [];
  for (const lesson of active.filter(({ version }) => /guard|stops/i.test(version))) {
    const fault =
      (await guardFaults(vault, lesson)).find((each) => each !== null) ?? orphanedExamplesFault(lesson);
    if (fault)
      items.push({ kind: 'guard', lessons: [lesson], reason: `Its guard is off. ${fault}`, state: fault });
  }
  return items;
};
