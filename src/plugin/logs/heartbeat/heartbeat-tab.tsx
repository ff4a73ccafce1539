import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Loading } from '../../components/empty-state.tsx';
import { ProblemRow } from '../../components/source-link.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { NoLogs } from '../no-logs.tsx';
import type { TabProps } from '../panel.ts';
import { JobRow } from './job-row.tsx';

/** The panel draws this again whenever the heartbeat store changes. */
export function HeartbeatTab({ context }: TabProps): VNode {
  const report = context.heartbeat.report();
  const rows = useMemo(
    () => [
      ...(report?.jobs ?? []).map((status) => ({ key: `job ${status.job}`, status })),
      ...(report?.problems ?? []).map((problem) => ({ key: `line ${problem.line}`, problem })),
    ],
    [report],
  );
  if (report === null) return <Loading label="Reading the heartbeat" />;
  if (rows.length === 0) return <NoLogs context={context} what="job runs" />;
  return (
    <VirtualList
      label="Jobs"
      rows={rows}
      estimatedHeight={160}
      renderRow={(row) =>
        'status' in row ? (
          <JobRow context={context} file={report.file} status={row.status} />
        ) : (
          <ProblemRow app={context.app} problem={row.problem} />
        )
      }
    />
  );
}
