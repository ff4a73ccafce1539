import { foldPath, withoutMd } from '../../core/files/paths.ts';
import { HOUSE_RULES } from '../../core/lint/checks/index.ts';
import type { Note } from '../../core/lint/note.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import type { LintType } from '../../core/settings/lint-checks.ts';

function fileOf(target: string): string {
  return withoutMd(foldPath(target).split('#', 1)[0] ?? '').trim();
}

/** Whether what a log said of this note is among `current`. Null where we do not look for it. */
export function isStillTrue(
  type: LintType,
  target: string | null,
  note: Note,
  current: readonly LintFinding[],
): boolean | null {
  const found = current.some((each) => {
    if (target === null || each.target === null) return each.type === type;
    // A link whose file has gone since is no less broken, and other tools log a link without its heading.
    if (each.type === 'broken-wikilink') return fileOf(each.target) === fileOf(target);
    return foldPath(each.target) === foldPath(target);
  });
  if (found) return true;
  return note.anchors === null || (HOUSE_RULES.includes(type) && !note.houseRulesApply) ? null : false;
}
