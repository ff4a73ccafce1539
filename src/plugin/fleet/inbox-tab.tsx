import type { VNode } from 'preact';
import { roleTextProblems, sameRole } from '../../core/fleet/files.ts';
import { isUrgent, markReadByOwner, messagesFor, OWNER } from '../../core/fleet/inbox.ts';
import type { Message } from '../../core/fleet/inbox-text.ts';
import { claimableTasks } from '../../core/fleet/tasks.ts';
import { Badge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { filterOptions, Select } from '../components/filter-controls.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { textOf } from '../components/stored-state.ts';
import { usePlugin } from '../context.ts';
import { LogText } from '../logs/log-text.tsx';
import type { TabProps, TabState } from '../logs/panel.ts';
import { useLog } from '../logs/watch-logs.ts';
import { runOrNotify } from '../notices.ts';
import { plainLine } from '../wording.ts';
import { FleetList } from './fleet-list.tsx';
import { openMessageForm } from './message-form.tsx';

export function inboxRole(state: TabState): string {
  return textOf(state.role) || OWNER;
}

export function InboxTab({ state, changeState, fleet }: TabProps): VNode | null {
  const context = usePlugin();
  const { vault } = context;
  // The tasks, the state and the rules have no tab of their own.
  const elsewhere = useLog(
    'fleet',
    async () => [...(await claimableTasks(vault, OWNER)).problems, ...(await roleTextProblems(vault))],
    [],
  );
  if (!fleet) return null;
  const { file, messages } = fleet.inbox;
  const problems = [...fleet.inbox.problems, ...(Array.isArray(elsewhere) ? elsewhere : [])];
  const role = inboxRole(state);
  const shown = messagesFor(fleet.inbox, role);
  const write = { label: 'Send a message', run: () => openMessageForm(context, textOf(state.role) || 'all') };
  // An agent's messages are only shown. If the owner marked one as read, the agent would never get it.
  const isOwn = sameRole(role, OWNER);
  const card = (message: Message & { unread: boolean }): VNode => {
    const { line, time, from, pri, msg, need, unread } = message;
    return (
      <>
        <div class="ml-card-marks">
          <SourceLink at={{ file, line }} rowFocus>
            {plainLine(from)}
          </SourceLink>
          <Badge tone={unread ? (isUrgent(pri) ? 'warning' : 'accent') : 'neutral'}>
            {pri}, {unread ? 'unread' : 'read'}
            {!isOwn && ` by ${plainLine(role)}`}
          </Badge>
          {plainLine(time)}
        </div>
        <LogText text={need ? `${msg}\nNeed: ${need}` : msg} sourcePath={file} />
        <div>
          <Button onClick={() => openMessageForm(context, from)}>Reply</Button>
          {unread && isOwn && (
            <Button onClick={() => runOrNotify(() => markReadByOwner(vault, message))}>Mark read</Button>
          )}
        </div>
      </>
    );
  };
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
          messages.map(({ to }) => to).filter((to) => !sameRole(to, OWNER) && !sameRole(to, 'all')),
          textOf(state.role),
          'To ',
        )}
        onChoose={(chosen) => changeState({ role: chosen })}
      />
      <IconButton icon="plus" label={write.label} onClick={write.run} />
    </FleetList>
  );
}
