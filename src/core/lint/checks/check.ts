import type { Anchors } from '../../markdown/anchors.ts';
import type { Frontmatter } from '../../markdown/frontmatter.ts';
import type { Link } from '../../markdown/links.ts';
import type { LintType } from '../../settings/lint-checks.ts';
import type { Steps } from '../../steps.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Resolve } from '../../vault/resolve-link.ts';

/** How links are looked up. The plugin asks Obsidian; the CLI has a resolver of its own. */
export interface LinkLookup {
  resolve: Resolve;
  /** Whether the note has this `#Heading` or `#^block`. Null when that is not known, which is never reported. */
  hasSubpath: (file: string, subpath: string) => boolean | null;
}

export interface ParsedNote {
  path: string;
  text: string;
  frontmatter: Frontmatter;
  /** The note's headings and blocks. This parses the note if that has not been done yet. */
  anchors: () => Anchors;
}

export interface Check {
  type: LintType;
  /** The heading above this check's findings. */
  title: string;
}

interface Fault {
  line: number;
  message: string;
}

/** A check that needs nothing but the note. */
export interface NoteCheck extends Check {
  /** Marks a convention that only some vaults keep. It does not apply to logs, empty notes or files for agents. */
  houseRule?: true;
  /** Marks a check of our logs' format, which an agent's own daily memory does not keep. */
  logFormat?: true;
  /** Marks a check of what a note's properties say, which cannot be known while it holds placeholders. */
  readsValues?: true;
  faults: (note: ParsedNote, vault: VaultAccess) => Fault[] | Steps<Fault[]>;
}

/** A check whose answer depends on other files. */
export interface LinkCheck extends Check {
  /** What is wrong with a link that leads to `file`, or null. */
  fault: (link: Link, file: string | null, lookup: LinkLookup) => string | null;
}
