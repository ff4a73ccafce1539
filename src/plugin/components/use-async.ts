import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../core/refusal.ts';

/**
 * The result of `load`, or its error message, or null until it first finishes. It runs again once `deps` have changed
 * and then stayed the same for `pause` milliseconds. Calls run one at a time and outdated ones are skipped, so a slow
 * call never replaces a newer result.
 */
export function useAsync<T extends object | false>(
  load: () => Promise<T>,
  deps: readonly unknown[],
  pause = 0,
): T | string | null {
  const [result, setResult] = useState<T | string | null>(null);
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let current = true;
    const paused = pause > 0 && new Promise((resolve) => window.setTimeout(resolve, pause));
    turn.current = turn.current.then(async () => {
      await paused;
      if (current) setResult(await load().catch(messageOf));
    });
    return () => {
      current = false;
    };
  }, deps);
  return result;
}
