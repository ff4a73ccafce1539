import { Notice, type Plugin } from 'obsidian';
import { decode } from '../../core/files/decode.ts';
import { isObject } from '../../core/json.ts';
import { messageOf, Refusal } from '../../core/refusal.ts';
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

  /** The content of `data.json`, or a message that says why it cannot be used. */
  async function readStored(): Promise<Record<string, unknown> | string> {
    const stored: unknown = await plugin.loadData().catch(() => null);
    if (!(await vault.adapter.exists(path))) return {};
    try {
      // `loadData` accepts any bytes, and saving what it misread would damage the file.
      decode(path, new Uint8Array(await vault.adapter.readBinary(path)));
    } catch (error) {
      return error instanceof Refusal ? `${error.message} Until then no setting is read or saved.` : damaged;
    }
    return isObject(stored) ? stored : damaged;
  }

  function adopt(stored: Record<string, unknown>): void {
    const before = JSON.stringify(settings);
    ({ settings, problems } = parseSettings(stored));
    if (JSON.stringify(settings) !== before) notify();
  }

  async function load(): Promise<void> {
    const stored = await readStored();
    if (typeof stored === 'string') problems = [stored];
    else adopt(stored);
    if (problems.length > 0) report(problems.join('\n'));
  }

  /** Starts from the file as it is now, so that keys of another version or device are kept. */
  async function save(key: keyof Settings, value: unknown): Promise<string | null> {
    const stored = await readStored();
    if (typeof stored === 'string') {
      problems = [stored];
      return stored;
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
