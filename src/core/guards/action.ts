export interface Action {
  /** Vault paths: the working folder, and whatever the command names. */
  places: string[];
  command: string | null;
  /** A path outside the vault is null. */
  writes: { path: string | null; content: string | null }[];
  /** Blocks on a DO NOT entry with one of these tags. Hooks pass none. */
  tags: string[];
}

/** The vault paths whose workflows an action touches. */
export function touchedPaths({ places, writes }: Action): string[] {
  return [...places, ...writes.flatMap(({ path }) => path ?? [])];
}

/** A command as it was typed and, if a backslash wraps it, as one line. */
export function commandForms(command: string | null): string[] {
  return command === null ? [] : [...new Set([command, command.replace(/ ?\\\r?\n[ \t]*/g, ' ')])];
}
