import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { Icon } from './icon.tsx';

/** What a button says and does. */
export interface ButtonAction {
  label: string;
  run: () => void;
}

/** A button that does not submit the form around it. */
export function Button(props: ComponentProps<'button'>): VNode {
  return <button {...props} type="button" />;
}

interface FoldButtonProps {
  class: string;
  /** Undefined where there is nothing to unfold. */
  open: boolean | undefined;
  onToggle: () => void;
  children: ComponentChildren;
}

/** The head of a list row that folds, by a click or by the left and right arrow keys. */
export function FoldButton({ class: look, open, onToggle, children }: FoldButtonProps): VNode {
  return (
    <Button
      class={`${look} ml-plain`}
      data-row-focus
      aria-expanded={open}
      aria-disabled={open === undefined || undefined}
      onClick={onToggle}
      onKeyDown={({ key }) => key === (open ? 'ArrowLeft' : 'ArrowRight') && onToggle()}
    >
      <Icon name={open === undefined ? 'minus' : open ? 'chevron-down' : 'chevron-right'} />
      {children}
    </Button>
  );
}

interface IconButtonProps {
  icon: string;
  /** The accessible name, which Obsidian also shows as the tooltip. */
  label: string;
  opensMenu?: boolean;
  /** It has nothing to do now. It can still take the focus. */
  isOff?: boolean;
  onClick: (event: MouseEvent, button: HTMLElement) => void;
}

export function IconButton({ icon, label, opensMenu, isOff, onClick }: IconButtonProps): VNode {
  return (
    <Button
      class="clickable-icon ml-icon-button"
      aria-label={label}
      aria-haspopup={opensMenu ? 'menu' : undefined}
      aria-disabled={isOff || undefined}
      onClick={(event) => isOff || onClick(event, event.currentTarget)}
    >
      <Icon name={icon} />
    </Button>
  );
}
