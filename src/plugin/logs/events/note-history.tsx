import type { VNode } from 'preact';
import { noteHistory } from '../../../core/logs/events/history.ts';
import { IconButton } from '../../components/button.tsx';
import { EmptyState, FailedState, Loading } from '../../components/empty-state.tsx';
import { resolveNote } from '../../components/note-links.ts';
import { SourceLink } from '../../components/source-link.tsx';
import type { PluginContext } from '../../context.ts';
import { formatCount } from '../../wording.ts';
import { useLog } from '../watch-logs.ts';
import { EventList } from './event-list.tsx';
import { RESET_LIST, type ChangeState, type EventsState } from './state.ts';

interface NoteHistoryProps {
  context: PluginContext;
  state: EventsState;
  changeState: ChangeState;
}

export function NoteHistory({ context, state, changeState }: NoteHistoryProps): VNode {
  const { app, vault } = context;
  const answer = useLog(
    context,
    'events',
    () => noteHistory(vault, state.note, (path, source) => resolveNote(app, path, source)),
    [state.note],
  );

  function content(): VNode {
    if (!answer) return <Loading label="Reading every year" />;
    if (typeof answer === 'string') return <FailedState title="The logs cannot be read" cause={answer} />;
    if (answer.blocks.length === 0) {
      return (
        <EmptyState
          icon="history"
          title="Nothing is logged about this note"
          hint="No event of any year names it by its path or by a link."
        />
      );
    }
    return (
      <EventList context={context} blocks={answer.blocks} isFiltered state={state} changeState={changeState}>
        <span role="status">Named in {formatCount(answer.blocks.length, 'run')}</span>
      </EventList>
    );
  }

  return (
    <div class="ml-events">
      <div class="ml-events-note">
        <IconButton
          icon="arrow-left"
          label="Back to all events"
          onClick={() => changeState({ ...RESET_LIST, note: '' })}
        />
        <span>
          History of <SourceLink app={app} at={{ file: state.note, line: null }} />
        </span>
      </div>
      {typeof answer === 'object' &&
        answer?.failures.map((failure) => (
          <p key={failure} class="ml-event is-flagged" role="alert">
            {failure}
          </p>
        ))}
      {content()}
    </div>
  );
}
