import type { LessonFile } from '../../lessons/lesson.ts';
import { cached } from '../../maps.ts';
import { findCredentials, notSecretIn } from '../../text/secrets.ts';
import type { ReviewCheck, ReviewItem } from './item.ts';

/** Finds secrets anywhere in a lesson file, since one in a retired lesson, a draft or other text is just as exposed. */
export const secrets: ReviewCheck = async ({ vault, catalog }) => {
  const byPlace = new Map(catalog.lessons.map((lesson) => [`${lesson.file}:${lesson.line}`, lesson]));
  const items: ReviewItem[] = [];
  for (const file of catalog.files.values()) {
    for (const item of secretsIn(file)) {
      items.push({
        ...item,
        lessons: item.lessons.map((lesson) => byPlace.get(`${lesson.file}:${lesson.line}`) ?? lesson),
      });
    }
    await vault.yieldToUi();
  }
  return items;
};

const secretsIn = cached(({ path, text, lessons }: LessonFile): ReviewItem[] => {
  const items = new Map<string, ReviewItem>();
  let [line, counted] = [1, 0];
  for (const { what, start } of findCredentials(text, notSecretIn(text))) {
    line += text.slice(counted, start).split('\n').length - 1;
    counted = start;
    const lesson = lessons.find((each) => each.line <= line && line <= each.endLine);
    const reason = `Line ${line} of ${path} holds ${what}. Redact it, and also rotate it: it stays in history, backups and transcripts.`;
    const key = lesson?.id ?? '';
    if (!items.has(key))
      items.set(key, {
        kind: 'secret',
        lessons: lesson ? [lesson] : [],
        reason,
        place: { file: path, line },
      });
  }
  return [...items.values()];
});
