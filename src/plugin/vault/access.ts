import { parseYaml, type App } from 'obsidian';
import type { Settings } from '../../core/settings/settings.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import type { SaveTyping } from './editors.ts';
import { createFiles } from './files.ts';
import { createTimedMatch } from './timed-match.ts';
import { createYieldToUi } from './yield-to-ui.ts';

/** Gives core its files, clock and other needs through Obsidian's API. */
export function createVaultAccess(
  app: App,
  settings: () => Settings,
  afterWrite: (path: string) => Promise<void>,
  saveTyping: SaveTyping,
): VaultAccess {
  return {
    files: createFiles(app, saveTyping, afterWrite),
    configFolder: app.vault.configDir,
    get settings() {
      return settings();
    },
    now: () => new Date(),
    parseYaml,
    sleep: (milliseconds) => new Promise((resolve) => window.setTimeout(resolve, milliseconds)),
    match: createTimedMatch(),
    yieldToUi: createYieldToUi(),
  };
}
