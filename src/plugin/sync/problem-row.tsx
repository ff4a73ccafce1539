import type { VNode } from 'preact';
import { isConflict } from '../../core/files/conflicts.ts';
import { isChoice } from '../../core/files/other-version.ts';
import type { Problem } from '../../core/refusal.ts';
import { redact } from '../../core/text/secrets.ts';
import { Button } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { usePlugin } from '../context.ts';
import { openChoice } from './choose-version.tsx';
import { openKeepBoth } from './keep-both.tsx';

interface ProblemRowProps {
  problem: Problem;
  /** The row above names the file. */
  isUnderFile?: boolean;
}

/** A list row for something that is wrong with a file. What two machines left has a button that settles it. */
export function ProblemRow({ problem, isUnderFile }: ProblemRowProps): VNode {
  const context = usePlugin();
  return (
    <div class={isUnderFile ? 'ml-problem is-under-file' : 'ml-problem'}>
      <Icon name="triangle-alert" />
      <SourceLink at={problem} rowFocus>
        {isUnderFile ? (problem.line === null ? 'Open the file' : `Line ${problem.line}`) : undefined}
      </SourceLink>
      <p>{redact(problem.message)}</p>
      {isConflict(problem) && (
        <Button class="ml-keep-both" onClick={() => openKeepBoth(context, problem.file)}>
          Keep both
        </Button>
      )}
      {isChoice(problem) && (
        <Button class="ml-keep-both" onClick={() => openChoice(context, problem)}>
          Choose
        </Button>
      )}
    </div>
  );
}
