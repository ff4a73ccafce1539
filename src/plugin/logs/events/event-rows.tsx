import type { VNode } from 'preact';
import { nameOf } from '../../../core/files/paths.ts';
import {
  findingCount,
  isLintRun,
  isUnfinished,
  type EventBlock,
  type EventLine,
} from '../../../core/logs/events/event.ts';
import { localDay } from '../../../core/text/dates.ts';
import { redact } from '../../../core/text/secrets.ts';
import { WarningBadge } from '../../components/badge.tsx';
import { FoldButton } from '../../components/button.tsx';
import { Icon } from '../../components/icon.tsx';
import { SourceButton, SourceLink } from '../../components/source-link.tsx';
import type { PluginContext } from '../../context.ts';
import { formatCount, shortDay } from '../../wording.ts';
import { LogText } from '../log-text.tsx';

interface BlockRowProps {
  context: PluginContext;
  block: EventBlock;
  /** Whether the block holds only the lines that match something. */
  isFiltered: boolean;
  open: boolean;
  onToggle: () => void;
}

const WITHOUT_YEAR = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** A whole year's list leaves its year out, so that a heading fits on one line of the sidebar. */
function dayOf({ day, file }: EventBlock, isFiltered: boolean): string {
  if (day === null) return 'No date';
  return isFiltered || !nameOf(file).startsWith(day.slice(0, 4))
    ? shortDay(day)
    : WITHOUT_YEAR.format(new Date(day));
}

function sizeOf(block: EventBlock): string {
  return isLintRun(block)
    ? formatCount(findingCount(block), 'finding')
    : formatCount(block.lines.length, 'line');
}

export function BlockRow({
  context: { app, vault },
  block,
  isFiltered,
  open,
  onToggle,
}: BlockRowProps): VNode {
  const flagged = block.lines.filter((line) => line.problem !== null).length;

  const warn = (text: string): VNode => <WarningBadge icon="triangle-alert">{text}</WarningBadge>;
  return (
    <div class="ml-event-block">
      <FoldButton
        class="ml-event-summary"
        open={block.lines.length > 0 ? open : undefined}
        onToggle={onToggle}
      >
        <span class="ml-event-heading">
          <b>{dayOf(block, isFiltered)}</b> <span>{redact(block.type)}</span>{' '}
          {!isFiltered && <span class="ml-count">{sizeOf(block)}</span>}{' '}
          {isUnfinished(block) && warn('Did not finish')}
          {(block.day ?? '') > localDay(vault.now()) && warn('In the future')}
          {flagged > 0 && warn(`${flagged} flagged`)}
        </span>
      </FoldButton>
      <SourceButton app={app} at={block} label="Open in the log" />
    </div>
  );
}

interface LineRowProps {
  context: PluginContext;
  block: EventBlock;
  line: EventLine;
  /** Whether it is the first under its category. */
  startsCategory: boolean;
}

export function LineRow({ context, block: { file }, line, startsCategory }: LineRowProps): VNode {
  const { text, tag, category, finding, problem } = line;
  return (
    <div class="ml-event-line">
      {startsCategory && category && <div class="ml-event-category">{redact(category)}</div>}
      <div class={problem ? 'ml-event is-flagged' : 'ml-event'} data-row-focus tabIndex={-1}>
        {tag && !problem && <span class="ml-event-tag">{redact(tag)} </span>}
        <LogText context={context} text={text} sourcePath={file} finding={finding} />
        {problem && (
          <div class="ml-event-problem">
            <Icon name="triangle-alert" /> {redact(problem)}{' '}
            <SourceLink app={context.app} at={{ file, line: line.line }} />
          </div>
        )}
      </div>
    </div>
  );
}
