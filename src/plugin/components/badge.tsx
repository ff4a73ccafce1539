import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './icon.tsx';

interface BadgeProps {
  /** The colour. The text must make sense without it. */
  tone?: 'neutral' | 'accent' | 'warning';
  icon?: string;
  children: ComponentChildren;
}

export function Badge({ tone = 'neutral', icon, children }: BadgeProps): VNode {
  return (
    <span class={`ml-badge ml-badge-${tone}`}>
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </span>
  );
}

/** A badge for something that asks for attention. */
export function WarningBadge(props: Omit<BadgeProps, 'tone'>): VNode {
  return <Badge tone="warning" {...props} />;
}
