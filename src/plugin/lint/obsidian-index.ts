import { resolveSubpath, type App } from 'obsidian';
import type { LinkLookup } from '../../core/lint/checks/check.ts';
import type { Note } from '../../core/lint/note.ts';
import { hasAnchor } from '../../core/markdown/anchors.ts';
import type { VaultAccess } from '../../core/vault/access.ts';

const POLL_MILLISECONDS = 100;
const POLLS_WITHOUT_PROGRESS = 50;

/**
 * Waits until Obsidian has indexed every note. No event tells a plugin that this happened before it was enabled,
 * so we poll. A note that Obsidian cannot read is never indexed, so the wait also ends when progress does.
 */
export async function indexReady({ vault: notes, metadataCache }: App, vault: VaultAccess): Promise<void> {
  let waiting = notes.getMarkdownFiles();
  for (let idle = 0; idle < POLLS_WITHOUT_PROGRESS; idle++) {
    const before = waiting.length;
    waiting = waiting.filter(
      (file) => !metadataCache.getFileCache(file) || !metadataCache.resolvedLinks[file.path],
    );
    if (waiting.length === 0) return;
    if (waiting.length < before) idle = 0;
    await vault.sleep(POLL_MILLISECONDS);
  }
}

/** Asks Obsidian where a link leads. `notYetIndexed` holds the notes that changed since it last read them. */
export function createLookup(
  { metadataCache }: App,
  notes: ReadonlyMap<string, Note>,
  notYetIndexed: ReadonlySet<string>,
): LinkLookup {
  return {
    resolve: (path, from) => metadataCache.getFirstLinkpathDest(path, from)?.path ?? null,
    hasSubpath(file, subpath) {
      const anchors = notes.get(file)?.anchors;
      if (!anchors) return null;
      // Until the index catches up, our own reading is the newer one.
      if (notYetIndexed.has(file)) return hasAnchor(anchors, subpath);
      const cache = metadataCache.getCache(file);
      return cache && resolveSubpath(cache, subpath) !== null;
    },
  };
}
