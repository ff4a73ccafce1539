import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { isWithin } from '../../core/files/paths.ts';
import { workflowOfFile } from '../../core/lessons/catalog/lesson-files.ts';
import type { Problem } from '../../core/refusal.ts';
import { IconButton } from '../components/button.tsx';
import { EmptyState, Loading } from '../components/empty-state.tsx';
import { ProblemRow } from '../sync/problem-row.tsx';
import { Tabs } from '../components/tabs.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { usePlugin } from '../context.ts';
import { DueLessons } from '../lessons/cards/lesson-card.tsx';
import { ReviewTab, useReviewItems } from '../review/review-tab.tsx';
import { LessonBrowser, type BrowserProps } from './browser.tsx';
import { OutcomesTab } from './outcomes-tab.tsx';
import { logAction } from './state.ts';

/** The tabs that both lessons views share. */
export function LessonsPage(props: BrowserProps): VNode {
  const context = usePlugin();
  const { state, changeState, withTree } = props;
  const { problems: all } = context.lessons.catalog();
  const scope = withTree ? null : state.workflow;
  const problems = useMemo(
    () =>
      all.filter(
        ({ file }) => scope === null || isWithin(scope, workflowOfFile(context.vault.settings, file)),
      ),
    [context, all, scope],
  );
  const items = useReviewItems(scope);
  const queue = context.review.items();
  const due = useMemo(
    () => new Set(queue?.flatMap(({ kind, lessons }) => (kind === 'due' ? lessons.map(({ id }) => id) : []))),
    [queue],
  );
  if (!context.lessons.isLoaded()) return <Loading label="Reading lessons" />;

  const log = logAction(context, state);
  return (
    <Tabs
      label="Mistake Ledger"
      tabs={[
        { id: 'lessons', label: 'Lessons' },
        { id: 'review', label: 'Review', count: items?.length },
        { id: 'outcomes', label: 'Outcomes' },
        ...(problems.length > 0 || state.tab === 'problems'
          ? [{ id: 'problems', label: 'File problems', count: problems.length } as const]
          : []),
      ]}
      current={state.tab}
      onChoose={(tab) => changeState({ tab })}
      actions={<IconButton icon="plus" label={log.label} onClick={log.run} />}
    >
      <DueLessons value={due}>
        {state.tab === 'lessons' && <LessonBrowser {...props} />}
        {state.tab === 'review' && <ReviewTab items={items} onDone={() => changeState({ tab: 'lessons' })} />}
        {state.tab === 'outcomes' && <OutcomesTab {...props} />}
        {state.tab === 'problems' && <Problems problems={problems} />}
      </DueLessons>
    </Tabs>
  );
}

function Problems({ problems }: { problems: readonly Problem[] }): VNode {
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
      renderRow={(problem) => <ProblemRow problem={problem} />}
    />
  );
}
