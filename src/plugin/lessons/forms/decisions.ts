/** Confirming lessons, which needs no form. */
import { Notice } from 'obsidian';
import { confirmLessons } from '../../../core/lessons/changes/history.ts';
import type { Lesson } from '../../../core/lessons/lesson.ts';
import type { PluginContext } from '../../context.ts';
import { askToConfirm } from '../../forms/confirm.ts';
import { quoted } from './lesson-summary.tsx';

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
