import type { VNode } from 'preact';
import { Button } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { formatCount } from '../wording.ts';
import type { Sources } from './use-sources.ts';

interface SourcesHintProps {
  sources: Sources;
  /** Goes to the Sources tab, and with a path to that file's preview. */
  onShow: (path: string | null) => void;
}

/** One quiet line above the lessons, where a file may be misread. */
export function SourcesHint({ sources: { doubted }, onShow }: SourcesHintProps): VNode | null {
  const [first] = doubted;
  if (!first) return null;
  const others = doubted.length > 1 ? ` and ${formatCount(doubted.length - 1, 'other file')}` : '';
  return (
    <p class="ml-sources-hint">
      <Icon name="info" />
      <span>
        {`${first.file}${others} may be misread. `}
        <Button class="ml-link ml-plain" onClick={() => onShow(first.file)}>
          See how it is read
        </Button>
      </span>
    </p>
  );
}
