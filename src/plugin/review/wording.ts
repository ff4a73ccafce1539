import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { redact } from '../../core/text/secrets.ts';
import { plainLine } from '../wording.ts';

/** A few words that tell an item from the others of its kind. */
export function titleOf({ lessons: [first], incident, place }: ReviewItem): string {
  return plainLine(first?.title ?? redact(incident?.what ?? place?.file ?? ''));
}

/** The workflows that an item is about, or its incident or line. */
export function whereOf({ lessons, incident, place }: ReviewItem): string {
  if (lessons.length === 0) return incident?.id ?? `Line ${place?.line}`;
  const workflows = [...new Set(lessons.map(({ workflow }) => workflow))];
  return workflows.length > 2 ? `${workflows.length} workflows` : workflows.map(workflowLabel).join(', ');
}
