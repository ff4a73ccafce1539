import { Keymap, type App } from 'obsidian';
import type { ComponentChildren, VNode } from 'preact';
import type { Problem } from '../../core/refusal.ts';
import { redact } from '../../core/text/secrets.ts';
import { runOrNotify } from '../notices.ts';
import { openSource } from '../open-source.ts';
import { Button, IconButton } from './button.tsx';
import { Icon } from './icon.tsx';

interface SourceProps {
  app: App;
  at: { file: string; line: number | null };
}

/** A click handler that opens the file at its line, in the pane that its modifier keys ask for. */
export function openOnClick({ app, at }: SourceProps): (event: MouseEvent) => void {
  return (event) => runOrNotify(() => openSource(app, at.file, at.line ?? 1, Keymap.isModEvent(event)));
}

interface SourceLinkProps extends SourceProps {
  /** Makes it the element of a list row that the arrow keys reach. */
  rowFocus?: boolean;
  /** By default, the path and line. */
  children?: ComponentChildren;
}

export function SourceLink(props: SourceLinkProps): VNode {
  const { file, line } = props.at;
  return (
    <Button class="ml-link ml-plain" data-row-focus={props.rowFocus} onClick={openOnClick(props)}>
      {props.children ?? (line === null ? file : `${file}, line ${line}`)}
    </Button>
  );
}

export function SourceButton(props: SourceProps & { label: string }): VNode {
  return <IconButton icon="file-text" label={props.label} onClick={openOnClick(props)} />;
}

/** A list row for something that is wrong with a file. */
export function ProblemRow({ app, problem }: { app: App; problem: Problem }): VNode {
  return (
    <div class="ml-problem">
      <Icon name="triangle-alert" />
      <SourceLink app={app} at={problem} rowFocus />
      <p>{redact(problem.message)}</p>
    </div>
  );
}
