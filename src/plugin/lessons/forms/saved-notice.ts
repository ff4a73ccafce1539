import type { Lesson } from '../../../core/lessons/lesson.ts';
import type { PluginContext } from '../../context.ts';
import { notifyWithAction } from '../../notices.ts';
import { openSource } from '../../open-source.ts';

/** Says where the lesson now stands, and offers to go there. */
export function notifySaved({ app }: PluginContext, { status, file, line }: Lesson, verb = 'Recorded'): void {
  const message = `${status === 'draft' ? 'Saved as a draft' : verb} in ${file}.`;
  notifyWithAction(message, 'Open', () => openSource(app, file, line));
}
