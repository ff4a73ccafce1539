import { useState } from 'preact/hooks';
import type { Catalog } from '../../../core/lessons/catalog/catalog.ts';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import { Refusal } from '../../../core/refusal.ts';
import { usePlugin } from '../../context.ts';
import { quoted } from './lesson-summary.tsx';

/** Runs an operation on the shown lessons. If it is refused because they have changed, the form gets their new text. */
type Attempt = <T>(operation: () => Promise<T>) => Promise<T>;

/** Finds a lesson again by its id. A new title or path changes the id, so a unique date and advice also count. */
function successorOf(catalog: Catalog, shown: Lesson): Lesson | null {
  const neighbours = catalog.files.get(shown.file)?.lessons ?? catalog.lessons;
  const alike = neighbours.filter((each) => each.date === shown.date && adviceOf(each) === adviceOf(shown));
  const retitled = alike.length === 1 ? alike[0] : undefined;
  return catalog.lessons.find(({ id }) => id === shown.id) ?? retitled ?? null;
}

/**
 * The lessons as a form shows them. They are updated only when saving finds them out of date, never while the
 * user types.
 */
export function useShownLessons(opened: readonly Lesson[]): {
  lessons: readonly Lesson[];
  setLessons: (lessons: readonly Lesson[]) => void;
  attempt: Attempt;
} {
  const store = usePlugin().lessons;
  const [lessons, setLessons] = useState(opened);
  const attempt: Attempt = async (operation) => {
    try {
      return await operation();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await store.refresh(lessons.map(({ file }) => file));
      const catalog = await store.ready();
      const fresh = lessons.map((shown) => successorOf(catalog, shown) ?? shown);
      const changed = fresh.find(
        ({ file, version }, at) => file !== lessons[at]?.file || version !== lessons[at]?.version,
      );
      if (!changed) throw error;
      setLessons(fresh);
      throw new Refusal(
        `${quoted(changed)} changed in ${changed.file} since it was shown, so nothing was saved. ` +
          'The form now has the new text, and what you typed. Check it and try again.',
      );
    }
  };
  return { lessons, setLessons, attempt };
}

export function useShownLesson(opened: Lesson): { lesson: Lesson; attempt: Attempt } {
  const { lessons, attempt } = useShownLessons([opened]);
  return { lesson: lessons[0] ?? opened, attempt };
}
