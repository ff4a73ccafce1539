import { debounce, TFolder } from 'obsidian';
import { useEffect, useState } from 'preact/hooks';
import { originalOfConflictCopy } from '../../core/files/copy-names.ts';
import { foldPath, isHidden, isWithin } from '../../core/files/paths.ts';
import { logRoleOf, memoryFolder, type LogRole } from '../../core/logs/log-files.ts';
import { dayOfMemoryNote } from '../../core/logs/memory/workspaces.ts';
import { useAsync } from '../components/use-async.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { createListeners } from '../listeners.ts';
import { watchVault } from '../vault/watch-vault.ts';

const QUIET_MILLISECONDS = 200;

/** Notified when the logs panel gains focus. The main window's focus would not do, since the panel may be a pop-out. */
export const panelFocus = createListeners();

/** `memory` and `fleet` stand for every file in those folders, and `workspaces` for what agents' memory depends on. */
type Watched = Exclude<LogRole, 'daily'> | 'memory' | 'fleet' | 'workspaces';

/**
 * Calls `onChange` soon after a log of this role, a folder of the logs or a setting changes, and when the panel
 * gains focus, since a dot folder raises no events. Returns the function that stops it.
 */
export function watchLogs(
  { app, vault, settings }: Pick<PluginContext, 'app' | 'vault' | 'settings'>,
  role: Watched,
  onChange: () => void,
): () => void {
  const soon = debounce(onChange, QUIET_MILLISECONDS);
  const home = (): string =>
    role === 'fleet'
      ? vault.settings.fleetFolder
      : role === 'memory'
        ? memoryFolder(vault.settings)
        : vault.settings.logsFolder;
  const holdsLogs = (path: string): boolean => {
    const [folder, logs] = [foldPath(path), foldPath(home())];
    return isWithin(folder, logs) || isWithin(logs, folder);
  };
  const isLog = (path: string): boolean =>
    role === 'memory' || role === 'fleet'
      ? holdsLogs(path)
      : logRoleOf(vault.settings, originalOfConflictCopy(path) ?? path) === role;
  const unwatch = watchVault(app, (entry, oldPath, kind) => {
    // Any file that comes or goes may make its folder a workspace, or unmake it.
    if (role === 'workspaces') {
      if (kind !== 'modify' || dayOfMemoryNote(entry.path)) soon();
    } else if ([entry.path, oldPath].some(entry instanceof TFolder ? holdsLogs : isLog)) soon();
  });
  const unsubscribe = settings.subscribe(soon);
  const leavePanel = panelFocus.subscribe(() => isHidden(home()) && soon());
  return () => {
    unwatch();
    unsubscribe();
    leavePanel();
    soon.cancel();
  };
}

/** As `useAsync`, and it also loads again when a log of this role or a setting changes. */
export function useLog<T extends object | false>(
  role: Watched,
  load: () => Promise<T>,
  deps: readonly unknown[],
): T | string | null {
  const context = usePlugin();
  const [change, noteChange] = useState({});
  useEffect(() => watchLogs(context, role, () => noteChange({})), [context, role]);
  return useAsync(load, [change, ...deps]);
}
