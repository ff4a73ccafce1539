import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { isWithin } from '../../core/files/paths.ts';
import { workflowOfFile } from '../../core/lessons/catalog/lesson-files.ts';
import { IconButton } from '../components/button.tsx';
import { Loading } from '../components/empty-state.tsx';
import { Tabs } from '../components/tabs.tsx';
import { logMistake } from '../lessons/actions.ts';
import { DueLessons } from '../lessons/cards/lesson-card.tsx';
import { ReviewTab, useReviewItems } from '../review/review-tab.tsx';
import { LessonBrowser, type BrowserProps } from './browser.tsx';
import { OutcomesTab } from './outcomes-tab.tsx';
import { Problems } from './problems.tsx';

/** The tabs that both lessons views share. */
export function LessonsPage(props: BrowserProps): VNode {
  const { context, state, changeState, withTree } = props;
  const { problems: all } = context.lessons.catalog();
  const scope = withTree ? null : state.workflow;
  const problems = useMemo(
    () =>
      all.filter(
        ({ file }) => scope === null || isWithin(scope, workflowOfFile(context.vault.settings, file)),
      ),
    [context, all, scope],
  );
  const items = useReviewItems(context, scope);
  const queue = context.review.items();
  const due = useMemo(
    () => new Set(queue?.flatMap(({ kind, lessons }) => (kind === 'due' ? lessons.map(({ id }) => id) : []))),
    [queue],
  );
  if (!context.lessons.isLoaded()) return <Loading label="Reading lessons" />;

  const log = (): void => logMistake(context, { workflow: state.workflow || undefined });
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
      actions={<IconButton icon="plus" label="Log a mistake" onClick={log} />}
    >
      <DueLessons.Provider value={due}>
        {state.tab === 'lessons' && <LessonBrowser {...props} />}
        {state.tab === 'review' && (
          <ReviewTab
            context={context}
            owner={props.owner}
            items={items}
            onDone={() => changeState({ tab: 'lessons' })}
          />
        )}
        {state.tab === 'outcomes' && <OutcomesTab {...props} />}
        {state.tab === 'problems' && <Problems app={context.app} problems={problems} />}
      </DueLessons.Provider>
    </Tabs>
  );
}
