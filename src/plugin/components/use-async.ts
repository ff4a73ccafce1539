import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../core/refusal.ts';

/**
 * The latest answer, or the message of its failure, or null until there is one. It asks again when `deps` have
 * changed and stayed for `pause` milliseconds. It asks one question at a time and skips those that were overtaken,
 * so a slow one never builds a queue or replaces a newer answer.
 */
export function useAsync<T extends object | false>(
  ask: () => Promise<T>,
  deps: readonly unknown[],
  pause = 0,
): T | string | null {
  const [answer, setAnswer] = useState<T | string | null>(null);
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    let current = true;
    const paused = pause > 0 && new Promise((resolve) => window.setTimeout(resolve, pause));
    turn.current = turn.current.then(async () => {
      await paused;
      if (current) setAnswer(await ask().catch(messageOf));
    });
    return () => {
      current = false;
    };
  }, deps);
  return answer;
}
