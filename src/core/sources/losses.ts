/** What stops being in force when files are read in another way, or no longer. */
import { isWithin } from '../files/paths.ts';
import { guardRecords } from '../guards/guard.ts';
import { workflowLabel } from '../lessons/catalog/workflows.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { countOf } from '../text/sentences.ts';

export interface Losses {
  guards: number;
  /** Retired lessons whose words would be briefed again. */
  retirements: number;
  /** For each guard that no longer reaches all of its old workflow, the new one. */
  narrowed: string[];
}

export function lossesBetween(before: readonly Lesson[], after: readonly Lesson[]): Losses {
  const isActive = ({ status }: Lesson): boolean => status === 'active';
  const guardsOf = (lessons: readonly Lesson[]): [guard: string, workflow: string][] =>
    lessons
      .filter(isActive)
      .flatMap((lesson) =>
        guardRecords(lesson).map((text): [string, string] => [`${lesson.file}\n${text}`, lesson.workflow]),
      );
  const [had, kept] = [guardsOf(before), new Map(guardsOf(after))];
  const isBriefedAgain = ({ file, line, endLine }: Lesson): boolean =>
    after.some(
      (other) => other.file === file && other.line <= endLine && line <= other.endLine && isActive(other),
    );
  return {
    guards: had.filter(([guard]) => !kept.has(guard)).length,
    retirements: before.filter((lesson) => lesson.status === 'retired' && isBriefedAgain(lesson)).length,
    narrowed: had.flatMap(([guard, old]) => {
      const workflow = kept.get(guard);
      return workflow === undefined || isWithin(old, workflow) ? [] : workflow;
    }),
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

/** What to tell a person before the change, or once it `isMade`. Null when nothing is lost. */
export function lossWarning(losses: Losses, isMade = false): string | null {
  const [words, { narrowed }] = [lossWords(losses), losses];
  const workflows = [...new Set(narrowed)].map(workflowLabel).join(', ');
  const sentences = [
    words && `${words} ${isMade ? 'stopped' : 'would stop'} being in force.`,
    workflows &&
      `${countOf(narrowed.length, 'guard')} ${isMade ? 'will' : 'would'} be in force only in ${workflows}.`,
  ];
  return sentences.filter(Boolean).join(' ') || null;
}
