import { CHECKS } from '../../core/lint/checks/index.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import { addTo } from '../../core/maps.ts';

export type Grouping = 'check' | 'note';

export interface GroupRow {
  key: string;
  title: string;
  count: number;
  folded: boolean;
}

export interface FindingRow {
  key: string;
  finding: LintFinding;
  /**
   * The note's path when grouped by check, or the check's title when grouped by note. Null if the row above
   * has the same.
   */
  label: string | null;
}

const TITLES = new Map(CHECKS.map(({ type, title }) => [type, title]));

function titleOf({ type }: LintFinding): string {
  return TITLES.get(type) ?? type;
}

/** `findings` are in order of note and line. Checks come in their fixed order, so that groups stay put. */
export function lintRows(
  findings: readonly LintFinding[],
  grouping: Grouping,
  query: string,
  folded: readonly string[],
): (GroupRow | FindingRow)[] {
  const byCheck = grouping === 'check';
  const words = query.toLowerCase().match(/\S+/g);
  const groups = new Map<string, LintFinding[]>(byCheck ? CHECKS.map(({ title }) => [title, []]) : []);
  for (const finding of findings) {
    if (words) {
      const text = `${titleOf(finding)} ${finding.file} ${finding.message}`.toLowerCase();
      if (!words.every((word) => text.includes(word))) continue;
    }
    addTo(groups, byCheck ? titleOf(finding) : finding.file, finding);
  }

  const rows: (GroupRow | FindingRow)[] = [];
  for (const [title, members] of groups) {
    if (members.length === 0) continue;
    const group = { key: title, title, count: members.length, folded: folded.includes(title) };
    rows.push(group);
    if (group.folded) continue;
    let run = '';
    let place = 0;
    for (const finding of members) {
      const label = byCheck ? finding.file : titleOf(finding);
      // A key has no line number, so that typing above a finding keeps the list's place and focus.
      place = byCheck && label !== run ? 0 : place + 1;
      rows.push({ key: `${title}\n${label}\n${place}`, finding, label: label === run ? null : label });
      run = label;
    }
  }
  return rows;
}
