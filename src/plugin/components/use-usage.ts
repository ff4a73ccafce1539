import type { Lesson } from '../../core/lessons/lesson.ts';
import { usageLine, usageWithMerged, type Usage } from '../../core/usage/usage.ts';
import { usePlugin } from '../context.ts';
import { useStore } from './use-store.ts';

/** What the hooks have recorded. The component is drawn again when they record more. */
export function useUsage(): Usage {
  const { usage } = usePlugin();
  useStore(usage);
  return usage.current();
}

export function useUsageLine(lesson: Lesson): string | null {
  return usageLine(usageWithMerged(useUsage(), usePlugin().lessons.catalog(), lesson));
}
