import type { VNode } from 'preact';
import type { Problem } from '../../core/refusal.ts';
import { redact } from '../../core/text/secrets.ts';
import { Icon } from '../components/icon.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { KeepBoth } from './keep-both.tsx';

/** A list row for something that is wrong with a file. */
export function ProblemRow({ problem }: { problem: Problem }): VNode {
  return (
    <div class="ml-problem">
      <Icon name="triangle-alert" />
      <SourceLink at={problem} rowFocus />
      <p>{redact(problem.message)}</p>
      <KeepBoth problem={problem} />
    </div>
  );
}
