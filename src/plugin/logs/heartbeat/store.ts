import type { Plugin } from 'obsidian';
import { isHidden } from '../../../core/files/paths.ts';
import {
  loadHeartbeatFile,
  reportJobs,
  type HeartbeatFile,
  type JobReport,
} from '../../../core/logs/heartbeat/jobs.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';
import { inBackground } from '../../background.ts';
import type { HeartbeatStore, SettingsStore } from '../../context.ts';
import { createListeners } from '../../listeners.ts';
import { notifyFailure } from '../../notices.ts';
import { watchLogs } from '../watch-logs.ts';

const TICK_MILLISECONDS = 30_000;

/** Reads nothing before the layout is ready. A timer updates the jobs' states without reading the file again. */
export function createHeartbeatStore(
  plugin: Plugin,
  vault: VaultAccess,
  settings: SettingsStore,
): HeartbeatStore {
  const { subscribe, notify } = createListeners();
  let heartbeat: HeartbeatFile | null = null;
  let report: JobReport | null = null;
  const background = inBackground(plugin, {
    watch: () => {
      plugin.registerInterval(window.setInterval(refresh, TICK_MILLISECONDS));
      return watchLogs({ app: plugin.app, vault, settings }, 'heartbeat', read);
    },
    work: async () => {
      heartbeat = await loadHeartbeatFile(vault);
      if (!background.isStopped()) judge();
    },
    onFailure: notifyFailure,
  });

  function judge(): void {
    if (heartbeat === null) return;
    report = reportJobs(vault, heartbeat);
    notify();
  }

  function read(): void {
    void background.now();
  }

  function refresh(): void {
    // Read again where no event would tell us: in a dot folder, or after a failure that may have been temporary.
    if (heartbeat && (isHidden(heartbeat.file) || heartbeat.failure !== null)) read();
    else judge();
  }

  read();

  return { report: () => report, subscribe, refresh };
}
