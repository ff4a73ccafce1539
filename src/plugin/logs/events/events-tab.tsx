import type { VNode } from 'preact';
import { listYearLogs } from '../../../core/logs/events/read.ts';
import { messageOf } from '../../../core/refusal.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';
import { FailedState, Loading } from '../../components/empty-state.tsx';
import { NoLogs } from '../no-logs.tsx';
import type { TabProps } from '../panel.ts';
import { useLog } from '../watch-logs.ts';
import { NoteHistory } from './note-history.tsx';
import { parseEventsState } from './state.ts';
import { YearEvents, type LoadedYear } from './year-events.tsx';

/** The chosen year, or else the latest. False when there is no log. */
async function loadYear(vault: VaultAccess, chosen: string): Promise<LoadedYear | false> {
  const logs = await listYearLogs(vault);
  const log = logs.find(({ year }) => year === chosen) ?? logs[0];
  if (!log) return false;
  const years = logs.map(({ year }) => year);
  try {
    return { ...log, years, text: (await vault.files.read(log.file)) ?? '', failure: null };
  } catch (error) {
    return { ...log, years, text: '', failure: messageOf(error) };
  }
}

export function EventsTab({ context, state: stored, changeState }: TabProps): VNode {
  const { vault } = context;
  const state = parseEventsState(stored);
  const log = useLog(context, 'events', () => loadYear(vault, state.year), [state.year]);
  if (state.note)
    return <NoteHistory key={state.note} context={context} state={state} changeState={changeState} />;
  if (typeof log === 'string') return <FailedState title="The logs cannot be read" cause={log} />;
  if (log === null) return <Loading label="Reading the event log" />;
  if (!log) return <NoLogs context={context} what="events" />;
  return <YearEvents context={context} log={log} state={state} changeState={changeState} />;
}
