import { Keymap, type App, type HoverParent } from 'obsidian';
import { useState } from 'preact/hooks';
import { usePlugin } from '../context.ts';
import { notifyNoNote } from '../open-source.ts';

/** The name under which the Page preview plugin knows our links. */
export const HOVER_SOURCE = 'mistake-ledger';

/** The path of the note that a path or a link means, or null if there is none now. */
export function resolveNote({ vault, metadataCache }: App, path: string, sourcePath: string): string | null {
  return (vault.getFileByPath(path) ?? metadataCache.getFirstLinkpathDest(path, sourcePath))?.path ?? null;
}

interface NoteLinks {
  follow: (event: MouseEvent | KeyboardEvent, linktext: string) => void;
  preview: (event: MouseEvent, targetEl: Element, linktext: string) => void;
}

/** What a click on a link in `sourcePath` does, and what resting the pointer on it does. */
export function useNoteLinks(sourcePath: string): NoteLinks {
  const { app } = usePlugin();
  const [hoverParent] = useState<HoverParent>({ hoverPopover: null });
  return {
    follow(event, linktext) {
      const path = linktext.split('#', 1)[0] || sourcePath;
      // Following a link to nothing would create the note, and looking never writes.
      if (resolveNote(app, path, sourcePath) === null) notifyNoNote(path);
      else void app.workspace.openLinkText(linktext, sourcePath, Keymap.isModEvent(event));
    },
    preview: (event, targetEl, linktext) =>
      app.workspace.trigger('hover-link', {
        event,
        source: HOVER_SOURCE,
        hoverParent,
        targetEl,
        linktext,
        sourcePath,
      }),
  };
}
