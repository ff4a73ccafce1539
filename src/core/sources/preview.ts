/** How a file would be read, line by line, under choices that are not saved yet. */
import { loadLessonFile } from '../lessons/catalog/catalog.ts';
import { isReadAt } from '../lessons/catalog/lesson-files.ts';
import type { LeftOut } from '../lessons/left-out.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { Refusal, type Problem } from '../refusal.ts';
import { isDismissed, literalPath, READINGS, type Reading } from '../settings/sources.ts';
import { redactLines } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { withChoices, type Choices } from './choices.ts';
import { headingsOf, type Heading } from './headings.ts';
import { lossesBetween, type Losses } from './losses.ts';
import { isSource, toSource, type Source } from './source.ts';
import { asSuggested } from './suggest.ts';

export interface Preview {
  /** With the choices applied. Its `state` is `suggested` for any file that is neither read nor dismissed now. */
  source: Source;
  /** With secrets masked. `lines[0]` is line 1. */
  lines: string[];
  lessons: Lesson[];
  leftOut: LeftOut[];
  problems: Problem[];
  /** What can be chosen as the section. */
  headings: Heading[];
  /** How many lessons each reading gives, in the chosen section. */
  counts: Record<Reading | 'auto', number>;
  /** Against the way that the file is read now. */
  losses: Losses;
}

/** Refuses a file that is missing or cannot be read. */
export async function previewSource(
  vault: VaultAccess,
  path: string,
  choices: Choices = {},
): Promise<Preview> {
  const now = (await isReadAt(vault, path)) ? await loadLessonFile(vault, path) : null;
  // With a setting of its own, a sync tool's copy would be shown as if it were read.
  const copy = now?.text === '' ? now.problems[0] : undefined;
  if (copy) throw new Refusal(copy.message, 'path');
  const settings = withChoices(vault.settings, literalPath(path), await asSuggested(vault, path, choices));
  const file = await loadLessonFile({ ...vault, settings }, path);
  if (!file) throw new Refusal(`There is no file ${path} in the vault.`, 'path');
  if (file.isUnread) throw new Refusal(file.problems[0]?.message ?? `${path} cannot be read.`, 'path');
  const { text, lessons, leftOut, problems } = file;

  const counts = { auto: 0, bullets: 0, headings: 0, table: 0, note: 0 };
  for (const as of [null, ...READINGS]) {
    await vault.yieldToUi();
    const other = withChoices(settings, literalPath(path), { as });
    counts[as ?? 'auto'] = (await loadLessonFile({ ...vault, settings: other }, path))?.lessons.length ?? 0;
  }

  const isRead = now !== null && isSource(vault.settings, now);
  const state = isDismissed(vault.settings, path) ? 'dismissed' : isRead ? 'read' : 'suggested';
  const shown = redactLines(text).replace(/^\uFEFF/, '');
  return {
    source: toSource(settings, file, state),
    lines: shown === '' ? [] : shown.replace(/(?:\r\n?|\n)$/, '').split(/\r\n?|\n/),
    lessons,
    leftOut,
    problems,
    headings: headingsOf(shown),
    counts,
    losses: lossesBetween(now?.lessons ?? [], lessons),
  };
}
