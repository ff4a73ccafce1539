import type { App, TAbstractFile } from 'obsidian';

const VAULT_EVENTS = ['create', 'modify', 'delete', 'rename'] as const;

/** `oldPath` is the entry's own path unless it was renamed. */
type OnEvent = (entry: TAbstractFile, oldPath: string, kind: (typeof VAULT_EVENTS)[number]) => void;

/**
 * Reports each change to a file or folder, and returns the function that stops it. Not to be called before the
 * layout is ready: until then Obsidian reports every file as created.
 */
export function watchVault({ vault }: App, onEvent: OnEvent): () => void {
  const events = VAULT_EVENTS.map((kind) =>
    vault.on(kind as 'rename', (entry, oldPath) =>
      onEvent(entry, kind === 'rename' ? oldPath : entry.path, kind),
    ),
  );
  return () => events.forEach((event) => vault.offref(event));
}
