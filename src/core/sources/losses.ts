/** What stops being in force when files are read in another way, or no longer. */
import { guardRecords } from '../guards/guard.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { countOf } from '../text/sentences.ts';

export interface Losses {
  guards: number;
  /** Retired lessons whose words would be briefed again. */
  retirements: number;
}

export function lossesBetween(before: readonly Lesson[], after: readonly Lesson[]): Losses {
  const isActive = ({ status }: Lesson): boolean => status === 'active';
  const guardsOf = (lessons: readonly Lesson[]): string[] =>
    lessons
      .filter(isActive)
      .flatMap((lesson) => guardRecords(lesson).map((text) => `${lesson.file}\n${text}`));
  const kept = new Set(guardsOf(after));
  const isBriefedAgain = ({ file, line, endLine }: Lesson): boolean =>
    after.some(
      (other) => other.file === file && other.line <= endLine && line <= other.endLine && isActive(other),
    );
  return {
    guards: guardsOf(before).filter((guard) => !kept.has(guard)).length,
    retirements: before.filter((lesson) => lesson.status === 'retired' && isBriefedAgain(lesson)).length,
  };
}

/** Such as "2 guards and 1 retirement". Null when nothing is lost. */
export function lossWords({ guards, retirements }: Losses): string | null {
  const parts = [
    guards > 0 && countOf(guards, 'guard'),
    retirements > 0 && countOf(retirements, 'retirement'),
  ];
  return parts.filter(Boolean).join(' and ') || null;
}
