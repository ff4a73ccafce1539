import { Scope, type App, type TFile } from 'obsidian';
import type { RefObject, TextareaHTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { folderOf, withoutMd } from '../../core/files/paths.ts';
import { useUniqueId } from '../components/region-name.tsx';
import { usePlugin } from '../context.ts';
import { bestMatches } from './best-matches.ts';
import { useModal } from './modal.tsx';

const SHOWN = 5;

interface LinkSuggestions {
  attributes: TextareaHTMLAttributes<HTMLTextAreaElement>;
  /** To be called whenever the text changes. */
  update: () => void;
  list: VNode | null;
}

/** What stands between an unclosed `[[` and the caret. */
function queryAt({ value, selectionEnd }: HTMLTextAreaElement): string | null {
  const before = value.slice(0, selectionEnd);
  const opening = before.lastIndexOf('[[');
  const query = before.slice(opening + 2);
  return opening === -1 || /[\]|#\n]/.test(query) ? null : query;
}

function notesFor(app: App, query: string): TFile[] {
  const recentFirst = app.vault.getMarkdownFiles().sort((a, b) => b.stat.mtime - a.stat.mtime);
  return bestMatches(recentFirst, query, (note) => withoutMd(note.path)).slice(0, SHOWN);
}

function completeLink(textarea: HTMLTextAreaElement, linktext: string): void {
  const query = queryAt(textarea);
  if (query === null) return;
  const caret = textarea.selectionEnd;
  const restOfLink = /^[^[\]\n]*\]\]/.exec(textarea.value.slice(caret))?.[0] ?? '';
  textarea.setRangeText(`${linktext}]]`, caret - query.length, caret + restOfLink.length, 'end');
}

/** Obsidian's own suggester takes no textarea, so this one borrows its look and its keys. */
export function useLinkSuggestions(
  textarea: RefObject<HTMLTextAreaElement | null>,
  sourcePath: string,
  onChange: (text: string) => void,
): LinkSuggestions {
  const { app } = usePlugin();
  const { scope } = useModal();
  const id = useUniqueId();
  const list = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState<string | null>(null);
  const [selected, setSelected] = useState(0);
  const notes = useMemo(() => (query === null ? [] : notesFor(app, query)), [app, query]);
  const open = notes.length > 0;

  const dismiss = (): void => setQuery(null);
  const choose = (note: TFile | undefined): void => {
    if (!note || !textarea.current) return;
    completeLink(textarea.current, app.metadataCache.fileToLinktext(note, sourcePath));
    onChange(textarea.current.value);
    dismiss();
  };

  // The list needs its own key scope, or Escape would close the whole form.
  useLayoutEffect(() => {
    if (!open) return undefined;
    const keys = new Scope(scope);
    const actions = {
      ArrowDown: () => setSelected((selected + 1) % notes.length),
      ArrowUp: () => setSelected((selected + notes.length - 1) % notes.length),
      Enter: () => choose(notes[selected]),
      Tab: () => choose(notes[selected]),
      Escape: dismiss,
    };
    for (const [key, action] of Object.entries(actions)) {
      keys.register([], key, (event) => {
        if (!event.isComposing) action();
        return event.isComposing;
      });
    }
    app.keymap.pushScope(keys);
    list.current?.scrollIntoView({ block: 'nearest' });
    return () => app.keymap.popScope(keys);
  }, [notes, selected]);

  const followCaret = (): void => {
    if (open && textarea.current && queryAt(textarea.current) !== query) dismiss();
  };

  return {
    attributes: {
      'aria-autocomplete': 'list',
      'aria-controls': open ? id : undefined,
      'aria-activedescendant': open ? `${id}-${selected}` : undefined,
      onBlur: dismiss,
      onClick: followCaret,
      onKeyUp: followCaret,
    },
    update: () => {
      setQuery(textarea.current && queryAt(textarea.current));
      setSelected(0);
    },
    list: open ? (
      <div ref={list} id={id} class="ml-links" role="listbox" aria-label="Notes">
        {notes.map((note, index) => (
          <div
            key={note.path}
            id={`${id}-${index}`}
            class={index === selected ? 'suggestion-item is-selected' : 'suggestion-item'}
            role="option"
            aria-selected={index === selected}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(note)}
          >
            <span>{note.basename}</span>
            <span class="ml-links-folder">{folderOf(note.path)}</span>
          </div>
        ))}
      </div>
    ) : null,
  };
}
