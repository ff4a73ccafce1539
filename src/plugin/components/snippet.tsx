import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { IconButton } from './button.tsx';
import { runOrNotify } from '../notices.ts';

export async function copy(text: string): Promise<void> {
  // Only the window that has the focus may write, and that can be a pop-out.
  await activeWindow.navigator.clipboard.writeText(text);
  new Notice('Copied.');
}

/** Text that is meant to be pasted elsewhere, exactly as it is. */
export function Snippet({ text, copyLabel }: { text: string; copyLabel: string }): VNode {
  return (
    <div class="ml-snippet">
      <pre>{text}</pre>
      <IconButton icon="copy" label={copyLabel} onClick={() => runOrNotify(() => copy(text))} />
    </div>
  );
}
