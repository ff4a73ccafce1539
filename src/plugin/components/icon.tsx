import { setIcon } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Hidden from screen readers, so the element around it must have the accessible name. */
export function Icon({ name }: { name: string }): VNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (holder.current) setIcon(holder.current, name);
  }, [name]);
  return <span ref={holder} class="ml-icon" aria-hidden="true" />;
}
