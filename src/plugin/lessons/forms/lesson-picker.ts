import { nearestWorkflow } from '../../../core/lessons/catalog/workflows.ts';
import { newestFirst, type Lesson } from '../../../core/lessons/lesson.ts';
import type { PluginContext } from '../../context.ts';
import { pick } from '../../forms/picker.ts';
import { plainLine } from '../../wording.ts';
import { dateAndPlace } from './lesson-summary.tsx';

function render(lesson: Lesson, el: HTMLElement): void {
  el.addClass('mod-complex');
  const content = el.createDiv('suggestion-content');
  content.createDiv('suggestion-title').setText(plainLine(lesson.title));
  content.createDiv('suggestion-note').setText(dateAndPlace(lesson));
}

/** The active note's workflow comes first, then the newest. */
export function pickLesson(
  { app, lessons }: PluginContext,
  purpose: string,
  candidates: readonly Lesson[],
  onPick: (lesson: Lesson) => void,
): void {
  const note = app.workspace.getActiveFile();
  const here = note && nearestWorkflow(lessons.catalog(), note.path);
  const isHere = (lesson: Lesson): number => Number(lesson.workflow === here);
  pick(app, {
    items: newestFirst(candidates).sort((a, b) => isHere(b) - isHere(a)),
    placeholder: 'Find a lesson by title, date or folder…',
    textOf: (lesson) => `${lesson.title} ${dateAndPlace(lesson)}`,
    render,
    purpose,
    onPick,
  });
}
