import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CHECKS } from '../../core/lint/checks/index.ts';
import { fixLinkEdit } from '../../core/lint/fix.ts';
import type { Suggestion } from '../../core/lint/suggest-file.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import { addTo } from '../../core/maps.ts';
import type { NewTarget } from '../../core/markdown/retarget-link.ts';
import { redact } from '../../core/text/secrets.ts';
import { applyEdits } from '../../core/vault/edits.ts';
import { Button } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { useOpenOnClick } from '../components/source-link.tsx';
import { useOneAtATime } from '../components/use-one-at-a-time.ts';
import { usePlugin } from '../context.ts';
import { pick } from '../forms/picker.ts';

interface GroupRow {
  key: string;
  title: string;
  count: number;
  folded: boolean;
}

interface FindingRow {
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
  grouping: 'check' | 'note',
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
    let labelAbove = '';
    let place = 0;
    for (const finding of members) {
      const label = byCheck ? finding.file : titleOf(finding);
      // A key has no line number, so that typing above a finding keeps the list's place and focus.
      place = byCheck && label !== labelAbove ? 0 : place + 1;
      rows.push({ key: `${title}\n${label}\n${place}`, finding, label: label === labelAbove ? null : label });
      labelAbove = label;
    }
  }
  return rows;
}

/** What the link will name after the fix. */
function suggestedLink({ target }: LintFinding, { kind, replacement }: NewTarget): string {
  const [path = ''] = (target ?? '').split('#', 1);
  if (kind === 'subpath') return `[[${path}${replacement}]]`;
  return `[[${replacement}${target?.slice(path.length) ?? ''}${kind === 'alias' ? `|${path}` : ''}]]`;
}

function Fix({ finding }: { finding: LintFinding }): VNode | null {
  const { app, lint, vault } = usePlugin();
  const [answer, setAnswer] = useState<{ target: string | null; suggestions: Suggestion[] }>();
  const runAlone = useOneAtATime();
  // Any change to the vault can change the suggestions.
  useEffect(
    () => lint.suggest(finding, (suggestions) => setAnswer({ target: finding.target, suggestions })),
    [lint, finding, lint.findings()],
  );
  const suggestions = answer?.target === finding.target ? answer.suggestions : [];
  const [first, second] = suggestions;
  if (!first) return null;
  const isSure = !second && !first.elsewhere;
  const choice = second ? `Choose from ${suggestions.length} matches…` : 'See a match elsewhere…';
  const linkOf = (suggestion: NewTarget): string => redact(suggestedLink(finding, suggestion));

  const onClick = (event: MouseEvent): void => {
    // The second half of a double click would land on the next finding.
    if (event.detail > 1) return;
    const twins = lint
      .findings()
      ?.filter(
        ({ file, line, target }) =>
          file === finding.file && line === finding.line && target === finding.target,
      );
    const fix = (suggestion: NewTarget): void =>
      runAlone(async () => {
        await applyEdits(vault, [fixLinkEdit(finding, suggestion, twins?.indexOf(finding))]);
        new Notice(`${finding.file} now links to ${linkOf(suggestion)}.`);
        await lint.ready();
      });
    if (isSure) return fix(first);
    pick(app, {
      items: suggestions,
      placeholder: redact(`Change [[${finding.target ?? ''}]] to…`),
      textOf: linkOf,
      purpose: 'Change the link',
      onPick: fix,
    });
  };

  return (
    <Button class="ml-lint-fix" onClick={onClick}>
      <Icon name="wrench" />
      <span>{isSure ? `Change to ${linkOf(first)}` : choice}</span>
    </Button>
  );
}

export function Finding({ finding, label }: FindingRow): VNode {
  const { file, line, message, target } = finding;
  return (
    <div class="ml-lint-finding">
      <Button class="ml-plain" data-row-focus onClick={useOpenOnClick(finding)}>
        <span class={label === null ? 'ml-visually-hidden' : 'ml-lint-label'}>{label ?? file}</span>
        Line {line}: <span class="ml-lint-message">{redact(message)}</span>
      </Button>
      {target !== null && <Fix finding={finding} />}
    </div>
  );
}
