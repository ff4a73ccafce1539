import type { Problem } from '../../../core/refusal.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';
import type { Edit } from '../../../core/vault/edits.ts';
import type { Empties } from '../settings-hooks.mts';

export interface Site {
  vault: VaultAccess;
  /** The vault's folder on disk, with `/`. */
  root: string;
}

export interface Plan {
  edits: Edit[];
  /** Files that hold nothing but ours. */
  removals: string[];
}

export interface ConfiguredHook {
  event: string;
  /** The tools that it is called for. Anything but a pattern means all. */
  matcher: unknown;
  /** A line for the shell, or the words of a program that is run without one. */
  command: string | string[];
}

export interface Configuration {
  /** Where a missing hook belongs. */
  file: string;
  hooks: ConfiguredHook[];
  problems: Problem[];
}

/** What one agent needs besides the skill and the copy of the CLI. */
export interface SetUp {
  /** The files in the vault where the user may have set our hook. */
  settingsFiles: string[];
  add: (site: Site) => Promise<{ edits: Edit[]; empties: Empties }>;
  remove: (site: Site, empties: Empties) => Promise<Plan>;
  /** Reads our hooks as the agent would find them. */
  read: (site: Site) => Promise<Configuration>;
  /** For settings outside the vault, which the user has to edit. */
  outside?: (site: Site) => { file: string; lines: string };
  lastStep: string;
}
