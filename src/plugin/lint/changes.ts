import { TFolder, type App, type TAbstractFile } from 'obsidian';
import { foldPath, nameOf, withoutMd } from '../../core/files/paths.ts';
import type { Note } from '../../core/lint/note.ts';
import { watchVault } from '../vault/watch-vault.ts';

/** What has happened in the vault since lint last caught up. */
export interface Changes {
  /** Paths to read again. */
  stale: Set<string>;
  /** A note is checked again when one of these is among its `dependencies`. */
  touched: Set<string>;
  /** Whether a file has come, gone or moved. */
  moved: boolean;
}

export function noChanges(): Changes {
  return { stale: new Set(), touched: new Set(), moved: false };
}

/** However a link is written, it can only lead to a file of its own name. */
function linkName(path: string): string {
  return withoutMd(foldPath(nameOf(path)).trim());
}

/**
 * What a note's links depend on, as keys: `plan` for which files are named Plan, `plan#` for their headings
 * and blocks.
 */
export function dependencies({ path, links }: Note): string[] {
  return links.flatMap((link) => {
    const name = linkName(link.path || path);
    return link.subpath === '' ? name : [name, `${name}#`];
  });
}

/**
 * Notes each change in `pending()`, and keeps in `notYetIndexed` the notes whose new text Obsidian has yet to index.
 * Returns the function that stops it.
 */
export function watchChanges(
  app: App,
  pending: () => Changes,
  notYetIndexed: Set<string>,
  onChange: () => void,
): () => void {
  function touch(path: string): void {
    pending().touched.add(`${linkName(path)}#`);
    onChange();
  }

  function onMove(entry: TAbstractFile, oldPath: string): void {
    if (entry instanceof TFolder) {
      for (const child of entry.children) onMove(child, `${oldPath}/${child.name}`);
      return;
    }
    if (notYetIndexed.delete(oldPath)) notYetIndexed.add(entry.path);
    const changes = pending();
    changes.moved = true;
    for (const path of [oldPath, entry.path]) {
      changes.stale.add(path);
      changes.touched.add(linkName(path));
    }
    onChange();
  }

  const unwatch = watchVault(app, (entry, oldPath, kind) => {
    if (kind === 'create' || kind === 'modify') {
      notYetIndexed.add(entry.path);
      pending().stale.add(entry.path);
      touch(entry.path);
    }
    if (kind !== 'modify') onMove(entry, oldPath);
  });
  const indexed = app.metadataCache.on('changed', ({ path }) => {
    notYetIndexed.delete(path);
    touch(path);
  });
  return () => {
    unwatch();
    app.metadataCache.offref(indexed);
  };
}
