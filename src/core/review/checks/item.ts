import type { Incident } from '../../fleet/incidents.ts';
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import type { Diagnosis } from '../../lessons/recurrence.ts';
import type { Usage } from '../../usage/usage.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Resolve } from '../../vault/resolve-link.ts';

/** Most pressing first, which is the order of the queue. */
export const REVIEW_KINDS = [
  'secret',
  'guard',
  'conflict',
  'recurred',
  'incident',
  'duplicate',
  'repeat',
  'scope',
  'unconfirmed',
  'draft',
  'due',
  'wording',
  'unnamed',
] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];

/** Something that a person should decide. */
export interface ReviewItem {
  kind: ReviewKind;
  /** Oldest first. Empty only for something in a file that is in no lesson. */
  lessons: Lesson[];
  reason: string;
  incident?: Incident;
  /** For a mistake that came back: why its lesson did not prevent that. */
  diagnosis?: Diagnosis;
  /** A folder that the lesson should reach, and does not. */
  folder?: string;
  /** Where to look, when that is not one of the lessons. */
  place?: { file: string; line: number };
  /** A dismissed item comes back when this text changes, as it does when its lessons change. */
  state?: string;
}

export interface ReviewContext {
  vault: VaultAccess;
  catalog: Catalog;
  active: Lesson[];
  today: string;
  usage: () => Promise<Usage>;
  /** Made on first use, since it may have to list the whole vault. */
  resolver: () => Promise<Resolve>;
}

export type ReviewCheck = (context: ReviewContext) => ReviewItem[] | Promise<ReviewItem[]>;

/** A check that looks at one active lesson at a time. */
export function eachLesson(
  kind: ReviewKind,
  look: (lesson: Lesson, context: ReviewContext) => Pick<ReviewItem, 'reason' | 'state'> | null,
): ReviewCheck {
  return async (context) => {
    const items: ReviewItem[] = [];
    for (const lesson of context.active) {
      const found = look(lesson, context);
      if (found) items.push({ kind, lessons: [lesson], ...found });
      await context.vault.yieldToUi();
    }
    return items;
  };
}

/** Undated lessons keep their order in the file. */
export function oldestFirst(lessons: readonly Lesson[]): Lesson[] {
  const order = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return [...lessons].sort(
    (a, b) => order(a.date ?? '', b.date ?? '') || order(a.file, b.file) || a.line - b.line,
  );
}
