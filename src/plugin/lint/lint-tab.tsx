import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { CHECKS } from '../../core/lint/checks/index.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import { Button, FoldButton } from '../components/button.tsx';
import { EmptyState, Loading } from '../components/empty-state.tsx';
import { SearchInput, Select } from '../components/filter-controls.tsx';
import { Icon } from '../components/icon.tsx';
import { textListOf, textOf, toggled } from '../components/stored-state.ts';
import { useStore } from '../components/use-store.ts';
import { VirtualList } from '../components/virtual-list.tsx';
import { usePlugin, type Progress } from '../context.ts';
import type { TabProps } from '../logs/panel.ts';
import { formatCount } from '../wording.ts';
import { CheckList } from './check-controls.tsx';
import { Finding, lintRows } from './finding-rows.tsx';

const GROUPINGS = [
  ['check', 'By check'],
  ['note', 'By note'],
] as const;

function Findings({ state, changeState, findings }: TabProps & { findings: LintFinding[] }): VNode {
  const grouping = state.grouping === 'note' ? 'note' : 'check';
  const query = textOf(state.query);
  const folded = textListOf(state.folded);
  const rows = useMemo(
    () => lintRows(findings, grouping, query, folded),
    [findings, grouping, query, state.folded],
  );

  return (
    <>
      <div class="ml-filters">
        <SearchInput
          label="Search findings"
          value={query}
          onSearch={(typed) => changeState({ query: typed })}
        />
        <Select
          label="Group findings"
          value={grouping}
          options={GROUPINGS}
          onChoose={(chosen) => changeState({ grouping: chosen })}
        />
      </div>
      {rows.length === 0 ? (
        <EmptyState
          icon="search"
          title="No finding matches"
          hint="Search by note, link or check."
          actions={[{ label: 'Clear search', run: () => changeState({ query: '' }) }]}
        />
      ) : (
        <VirtualList
          key={grouping + query}
          label="Lint findings"
          rows={rows}
          estimatedHeight={52}
          renderRow={(row) =>
            'finding' in row ? (
              <Finding {...row} />
            ) : (
              <FoldButton
                class="ml-lint-group"
                open={!row.folded}
                onToggle={() => changeState({ folded: toggled(folded, row.title) })}
              >
                <span>{row.title}</span>
                <span class="ml-count">{row.count.toLocaleString()}</span>
              </FoldButton>
            )
          }
        />
      )}
    </>
  );
}

function progressText({ done, total }: Progress): string {
  return `Checked ${done.toLocaleString()} of ${formatCount(total, 'note')}`;
}

export function LintTab(props: TabProps): VNode {
  const { lint, settings } = usePlugin();

  const [choosing, setChoosing] = useState(false);
  const checksButton = useRef<HTMLButtonElement>(null);
  useStore(lint);
  useStore(settings);
  const findings = lint.findings();
  const progress = lint.progress();
  const summary = useMemo(() => {
    const notes = new Set(findings?.map(({ file }) => file)).size;
    return findings?.length
      ? `${formatCount(findings.length, 'finding')} in ${formatCount(notes, 'note')}`
      : '';
  }, [findings]);

  function toggleChecks(): void {
    checksButton.current?.focus();
    setChoosing(!choosing);
  }

  function content(): VNode {
    if (choosing) return <CheckList />;
    if (!findings) return <Loading label={progress ? 'Checking your notes' : 'Waiting for the link index'} />;
    if (findings.length > 0) return <Findings {...props} findings={findings} />;
    const on = lint.scope().size;
    return (
      <EmptyState
        icon={on > 0 ? 'circle-check' : 'circle-off'}
        title={on > 0 ? 'Nothing to fix' : 'Every check is off'}
        hint={`${on} of ${CHECKS.length} checks ${on === 1 ? 'is' : 'are'} on. This list follows your ${formatCount(lint.notes().length, 'note')} as you edit.`}
        actions={[{ label: 'Choose checks', run: toggleChecks }]}
      />
    );
  }

  return (
    <div class="ml-lint" onKeyDown={({ key }) => key === 'Escape' && choosing && toggleChecks()}>
      <div class="ml-lint-bar">
        <span role="status" aria-busy={progress !== null}>
          {progress ? progressText(progress) : summary || (findings && 'No findings')}
        </span>
        <Button ref={checksButton} onClick={toggleChecks}>
          <Icon name={choosing ? 'check' : 'sliders-horizontal'} />
          {choosing ? 'Done' : 'Checks'}
        </Button>
        {progress && <progress aria-label="Notes checked" value={progress.done} max={progress.total} />}
      </div>
      {content()}
    </div>
  );
}
