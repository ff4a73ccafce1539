import type { App } from 'obsidian';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Problem } from '../../core/refusal.ts';
import { EmptyState } from '../components/empty-state.tsx';
import { ProblemRow } from '../components/source-link.tsx';
import { VirtualList } from '../components/virtual-list.tsx';

export function Problems({ app, problems }: { app: App; problems: readonly Problem[] }): VNode {
  const rows = useMemo(
    () => problems.map((problem, index) => ({ ...problem, key: String(index) })),
    [problems],
  );
  if (rows.length === 0) {
    const hint = 'One that is unreadable, or holds text but no lesson, is listed here.';
    return <EmptyState icon="circle-check" title="Every lesson file was read" hint={hint} />;
  }
  return (
    <VirtualList
      label="Files with problems"
      rows={rows}
      estimatedHeight={72}
      renderRow={(problem) => <ProblemRow app={app} problem={problem} />}
    />
  );
}
