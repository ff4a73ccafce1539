/** Whether a file is wholly lessons, where its name and place do not say so. */
import { ownSource } from '../../settings/sources.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { REASONS, type Reason } from '../left-out.ts';
import { loadLessonFile } from './catalog.ts';
import { isPossibleNote, readingOf } from './lesson-files.ts';

const AROUND_LESSONS: readonly Reason[] = ['introduction', 'instructions', 'template', 'index'];

/** A new file is judged by the text that would be written to it. */
export async function holdsOnlyLessons(vault: VaultAccess, path: string, text: string): Promise<boolean> {
  const { settings } = vault;
  const written = { ...vault, files: { ...vault.files, read: () => Promise.resolve(text) } };
  const now = await loadLessonFile(vault, path);
  const file = now?.text.trim() ? now : await loadLessonFile(written, path);
  if (!file || isPossibleNote(settings, path)) return file !== null;
  // Nearly any note can be read as lessons, so standing in an added folder is not enough.
  const isVouchedFor = !!ownSource(settings, path) || readingOf(settings, path).as !== undefined;
  return (
    (isVouchedFor || file.lessons.some(({ wentWrong, cause, fix }) => (wentWrong ?? cause) && fix)) &&
    file.leftOut.every(({ reason }) =>
      REASONS[reason].kind === 'frame' ? reason !== 'other-section' : AROUND_LESSONS.includes(reason),
    )
  );
}
