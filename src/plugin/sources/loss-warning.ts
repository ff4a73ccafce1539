import { isWithin } from '../../core/files/paths.ts';
import { guardRecords } from '../../core/guards/guard.ts';
import type { Catalog } from '../../core/lessons/catalog/catalog.ts';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import type { SourcePlan } from '../../core/sources/change.ts';
import { lossWords } from '../../core/sources/losses.ts';
import { formatCount } from '../wording.ts';

/** What a change would put out of force, everywhere or by giving a file a narrower or another workflow. */
export function lossWarning(
  { files }: Catalog,
  { losses, after }: Pick<SourcePlan, 'losses' | 'after'>,
): string | null {
  const words = lossWords(losses);
  const moved = after.flatMap(({ file, workflow }) =>
    (files.get(file)?.lessons ?? [])
      .filter((lesson) => lesson.status === 'active' && !isWithin(lesson.workflow, workflow))
      .flatMap((lesson) => guardRecords(lesson).map(() => workflowLabel(workflow))),
  );
  const sentences = [
    words && `${words} would stop being in force.`,
    moved.length > 0 &&
      `${formatCount(moved.length, 'guard')} would be in force only in ${[...new Set(moved)].join(', ')}.`,
  ];
  return sentences.filter(Boolean).join(' ') || null;
}
