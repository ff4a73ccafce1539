import { useEffect, useState } from 'preact/hooks';
import type { Listeners } from '../listeners.ts';

/** Draws again when the store changes. Subscribing can start a store's work, so it waits for the first paint. */
export function useStore({ subscribe }: Pick<Listeners, 'subscribe'>): void {
  const [, redraw] = useState({});
  useEffect(() => {
    redraw({});
    return subscribe(() => redraw({}));
  }, [subscribe]);
}
