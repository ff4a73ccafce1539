import { Component, MarkdownRenderer } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inertMarkdown } from '../../core/markdown/inert.ts';
import { usePlugin } from '../context.ts';
import { useNoteLinks } from './note-links.ts';

interface MarkdownProps {
  text: string;
  /** The note that links are relative to. */
  sourcePath: string;
}

function linkAt(event: Event): { anchor: Element; target: string } | null {
  const anchor = (event.target as Element).closest('a.internal-link');
  const target = anchor?.getAttribute('data-href') ?? anchor?.getAttribute('href');
  return anchor && target ? { anchor, target } : null;
}

/** Text from a note, with working links. Agents write much of it, so nothing in it runs. */
export function Markdown({ text, sourcePath }: MarkdownProps): VNode {
  const { app, owner } = usePlugin();
  const holder = useRef<HTMLDivElement>(null);
  const links = useNoteLinks(sourcePath);

  useLayoutEffect(() => {
    if (!holder.current) return undefined;
    // Each rendering has its own element, so that a slow one cannot write into its successor.
    const target = holder.current.createDiv('markdown-rendered');
    const rendering = owner.addChild(new Component());
    MarkdownRenderer.render(app, inertMarkdown(text), target, sourcePath, rendering).catch(() =>
      target.setText(text),
    );
    return () => {
      owner.removeChild(rendering);
      target.remove();
    };
  }, [app, owner, text, sourcePath]);

  function follow(event: MouseEvent): void {
    const link = linkAt(event);
    if (!link || event.button > 1) return;
    event.preventDefault();
    event.stopPropagation();
    links.follow(event, link.target);
  }

  function preview(event: MouseEvent): void {
    const link = linkAt(event);
    if (link) links.preview(event, link.anchor, link.target);
  }

  return <div ref={holder} class="ml-markdown" onClick={follow} onAuxClick={follow} onMouseOver={preview} />;
}
