import type { Settings } from '../settings/settings.ts';
import type { YieldToUi } from '../steps.ts';

/** Everything that core needs from the outside world. The plugin and the CLI each supply one. */
export interface VaultAccess {
  files: Files;
  settings: Settings;
  /** The current time, or the one given with `--now`. */
  now: () => Date;
  parseYaml: (source: string) => unknown;
  sleep: (milliseconds: number) => Promise<void>;
  /**
   * Whether a valid regular expression, with the `m` flag, matches each text. Null when that takes longer than
   * `milliseconds`: agents write these patterns, and one may backtrack for ever.
   */
  match: (pattern: string, texts: readonly string[], milliseconds: number) => Promise<boolean[] | null>;
  yieldToUi: YieldToUi;
}

/** The direct children of a folder as vault paths, dot entries included. */
export interface Listing {
  files: string[];
  folders: string[];
}

/**
 * Paths are relative to the vault and use `/`; the root is `''`. Every failure is a `Refusal`.
 * Core writes only through `applyEdits`, which holds the lock.
 */
export interface Files {
  /** A missing folder is empty. */
  list: (folder: string) => Promise<Listing>;
  /** Null when there is no such file. Refuses one that is not UTF-8. A byte order mark stays in the text. */
  read: (path: string) => Promise<string | null>;
  /** Refuses a path that we can tell beforehand cannot take an edit, such as a read-only file. */
  checkWritable: (path: string) => Promise<void>;
  /** Tests permissions by opening the file for writing, so a preview must not call it. Only the plugin needs it. */
  probe?: (path: string) => Promise<void>;
  /** Replaces the text in one step, or creates the file and its folders. `change` may run more than once. */
  update: (path: string, change: (text: string | null) => string) => Promise<void>;
  /** For lock claims: a plain write that makes its folders, and is neither flushed nor done in one step. */
  write: (path: string, text: string) => Promise<void>;
  /** Makes the folders that it needs, and refuses to replace a file. */
  move: (from: string, to: string) => Promise<void>;
  /** For files that are wholly ours, such as lock claims. A missing file is no error. */
  remove: (path: string) => Promise<void>;
  /** Never fails. The plugin has none, because Obsidian cannot check and remove a folder in one step. */
  removeIfEmpty?: (folder: string) => Promise<void>;
}
