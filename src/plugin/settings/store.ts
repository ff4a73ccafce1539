import { Notice, type Plugin } from 'obsidian';
import { usableSettings } from '../../core/lessons/catalog/usable-settings.ts';
import { messageOf } from '../../core/refusal.ts';
import { joinNameLists, NAMES_FILE, readNameLists } from '../../core/settings/former-names.ts';
import { jobsProblem } from '../../core/settings/jobs.ts';
import { readSeenNames, SEEN_FOLDER } from '../../core/settings/seen-names.ts';
import { readSettingsFile, type SettingsFile } from '../../core/settings/settings-file.ts';
import {
  DEFAULT_SETTINGS,
  NAME_KEYS,
  settingProblem,
  type NameLists,
  type Settings,
} from '../../core/settings/settings.ts';
import type { SettingsStore } from '../context.ts';
import { createListeners } from '../listeners.ts';

/** Settings in `data.json`, which is written only when the user changes one, and never while it is damaged. */
export function createSettingsStore(plugin: Plugin): SettingsStore {
  const { adapter, configDir } = plugin.app.vault;
  const path = `${plugin.manifest.dir ?? `${configDir}/plugins/${plugin.manifest.id}`}/data.json`;
  const { subscribe, notify } = createListeners();
  let usable = usableSettings([], {}, jobsProblem);
  let isLoaded = false;
  /** The names that `data.json` had when it was loaded. A name that is being typed is never among them. */
  let loadedNames: NameLists = {};
  let saving = Promise.resolve<string | null>(null);
  let notice: Notice | null = null;

  const problems = (): string[] => [...(usable.doubt === null ? [] : [usable.doubt]), ...usable.problems];

  /** Typing into a setting tries to save on each key, so a new report replaces the last. */
  function report(message: string): void {
    notice?.hide();
    notice = new Notice(`Mistake Ledger: ${message}`, 15_000);
  }

  /** Goes by the bytes, because `loadData` does not tell a damaged file from a missing one. */
  async function readFile(): Promise<SettingsFile> {
    // Obsidian reports outside changes to the data that a plugin has loaded.
    await plugin.loadData().catch(() => null);
    try {
      if (!(await adapter.exists(path))) return { path, stored: {}, damage: null };
      return readSettingsFile(path, new Uint8Array(await adapter.readBinary(path)));
    } catch (error) {
      return { path, stored: {}, damage: `Cannot read ${path} (${messageOf(error)}). Repair or delete it.` };
    }
  }

  async function readNames(): Promise<NameLists> {
    const text = (await adapter.exists(NAMES_FILE)) ? adapter.read(NAMES_FILE).catch(() => null) : null;
    const seen = (await adapter.exists(SEEN_FOLDER)) ? adapter.list(SEEN_FOLDER).catch(() => null) : null;
    return joinNameLists([readNameLists(await text), readSeenNames((await seen)?.files ?? []), loadedNames]);
  }

  function adopt(file: SettingsFile, remembered: NameLists): void {
    const before = usable;
    usable = usableSettings([file], remembered, jobsProblem);
    // If the file is damaged while we run, what it last said is a better guess than what is left of it.
    if (file.damage !== null && isLoaded) usable.settings = before.settings;
    if (JSON.stringify(usable) !== JSON.stringify(before)) notify();
  }

  async function load(): Promise<void> {
    adopt(await readFile(), await readNames());
    isLoaded = true;
    const { settings } = usable;
    const chosen = NAME_KEYS.filter((key) => settings[key] !== DEFAULT_SETTINGS[key]);
    loadedNames = joinNameLists([loadedNames, ...chosen.map((key) => ({ [key]: [settings[key]] }))]);
    if (problems().length > 0) report(problems().join('\n'));
  }

  /** Starts from the file as it is now, so that keys of another version or device are kept. */
  async function save(key: keyof Settings, value: unknown): Promise<string | null> {
    if (key === 'formerNames') loadedNames = {};
    const [file, remembered] = [await readFile(), await readNames()];
    // Saving what could be made out of invalid sources would end the doubt, and tell agents what was held back.
    const invalid = key === 'sources' && file.damage === null && settingProblem(key, file.stored[key] ?? []);
    if (invalid) return `No source can be changed until ${path} is repaired. ${invalid}`;
    if (file.damage === null) {
      // Sync tools that skip dot folders carry the names to other devices only in this file.
      const { formerNames } = usableSettings([file], remembered, jobsProblem).settings;
      const isRenaming = NAME_KEYS.some((each) => each === key && formerNames[each]);
      file.stored = { ...file.stored, ...(isRenaming && { formerNames }), [key]: value };
      await plugin.saveData(file.stored);
    }
    adopt(file, remembered);
    return file.damage && `No setting can be saved. ${file.damage}`;
  }

  return {
    current: () => usable.settings,
    problems,
    doubt: () => usable.doubt,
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
