import type { VNode } from 'preact';
import { isUrgent, markRead, messagesFor, OWNER, type Message } from '../../core/fleet/inbox.ts';
import { Badge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { filterOptions, Select } from '../components/filter-controls.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { textOf } from '../components/stored-state.ts';
import { usePlugin } from '../context.ts';
import { LogText } from '../logs/log-text.tsx';
import type { TabProps, TabState } from '../logs/panel.ts';
import { runOrNotify } from '../notices.ts';
import { plainLine } from '../wording.ts';
import { FleetList } from './fleet-list.tsx';
import { openMessageForm } from './message-form.tsx';

export function inboxRole(state: TabState): string {
  return textOf(state.role) || OWNER;
}

export function InboxTab({ state, changeState, fleet }: TabProps): VNode | null {
  const context = usePlugin();
  if (!fleet) return null;
  const { file, messages, problems } = fleet.inbox;
  const role = inboxRole(state);
  const shown = messagesFor(fleet.inbox, role);
  const write = { label: 'Send a message', run: () => openMessageForm(context, textOf(state.role) || 'all') };
  const card = ({ n, line, time, from, pri, msg, need, unread }: Message & { unread: boolean }): VNode => (
    <>
      <div class="ml-card-marks">
        <SourceLink at={{ file, line }} rowFocus>
          {plainLine(from)}
        </SourceLink>
        <Badge tone={unread ? (isUrgent(pri) ? 'warning' : 'accent') : 'neutral'}>
          {pri}, {unread ? 'unread' : 'read'}
        </Badge>
        {plainLine(time)}
      </div>
      <LogText text={need ? `${msg}\nNeed: ${need}` : msg} sourcePath={file} />
      <div>
        <Button onClick={() => openMessageForm(context, from)}>Reply</Button>
        {unread && (
          <Button onClick={() => runOrNotify(async () => void (await markRead(context.vault, role, n)))}>
            {/* A read mark covers every earlier message. */}
            {shown.some((other) => other.unread && other.n < n) ? 'Mark read, with older' : 'Mark read'}
          </Button>
        )}
      </div>
    </>
  );
  return (
    <FleetList
      label="Messages"
      items={shown}
      problems={problems}
      card={card}
      empty={
        <EmptyState
          icon="inbox"
          title="No messages"
          hint="Agents write here with inbox send."
          actions={[write]}
        />
      }
    >
      <Select
        label="Inbox of"
        value={textOf(state.role)}
        options={filterOptions(
          `To ${OWNER}`,
          messages.map(({ to }) => to).filter((to) => to !== OWNER && to !== 'all'),
          textOf(state.role),
          'To ',
        )}
        onChoose={(chosen) => changeState({ role: chosen })}
      />
      <IconButton icon="plus" label={write.label} onClick={write.run} />
    </FleetList>
  );
}
