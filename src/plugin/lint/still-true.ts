import { foldPath, withoutMd } from '../../core/files/paths.ts';
import { HOUSE_RULES } from '../../core/lint/checks/index.ts';
import type { Note } from '../../core/lint/note.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import type { LintType } from '../../core/settings/lint-checks.ts';

function fileOf(target: string): string {
  return withoutMd(foldPath(target).split('#', 1)[0] ?? '').trim();
}

/**
 * Whether a logged finding is among the note's current ones. Null if the note is unreadable or exempt from
 * the check.
 */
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
