import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fixLinkEdit } from '../../core/lint/fix.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import type { NewTarget } from '../../core/markdown/retarget-link.ts';
import { redact } from '../../core/text/secrets.ts';
import { applyEdits } from '../../core/vault/edits.ts';
import { Button } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { openOnClick } from '../components/source-link.tsx';
import { useOneAtATime } from '../components/use-one-at-a-time.ts';
import type { PluginContext } from '../context.ts';
import type { FindingRow } from './rows.ts';

/** What the link will name after the fix. */
function suggestedLink({ target }: LintFinding, { kind, replacement }: NewTarget): string {
  const [path = ''] = (target ?? '').split('#', 1);
  if (kind === 'subpath') return `[[${path}${replacement}]]`;
  return `[[${replacement}${target?.slice(path.length) ?? ''}${kind === 'alias' ? `|${path}` : ''}]]`;
}

function Fix({ context, finding }: { context: PluginContext; finding: LintFinding }): VNode | null {
  const { lint, vault } = context;
  const [answer, setAnswer] = useState<{ target: string | null; suggestion: NewTarget | null }>();
  const runAlone = useOneAtATime();
  // Any change to the vault can change the suggestion.
  useEffect(
    () => lint.suggest(finding, (suggestion) => setAnswer({ target: finding.target, suggestion })),
    [lint, finding, lint.findings()],
  );
  const suggestion = answer?.target === finding.target && answer.suggestion;
  if (!suggestion) return null;
  const link = redact(suggestedLink(finding, suggestion));

  const fix = (event: MouseEvent): void => {
    // The second half of a double click would land on the next finding.
    if (event.detail > 1) return;
    runAlone(async () => {
      const twins = lint
        .findings()
        ?.filter(
          ({ file, line, target }) =>
            file === finding.file && line === finding.line && target === finding.target,
        );
      await applyEdits(vault, [fixLinkEdit(finding, suggestion, twins?.indexOf(finding))]);
      new Notice(`${finding.file} now links to ${link}.`);
      await lint.ready();
    });
  };

  return (
    <Button class="ml-lint-fix" onClick={fix}>
      <Icon name="wrench" />
      <span>Change to {link}</span>
    </Button>
  );
}

export function Finding({
  context,
  row: { finding, label },
}: {
  context: PluginContext;
  row: FindingRow;
}): VNode {
  const { file, line, message, target } = finding;
  return (
    <div class="ml-lint-finding">
      <Button class="ml-plain" data-row-focus onClick={openOnClick({ app: context.app, at: finding })}>
        <span class={label === null ? 'ml-visually-hidden' : 'ml-lint-label'}>{label ?? file}</span>
        Line {line}: <span class="ml-lint-message">{redact(message)}</span>
      </Button>
      {target !== null && <Fix context={context} finding={finding} />}
    </div>
  );
}
