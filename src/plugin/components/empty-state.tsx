import type { VNode } from 'preact';
import { Button, type ButtonAction } from './button.tsx';
import { Icon } from './icon.tsx';

interface EmptyStateProps {
  icon: string;
  title: string;
  /** What to do next. */
  hint: string;
  /** The first is the one that we recommend. */
  actions?: readonly ButtonAction[];
}

export function EmptyState({ icon, title, hint, actions = [] }: EmptyStateProps): VNode {
  return (
    <div class="ml-empty">
      <Icon name={icon} />
      <p class="ml-empty-title">{title}</p>
      <p class="ml-empty-hint">{hint}</p>
      <div class="ml-empty-actions">
        {actions.map(({ label, run }, index) => (
          <Button key={label} class={index === 0 ? 'mod-cta' : undefined} onClick={() => run()}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function FailedState(props: Omit<EmptyStateProps, 'icon'>): VNode {
  return <EmptyState icon="triangle-alert" {...props} />;
}

export function Loading({ label }: { label: string }): VNode {
  return (
    <div class="ml-empty ml-loading" role="status">
      <Icon name="loader-circle" />
      <p class="ml-empty-hint">{label}…</p>
    </div>
  );
}
