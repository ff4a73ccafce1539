import type { ComponentChildren, VNode } from 'preact';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import type { PluginContext } from '../../context.ts';
import { notifyWithAction } from '../../notices.ts';
import { openSource } from '../../open-source.ts';
import { plainLine } from '../../wording.ts';

/** When it was learned and where it stands, to tell it from lessons of a like title. */
export function dateAndPlace({ date, file, status }: Lesson): string {
  return [date, file, status === 'active' ? null : status].filter(Boolean).join(' · ');
}

/** How a sentence names a lesson. */
export function quoted({ title }: Lesson): string {
  return `“${plainLine(title)}”`;
}

/** Enough of a lesson to be sure that it is the one meant. Its children stand beside it. */
export function LessonSummary({ lesson, children }: { lesson: Lesson; children?: ComponentChildren }): VNode {
  const advice = adviceOf(lesson);
  return (
    <div class="ml-summary">
      <div class="ml-summary-text">
        <div class="ml-summary-title">{plainLine(lesson.title)}</div>
        {advice !== lesson.title && <div class="ml-summary-advice">{plainLine(advice)}</div>}
        <div class="ml-summary-where">{dateAndPlace(lesson)}</div>
      </div>
      {children}
    </div>
  );
}

/** Says where the lesson now stands, and offers to go there. */
export function notifySaved({ app }: PluginContext, { status, file, line }: Lesson, verb = 'Recorded'): void {
  const message = `${status === 'draft' ? 'Saved as a draft' : verb} in ${file}.`;
  notifyWithAction(message, 'Open', () => openSource(app, file, line));
}
