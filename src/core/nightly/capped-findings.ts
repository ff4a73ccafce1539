import { findingText, type LintFinding, type LoggedFinding } from '../logs/finding.ts';
import { LINT_TYPES, type LintType } from '../settings/lint-checks.ts';
import { redact } from '../text/secrets.ts';

const MOST_PER_CHECK = 100;

export interface CappedFindings {
  type: LintType;
  shown: LintFinding[];
  /** How many are left out. */
  more: number;
}

/**
 * Chooses up to 100 findings of each check for a log. Those that the previous run did not list come first. A log
 * keeps no line numbers, so a link that is broken twice in one note is listed once.
 */
export function chooseForLog(
  findings: readonly LintFinding[],
  previous: readonly LoggedFinding[],
): CappedFindings[] {
  const known = new Set(previous.map(findingText));
  return LINT_TYPES.flatMap((type) => {
    const seen = new Set<string>();
    const fresh: LintFinding[] = [];
    const old: LintFinding[] = [];
    for (const finding of findings) {
      if (finding.type !== type) continue;
      const text = redact(findingText(finding));
      if (!seen.has(text)) (known.has(text) ? old : fresh).push(finding);
      seen.add(text);
    }
    const shown = [...fresh, ...old].slice(0, MOST_PER_CHECK);
    return shown.length === 0 ? [] : [{ type, shown, more: seen.size - shown.length }];
  });
}
