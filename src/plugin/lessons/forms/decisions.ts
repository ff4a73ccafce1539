/** Decisions that need no form. */
import { discardDraft } from '../../../core/lessons/changes/drafts.ts';
import { confirmLessons } from '../../../core/lessons/changes/history.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import { lastFirst } from '../../../core/review/remedies.ts';
import { asOneChange, changeEach } from '../../../core/vault/one-change.ts';
import type { PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { formatCount } from '../../wording.ts';
import { quoted } from './lesson-summary.tsx';
import { notifyDone, notifyWithUndo } from './undo-notice.ts';

export async function confirmLesson(context: PluginContext, lesson: Lesson): Promise<void> {
  await confirmLessons(context.vault, [lesson]);
  notifyDone(context, { message: `Confirmed ${quoted(lesson)}.` });
}

export async function confirmAll(context: PluginContext, lessons: readonly Lesson[]): Promise<void> {
  const count = formatCount(lessons.length, 'lesson');
  const agreed = await askToConfirm(context.app, {
    title: `Confirm ${count}?`,
    paragraphs: ['Each will say that a person checked it today.'],
    yes: 'Confirm all',
    no: 'Cancel',
  });
  if (!agreed) return;
  // Worked out before the lock is taken, so that agents need not wait for thousands of lessons.
  await asOneChange(context.vault, async (vault) => void (await confirmLessons(vault, lessons)));
  notifyDone(context, { message: `Confirmed ${count}.` });
}

export async function discardDrafts(context: PluginContext, drafts: readonly Lesson[]): Promise<void> {
  const only = drafts.length === 1 ? drafts[0] : undefined;
  const what = only ? quoted(only) : formatCount(drafts.length, 'draft');
  const agreed = await askToConfirm(context.app, {
    title: `Discard ${only ? 'this draft' : what}?`,
    paragraphs: [
      `${what} will be taken out of ${only?.file ?? 'their files'}. No copy is kept in the vault.`,
    ],
    yes: 'Discard',
    no: only ? 'Keep it' : 'Keep them',
    destructive: true,
  });
  if (!agreed) return;
  const changes = await changeEach(context.vault, lastFirst(drafts), discardDraft);
  notifyWithUndo(context, `Discarded ${what}.`, changes);
}
