/** The actions on lessons that need no form: confirm and merge. */
import { Notice } from 'obsidian';
import { confirmLessons } from '../../../core/lessons/changes/history.ts';
import { mergeLessons, reachesAsFar, type Merge } from '../../../core/lessons/changes/merge.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import type { PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { runOrNotify } from '../../notices.ts';
import { pickLesson } from './lesson-picker.ts';
import { notifySaved, quoted } from './lesson-summary.tsx';

export async function confirmLesson({ vault }: PluginContext, lesson: Lesson): Promise<void> {
  await confirmLessons(vault, [lesson]);
  new Notice(`Confirmed ${quoted(lesson)}.`);
}

export async function confirmAll({ app, vault }: PluginContext, lessons: readonly Lesson[]): Promise<void> {
  const agreed = await askToConfirm(app, {
    title: `Confirm ${lessons.length} lessons?`,
    paragraphs: ['Each will say that a person checked it today.'],
    yes: 'Confirm all',
    no: 'Cancel',
  });
  if (agreed) await confirmLessons(vault, lessons);
}

export async function merge(context: PluginContext, choice: Merge): Promise<void> {
  notifySaved(context, await mergeLessons(context.vault, context.lessons.catalog(), choice), 'Merged');
}

/** Asks which lesson to merge a duplicate into. Only those that apply in the duplicate's workflow are offered. */
export function pickSurvivor(context: PluginContext, duplicate: Lesson): void {
  const reaches = (lesson: Lesson): boolean =>
    lesson.id !== duplicate.id && lesson.status === 'active' && reachesAsFar(lesson, duplicate);
  pickLesson(
    context,
    'Merge into this lesson',
    context.lessons.catalog().lessons.filter(reaches),
    (survivor) => runOrNotify(() => merge(context, { duplicate, survivor, wording: 'survivor' })),
  );
}
