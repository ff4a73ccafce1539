import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Where the keys work from, best first. A narrow pane hides either the list or the open item. */
const HOMES = ['.is-selected > .ml-queue-main', '.ml-review-item', '.ml-empty button'];

export interface QueueFocus {
  panel: RefObject<HTMLDivElement | null>;
  /** Whether a dialog that was opened from the queue has the focus. */
  isBehindDialog: boolean;
  goHome: () => void;
  /** Moves the focus after the next drawing: to this element if it can take it, or else home. */
  moveSoon: (selector?: string) => void;
}

/** Keeps the focus in the queue when the element that has it goes or is hidden. */
export function useQueueFocus(): QueueFocus {
  const panel = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  const wanted = useRef<string[]>(null);
  const [isBehindDialog, setBehindDialog] = useState(false);
  const [, redraw] = useState({});

  function focusFirst(selectors: readonly string[]): void {
    const element = panel.current;
    const homes = selectors.map((selector) => element?.querySelector<HTMLElement>(selector));
    const shown = homes.find((home) => home && home.win.getComputedStyle(home).visibility === 'visible');
    (shown ?? element)?.focus({ preventScroll: true });
  }

  useLayoutEffect(() => {
    const doc = panel.current?.doc;
    const follow = ({ target, type }: Event): void => {
      const element = target as Element;
      const inDialog = element.closest('.modal-container') !== null;
      // A notice's Undo button takes the focus away with it.
      if (!inDialog && !element.closest('.notice'))
        hadFocus.current = panel.current?.contains(element) ?? false;
      if (type === 'focusin') setBehindDialog(inDialog && hadFocus.current);
      if (type === 'focusin' && element === panel.current) focusFirst(HOMES);
    };
    const types = ['focusin', 'pointerdown'];
    for (const type of types) doc?.addEventListener(type, follow);
    return () => types.forEach((type) => doc?.removeEventListener(type, follow));
  }, []);

  useLayoutEffect(() => {
    const doc = panel.current?.doc;
    const active = doc?.activeElement;
    // The selection can move by itself, as it does after an Undo, and the focus must not stay on another row.
    const isAstray =
      active === panel.current ||
      (hadFocus.current && active === doc?.body) ||
      (panel.current?.contains(active ?? null) && active?.matches('.ml-queue-main[aria-current="false"]'));
    if (wanted.current || isAstray) focusFirst([...(wanted.current ?? []), ...HOMES]);
    wanted.current = null;
  });

  return {
    panel,
    isBehindDialog,
    goHome: () => focusFirst(HOMES),
    moveSoon(selector) {
      wanted.current = selector ? [selector] : [];
      redraw({});
    },
  };
}
