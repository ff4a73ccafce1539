import type { VNode } from 'preact';
import { Button } from '../components/button.tsx';
import type { Remedy } from './remedies.ts';

interface RemedyButtonsProps {
  remedies: readonly Remedy[];
  /** Whether the keys now mean these remedies. */
  hasKeys: boolean;
  onChoose: (remedy: Remedy) => void;
}

export function RemedyButtons({ remedies, hasKeys, onChoose }: RemedyButtonsProps): VNode {
  return (
    <div class="ml-review-remedies">
      {remedies.map((remedy) => (
        <Button
          key={remedy.key}
          aria-keyshortcuts={hasKeys ? remedy.key : undefined}
          // The second half of a double click would land on the next item.
          onClick={({ detail }) => detail < 2 && onChoose(remedy)}
        >
          {remedy.label}
          {hasKeys && <kbd aria-hidden="true">{remedy.key}</kbd>}
        </Button>
      ))}
    </div>
  );
}
