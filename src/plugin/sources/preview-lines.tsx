import type { VNode } from 'preact';
import { REASONS } from '../../core/lessons/left-out.ts';
import type { Preview } from '../../core/sources/preview.ts';
import { Icon } from '../components/icon.tsx';
import { useOpenOnClick } from '../components/source-link.tsx';
import { Button } from '../components/button.tsx';

const LONGEST_SHOWN = 2000;
const ICONS = { lesson: 'book-check', frame: 'minus', known: 'minus', unknown: 'triangle-alert' };
const STATUS_NOTES = { active: '', retired: ', retired', draft: ', a draft' };

/** A lesson, or lines that are left out for one reason. */
interface Stretch {
  kind: keyof typeof ICONS;
  name: string;
}

export interface PreviewLine {
  key: string;
  line: number;
  text: string;
  stretch?: Stretch;
  /** It is the first line of its stretch, and so carries the name. */
  isFirst: boolean;
}

export function previewLines({ lines, lessons, leftOut }: Preview): PreviewLine[] {
  const stretches = new Array<Stretch | undefined>(lines.length);
  for (const { line, endLine, reason } of leftOut) {
    const { kind, words } = REASONS[reason];
    stretches.fill({ kind, name: `Left out: ${words}` }, line - 1, endLine);
  }
  for (const [index, { line, endLine, status }] of lessons.entries())
    stretches.fill({ kind: 'lesson', name: `Lesson ${index + 1}${STATUS_NOTES[status]}` }, line - 1, endLine);
  return lines.map((text, index) => ({
    key: String(index),
    line: index + 1,
    text: text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text,
    stretch: stretches[index],
    isFirst: stretches[index] !== stretches[index - 1],
  }));
}

export function Line({ file, row, canOpen }: { file: string; row: PreviewLine; canOpen: boolean }): VNode {
  const { line, text, stretch, isFirst } = row;
  const open = useOpenOnClick({ file, line });
  const content = (
    <>
      {stretch && isFirst && (
        <span class="ml-line-name">
          <Icon name={ICONS[stretch.kind]} />
          {stretch.name}
        </span>
      )}
      <span class="ml-line-number">{line}</span>
      <span class="ml-line-text">{text}</span>
    </>
  );
  return (
    <div class={isFirst ? 'ml-line is-first' : 'ml-line'} data-kind={stretch?.kind}>
      {canOpen ? (
        <Button class="ml-plain" data-row-focus onClick={open}>
          {content}
        </Button>
      ) : (
        <div class="ml-plain" tabIndex={0} data-row-focus>
          {content}
        </div>
      )}
    </div>
  );
}
