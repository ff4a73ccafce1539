import { useRef } from 'preact/hooks';
import { runOrNotify } from '../notices.ts';

/** Runs a task unless the last is still under way, so that a second click does nothing twice. */
export function useOneAtATime(): (task: () => Promise<void>) => void {
  const busy = useRef(false);
  return (task) => {
    if (busy.current) return;
    busy.current = true;
    runOrNotify(() => task().finally(() => (busy.current = false)));
  };
}
