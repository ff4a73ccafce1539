import { isWithin } from '../../core/files/paths.ts';
import { inheritedLessons } from '../../core/lessons/catalog/workflows.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';

export type LessonListItem =
  | { kind: 'heading'; key: string; title: string; count: number }
  | { kind: 'lesson'; key: string; lesson: Lesson; showWorkflow: boolean };

function cards(lessons: readonly Lesson[], showWorkflow: boolean): LessonListItem[] {
  return lessons.map((lesson) => ({ kind: 'lesson', key: lesson.id, lesson, showWorkflow }));
}

function section(title: string, lessons: readonly Lesson[]): LessonListItem[] {
  if (lessons.length === 0) return [];
  return [
    { kind: 'heading', key: `heading ${title}`, title, count: lessons.length },
    ...cards(lessons, true),
  ];
}

/** A workflow's own lessons, then those it inherits, then those of its subfolders. Each part keeps the given order. */
export function lessonListItems(
  lessons: readonly Lesson[],
  workflow: string | null,
  withSubfolders: boolean,
): LessonListItem[] {
  if (workflow === null) return cards(lessons, true);
  const own = lessons.filter((lesson) => lesson.workflow === workflow);
  const inherited = new Set(inheritedLessons(lessons, workflow));
  const isBelow = (lesson: Lesson): boolean =>
    lesson.workflow !== workflow && isWithin(lesson.workflow, workflow);
  return [
    ...cards(own, false),
    ...section(
      'Inherited',
      lessons.filter((lesson) => inherited.has(lesson)),
    ),
    ...section('In subfolders', withSubfolders && workflow !== '' ? lessons.filter(isBelow) : []),
  ];
}
