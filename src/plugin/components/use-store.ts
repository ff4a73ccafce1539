import { useEffect, useState } from 'preact/hooks';
import type { Store } from '../listeners.ts';

/** Draws again when the store changes. Subscribing can start a store's work, so it waits for the first paint. */
export function useStore({ subscribe }: Store): void {
  const [, redraw] = useState({});
  useEffect(() => {
    redraw({});
    return subscribe(() => redraw({}));
  }, [subscribe]);
}
