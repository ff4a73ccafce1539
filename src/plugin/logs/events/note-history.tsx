import type { VNode } from 'preact';
import { noteHistory } from '../../../core/logs/events/history.ts';
import { IconButton } from '../../components/button.tsx';
import { EmptyState, Failed, Loading } from '../../components/empty-state.tsx';
import { resolveNote } from '../../components/note-links.ts';
import { SourceLink } from '../../components/source-link.tsx';
import { countOf } from '../../components/wording.ts';
import type { PluginContext } from '../../context.ts';
import { useLog } from '../use-log.ts';
import { EventList } from './event-list.tsx';
import { FRESH_LIST, type Amend, type EventsState } from './state.ts';

interface NoteHistoryProps {
  context: PluginContext;
  state: EventsState;
  amend: Amend;
}

export function NoteHistory({ context, state, amend }: NoteHistoryProps): VNode {
  const { app, vault } = context;
  const answer = useLog(
    context,
    'events',
    () => noteHistory(vault, state.note, (path, source) => resolveNote(app, path, source)),
    [state.note],
  );

  function content(): VNode {
    if (!answer) return <Loading label="Reading every year" />;
    if (typeof answer === 'string') return <Failed title="The logs cannot be read" cause={answer} />;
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
      <EventList context={context} blocks={answer.blocks} narrowed state={state} amend={amend}>
        <span role="status">Named in {countOf(answer.blocks.length, 'run')}</span>
      </EventList>
    );
  }

  return (
    <div class="ml-events">
      <div class="ml-events-note">
        <IconButton
          icon="arrow-left"
          label="Back to all events"
          onClick={() => amend({ ...FRESH_LIST, note: '' })}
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
