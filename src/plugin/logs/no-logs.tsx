import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { EmptyState, Loading } from '../components/empty-state.tsx';
import { usePlugin } from '../context.ts';
import { runOrNotify } from '../notices.ts';
import { runNightly } from './nightly.ts';

/** `what` names what the tab would show, such as "daily memory". */
export function NoLogs({ what }: { what: string }): VNode {
  const context = usePlugin();
  const [running, setRunning] = useState(false);
  if (running) return <Loading label="Checking the vault" />;
  const run = (): void => {
    setRunning(true);
    runOrNotify(() => runNightly(context).finally(() => setRunning(false)));
  };
  const hint = `The nightly run checks your notes and logs what it finds in ${context.vault.settings.logsFolder}/.${context.vault.settings.rollUp ? '' : ' It changes no other note.'}`;
  return (
    <EmptyState
      icon="activity"
      title={`No ${what} yet`}
      hint={hint}
      actions={[{ label: 'Do the first run', run }]}
    />
  );
}
