/**
 * Merging two lessons retires one, trusting that the other now stands for it. What the other side did meanwhile can
 * break that, such as merging them the other way round. The duplicate is then made active again.
 */
import { guardRecords } from '../guards/guard.ts';
import { buildCatalog, type Catalog } from '../lessons/catalog/catalog.ts';
import { isLessonPath } from '../lessons/catalog/lesson-files.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { MERGED, survivorOf, wasMerged } from '../lessons/catalog/provenance.ts';
import { locate } from '../lessons/changes/checked-change.ts';
import { withRestored } from '../lessons/changes/retire.ts';
import { adviceOf, type Lesson } from '../lessons/lesson.ts';
import type { Problem } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { excerpt } from '../text/secrets.ts';
import { SIDES, type Versions } from './match.ts';

export interface Undone {
  text: string;
  problems: Problem[];
}

/** `text` is what the versions were merged into. */
export function withBrokenMergesUndone(
  settings: Settings,
  path: string,
  versions: Versions<string>,
  text: string,
): Undone {
  if (!text.includes(MERGED) || !isLessonPath(settings, path)) return { text, problems: [] };
  const catalogOf = (own: string): Catalog =>
    buildCatalog(settings, [{ ...parseLessonFile(settings, path, own), text: own }]);
  const [merged, sides] = [catalogOf(text), SIDES.map((side) => catalogOf(versions[side]))];
  const isBroken = (lesson: Lesson): boolean => {
    const both = sides.map(({ lessons }) => lessons.find(({ id }) => id === lesson.id));
    const at = both.findIndex((each) => each && wasMerged(each));
    const [retired, side] = [both[at], sides[at]];
    if (!retired || !side || !both.some((each) => each?.status === 'active')) return false;
    const hasSurvivor = (catalog: Catalog, own: Lesson): boolean =>
      survivorOf(catalog, own).status === 'active';
    return (
      (hasSurvivor(side, retired) && !hasSurvivor(merged, lesson)) ||
      guardRecords(lesson).some((guard) => !guardRecords(retired).includes(guard)) ||
      adviceOf(lesson) !== adviceOf(retired)
    );
  };
  return withActiveAgain(settings, text, merged.lessons.filter(wasMerged).filter(isBroken));
}

/** The text of a file with these of its lessons restored. */
export function withActiveAgain(settings: Settings, text: string, lessons: readonly Lesson[]): Undone {
  return {
    text: lessons.reduce(
      (current, lesson) => withRestored(settings, locate(settings, lesson, current, 'any-version')),
      text,
    ),
    problems: lessons.map(({ file, title }) => ({
      file,
      line: null,
      message: `One side merged "${excerpt(title, 80)}" into another lesson, and the other changed one of the two. It is active again. Merge them again if they are still duplicates.`,
    })),
  };
}
