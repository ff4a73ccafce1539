import { useEffect, useState } from 'preact/hooks';
import { useAnswer } from '../components/use-answer.ts';
import type { PluginContext } from '../context.ts';
import { watchLogs, type Watched } from './watch-logs.ts';

/** As `useAnswer`, and it also loads again when a log of this role or a setting changes. */
export function useLog<T extends object | false>(
  context: PluginContext,
  role: Watched,
  load: () => Promise<T>,
  deps: readonly unknown[],
): T | string | null {
  const [change, noteChange] = useState({});
  useEffect(() => watchLogs(context, role, () => noteChange({})), [context, role]);
  return useAnswer(load, [change, ...deps]);
}
