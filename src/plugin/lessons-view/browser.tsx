import type { Component } from 'obsidian';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { workflowTree, type WorkflowNode } from '../../core/lessons/catalog/workflows.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { filterLessons } from '../../core/search/search.ts';
import { Button } from '../components/button.tsx';
import { Loading } from '../components/empty-state.tsx';
import { toggled } from '../components/stored-state.ts';
import { VirtualList } from '../components/virtual-list.tsx';
import type { PluginContext } from '../context.ts';
import { LessonCard } from '../lessons/cards/lesson-card.tsx';
import { canPromote, openPromoteForm } from '../lessons/forms/promote-form.tsx';
import { formatCount } from '../wording.ts';
import { Filters } from './filters.tsx';
import { lessonListItems, type LessonListItem } from './list-items.ts';
import { NoLessons } from './no-lessons.tsx';
import type { ChangeState, LessonsState } from './state.ts';
import { useMatches } from './use-matches.ts';
import { WorkflowSelect, WorkflowTree } from './workflow-tree.tsx';

export interface BrowserProps {
  context: PluginContext;
  owner: Component;
  state: LessonsState;
  changeState: ChangeState;
  /** Keeps a change without drawing again. */
  storeState: ChangeState;
  /** False in the sidebar view, which has no workflow tree and follows the active note. */
  withTree: boolean;
}

function lessonsIn(rows: readonly LessonListItem[]): Lesson[] {
  return rows.filter((row) => row.kind === 'lesson').map((row) => row.lesson);
}

/** The tree, the filters and the cards. */
export function LessonBrowser({
  context,
  owner,
  state,
  changeState,
  storeState,
  withTree,
}: BrowserProps): VNode {
  const catalog = context.lessons.catalog();
  const { workflow, query, status, tag } = state;
  const [matches, words] = useMatches(context.vault, catalog.lessons, query);
  const filtered = useMemo(
    () => filterLessons(matches ?? [], { status, tag: tag || undefined }),
    [matches, status, tag],
  );
  // The tree is counted after the cards are painted, so that it does not delay them.
  const [nodes, setNodes] = useState<WorkflowNode[]>([]);
  useEffect(() => {
    if (withTree) setNodes(workflowTree(catalog, filtered));
  }, [catalog, filtered, withTree]);
  const rows = useMemo(() => lessonListItems(filtered, workflow, withTree), [filtered, workflow, withTree]);
  const inScope = useMemo(
    () =>
      workflow === null ? catalog.lessons : lessonsIn(lessonListItems(catalog.lessons, workflow, withTree)),
    [catalog, workflow, withTree],
  );
  const shownCount = useMemo(() => (workflow === null ? rows : lessonsIn(rows)).length, [rows]);
  const selected = useMemo(
    () => catalog.lessons.filter((lesson) => state.selected.includes(lesson.id) && canPromote(lesson)),
    [catalog, state.selected],
  );
  const clearSelection = (): void => changeState({ selected: [] });

  function renderRow(row: LessonListItem): VNode {
    if (row.kind === 'heading') {
      return (
        <div class="ml-section" role="heading" aria-level={2}>
          {row.title} <span class="ml-count">{row.count.toLocaleString()}</span>
        </div>
      );
    }
    const { lesson } = row;
    const toggle = (): void => changeState({ selected: toggled(state.selected, lesson.id) });
    return (
      <LessonCard
        context={context}
        owner={owner}
        lesson={lesson}
        showWorkflow={row.showWorkflow}
        expanded={state.expanded.includes(lesson.id)}
        onToggle={() => changeState({ expanded: toggled(state.expanded, lesson.id) })}
        selection={canPromote(lesson) ? { selected: selected.includes(lesson), toggle } : undefined}
      />
    );
  }

  function results(): VNode {
    if (!matches) return <Loading label="Searching" />;
    if (rows.length === 0)
      return <NoLessons context={context} state={state} changeState={changeState} hidden={inScope.length} />;
    return (
      <VirtualList
        key={JSON.stringify([workflow, words, status, tag])}
        label="Lessons"
        rows={rows}
        estimatedHeight={96}
        renderRow={renderRow}
        takesFocus={(row) => row.kind === 'lesson'}
        initialPosition={state.position}
        onScrolled={(position) => storeState({ position })}
      />
    );
  }

  if (catalog.lessons.length === 0)
    return <NoLessons context={context} state={state} changeState={changeState} hidden={0} />;
  return (
    <div class="ml-browser">
      {withTree && <WorkflowTree nodes={nodes} state={state} changeState={changeState} />}
      <div class="ml-results">
        <Filters lessons={inScope} state={state} changeState={changeState}>
          {withTree && <WorkflowSelect nodes={nodes} state={state} changeState={changeState} />}
        </Filters>
        {selected.length > 0 && (
          <div class="ml-selection">
            <span>{`${formatCount(selected.length, 'lesson')} selected`}</span>
            <Button class="mod-cta" onClick={() => openPromoteForm(context, selected, clearSelection)}>
              {selected.length === 1 ? 'Promote' : 'Promote together'}
            </Button>
            <Button onClick={clearSelection}>Clear selection</Button>
          </div>
        )}
        {results()}
        <div class="ml-visually-hidden" role="status">
          {matches && `${formatCount(shownCount, 'lesson')} shown`}
        </div>
      </div>
    </div>
  );
}
