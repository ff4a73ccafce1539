// A vault in memory, which can be copied, and whose disk can be told to fail.
import { parse } from 'yaml';
import { Refusal } from '../../../src/core/refusal.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import type { VaultAccess } from '../../../src/core/vault/access.ts';

const isLockClaim = (path) => path.startsWith('.mistake-ledger/locks/');

export class World {
  texts = new Map<string, string>();
  settings = { ...DEFAULT_SETTINGS };
  day = 14;
  /** How many writes have been tried, and which of them fails. With `lasts`, so does each one after it. */
  writes = 0;
  failure: { write: number; lasts: boolean } | null = null;

  copy() {
    return Object.assign(new World(), { texts: new Map(this.texts), settings: this.settings, day: this.day });
  }

  get today() {
    return new Date(Date.UTC(2026, 2, this.day)).toISOString().slice(0, 10);
  }

  get vault(): VaultAccess {
    const { texts } = this;
    const countWrite = (path) => {
      if (isLockClaim(path)) return;
      const [write, { failure }] = [this.writes++, this];
      if (failure && (failure.lasts ? write >= failure.write : write === failure.write))
        throw new Refusal(`Cannot write ${path}: the disk is full.`);
    };
    const files = {
      async list(folder) {
        const start = folder && `${folder}/`;
        const [files, folders] = [new Set<string>(), new Set<string>()];
        for (const path of texts.keys()) {
          if (!path.startsWith(start)) continue;
          const slash = path.indexOf('/', start.length);
          if (slash < 0) files.add(path);
          else folders.add(path.slice(0, slash));
        }
        return { files: [...files], folders: [...folders] };
      },
      read: async (path) => texts.get(path) ?? null,
      checkWritable: async () => undefined,
      async update(path, change) {
        countWrite(path);
        texts.set(path, change(texts.get(path) ?? null));
      },
      async write(path, text) {
        countWrite(path);
        texts.set(path, text);
      },
      async move(from, to) {
        countWrite(to);
        if (texts.has(to) || !texts.has(from)) throw new Refusal(`Cannot move ${from} to ${to}.`);
        texts.set(to, texts.get(from));
        texts.delete(from);
      },
      async remove(path) {
        countWrite(path);
        texts.delete(path);
      },
    };
    return {
      files,
      settings: this.settings,
      now: () => new Date(`${this.today}T12:00:00`),
      parseYaml: parse,
      sleep: () => new Promise((wake) => setTimeout(wake)),
      match: async (pattern, all) => all.map((text) => new RegExp(pattern, 'm').test(text)),
      yieldToUi: () => undefined,
    };
  }
}
