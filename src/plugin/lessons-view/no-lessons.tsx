import type { VNode } from 'preact';
import { EmptyState } from '../components/empty-state.tsx';
import type { PluginContext } from '../context.ts';
import { logMistake } from '../lessons/actions.ts';
import { openWorkflowForm } from '../lessons/forms/workflow-form.tsx';
import { formatCount } from '../wording.ts';
import type { ChangeState, LessonsState } from './state.ts';

interface NoLessonsProps {
  context: PluginContext;
  state: LessonsState;
  changeState: ChangeState;
  /** How many lessons the search and filters hide. */
  hidden: number;
}

export function NoLessons({ context, state, changeState, hidden }: NoLessonsProps): VNode {
  const log = {
    label: 'Log a mistake',
    run: () => logMistake(context, { workflow: state.workflow || undefined }),
  };
  if (hidden > 0) {
    const showAll = (): void => changeState({ query: '', status: 'all', tag: '', position: null });
    return (
      <EmptyState
        icon="search"
        title="No lessons match"
        hint={`The search and filters hide ${formatCount(hidden, 'lesson')} here.`}
        actions={[{ label: 'Clear search and filters', run: showAll }]}
      />
    );
  }
  if (context.lessons.catalog().lessons.length > 0) {
    const hint = 'When an agent gets something wrong in this folder, record the cause and the fix.';
    return <EmptyState icon="book-check" title="No lessons here yet" hint={hint} actions={[log]} />;
  }
  return (
    <EmptyState
      icon="book-check"
      title="No lessons yet"
      hint={`When you correct an agent, record the cause and the fix. The lesson is kept in ${context.vault.settings.ledgerFile}, beside the work.`}
      actions={[log, { label: 'New workflow', run: () => openWorkflowForm(context) }]}
    />
  );
}
