import { Notice, type Plugin } from 'obsidian';
import { isObject } from '../../core/is-object.ts';
import { messageOf } from '../../core/refusal.ts';
import { DEFAULT_SETTINGS, parseSettings, type Settings } from '../../core/settings/settings.ts';
import type { SettingsStore } from '../context.ts';
import { createListeners } from '../listeners.ts';

/** Settings in `data.json`, which is written only when the user changes one, and never while it is damaged. */
export function createSettingsStore(plugin: Plugin): SettingsStore {
  const { vault } = plugin.app;
  const path = `${plugin.manifest.dir ?? `${vault.configDir}/plugins/${plugin.manifest.id}`}/data.json`;
  const damaged = `${path} is damaged, so settings cannot be read or saved. Repair it, or delete it to start again.`;
  const { subscribe, notify } = createListeners();
  let settings = DEFAULT_SETTINGS;
  let problems: string[] = [];
  let saving = Promise.resolve<string | null>(null);
  let notice: Notice | null = null;

  /** Typing into a setting tries to save on each key, so a new report replaces the last. */
  function report(message: string): void {
    notice?.hide();
    notice = new Notice(`Mistake Ledger: ${message}`, 15_000);
  }

  /** Null when the file is there but holds no JSON object. */
  async function readStored(): Promise<Record<string, unknown> | null> {
    const stored: unknown = await plugin.loadData().catch(() => null);
    if (isObject(stored)) return stored;
    return (await vault.adapter.exists(path)) ? null : {};
  }

  function adopt(stored: Record<string, unknown>): void {
    const before = JSON.stringify(settings);
    ({ settings, problems } = parseSettings(stored));
    if (JSON.stringify(settings) !== before) notify();
  }

  async function load(): Promise<void> {
    const stored = await readStored();
    if (stored) adopt(stored);
    else problems = [damaged];
    if (problems.length > 0) report(problems.join('\n'));
  }

  /** Starts from the file as it is now, so that keys of another version or device are kept. */
  async function save(key: keyof Settings, value: unknown): Promise<string | null> {
    const stored = await readStored();
    if (!stored) {
      problems = [damaged];
      return damaged;
    }
    const changed = { ...stored, [key]: value };
    await plugin.saveData(changed);
    adopt(changed);
    return null;
  }

  return {
    current: () => settings,
    problems: () => problems,
    subscribe,
    load,
    change: (key, value) => {
      saving = saving
        .then(() => save(key, value))
        .catch((error: unknown) => `Cannot save ${path}: ${messageOf(error)}`)
        .then((failure) => {
          if (failure) {
            report(failure);
            // The control that was changed has to show the old value again.
            notify();
          }
          return failure;
        });
      return saving;
    },
  };
}
