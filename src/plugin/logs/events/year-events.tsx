import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { findingsPerNight, newestFirst, type EventBlock } from '../../../core/logs/events/event.ts';
import { filterChoices, filterEvents, isFiltering } from '../../../core/logs/events/filter.ts';
import { createEventReader, readToEnd, type YearLog } from '../../../core/logs/events/read.ts';
import type { Problem } from '../../../core/refusal.ts';
import { localDay } from '../../../core/text/dates.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';
import { BarChart } from '../../components/bar-chart.tsx';
import { EmptyState, FailedState, Loading } from '../../components/empty-state.tsx';
import { filterOptions, SearchInput, Select } from '../../components/filter-controls.tsx';
import { usePlugin } from '../../context.ts';
import { ProblemRow } from '../../sync/problem-row.tsx';
import { formatCount, shortDay } from '../../wording.ts';
import { EventList } from './event-list.tsx';
import { NO_FILTER, RESET_LIST, type EventsStateProps } from './state.ts';

export interface LoadedYear extends YearLog {
  years: string[];
  text: string;
  /** Why there is no text. The other years can still be chosen. */
  failure: string | null;
  /** Its git conflict, and each conflict copy that a sync tool left beside it. */
  conflicts: Problem[];
}

export function YearEvents({ log, state, changeState }: EventsStateProps & { log: LoadedYear }): VNode {
  const { vault } = usePlugin();
  const { query, tag, type, flagged } = state;
  const { blocks, complete } = useYearLog(vault, log.file, log.text);
  const listKey = JSON.stringify([log.file, query, tag, type, flagged]);
  const shown = useMemo(() => filterEvents(blocks, state), [blocks, listKey]);
  const choices = useMemo(() => filterChoices(blocks), [blocks]);
  const today = localDay(vault.now());
  const nights = useMemo(() => findingsPerNight(blocks, log.year, today), [blocks, log.year, today]);
  const isFiltered = isFiltering(state);
  const filter: typeof changeState = (change) => changeState({ ...RESET_LIST, ...change });

  function content(): VNode {
    if (log.failure) return <FailedState title="This log cannot be read" hint={log.failure} />;
    if (shown.length > 0) {
      const count = (isFiltered ? `${shown.length} of ` : '') + formatCount(blocks.length, 'run');
      return (
        <EventList
          listKey={listKey}
          blocks={shown}
          isFiltered={isFiltered}
          state={state}
          changeState={changeState}
        >
          <span role="status">{complete ? count : 'Reading…'}</span>
          {(choices.flagged > 0 || flagged) && (
            <label>
              <input type="checkbox" checked={flagged} onChange={() => filter({ flagged: !flagged })} />
              Only problems ({choices.flagged})
            </label>
          )}
        </EventList>
      );
    }
    if (!complete) return <Loading label="Searching" />;
    if (!isFiltered)
      return (
        <EmptyState
          icon="scroll-text"
          title={`Nothing is logged in ${log.year}`}
          hint="Each nightly run adds a block here."
        />
      );
    return (
      <EmptyState
        icon="search"
        title="No events match"
        hint={`Only ${log.year} was searched. Try another year, or fewer filters.`}
        actions={[{ label: 'Clear filters', run: () => changeState(NO_FILTER) }]}
      />
    );
  }

  return (
    <div class="ml-events">
      {nights.length > 0 && (
        <BarChart
          title="Findings per night"
          pointName="Night"
          series={['Findings']}
          gapText="No finished run"
          points={
            complete ? nights.map(({ day, findings }) => ({ label: shortDay(day), values: [findings] })) : []
          }
        />
      )}
      <div class="ml-filters">
        <SearchInput label="Search events" value={query} onSearch={(query) => filter({ query })} />
        <Select
          label="Year"
          value={log.year}
          options={log.years.map((year) => [year, year])}
          onChoose={(year) => filter({ year: year === log.years[0] ? '' : year })}
        />
        <Select
          label="Tag"
          value={tag}
          options={filterOptions('Any tag', choices.tags, tag)}
          onChoose={(tag) => filter({ tag })}
        />
        <Select
          label="Type"
          value={type}
          options={filterOptions('Any type', choices.types, type)}
          onChoose={(type) => filter({ type })}
        />
      </div>
      {log.conflicts.map((problem) => (
        <ProblemRow key={problem.file} problem={problem} />
      ))}
      {content()}
    </div>
  );
}

interface YearBlocks {
  file: string;
  /** Newest first. */
  blocks: EventBlock[];
  complete: boolean;
}

/**
 * Gives the top of a log at once, and the whole log after the first paint. When the file changes, the old blocks stay
 * until the new ones are all read, so that the list keeps its place.
 */
function useYearLog(vault: VaultAccess, file: string, text: string): YearBlocks {
  const { reader, top } = useMemo(() => {
    const reader = createEventReader(file, text);
    const complete = !reader.readSlice();
    const blocks = [...reader.blocks];
    // The block that we stopped in is still growing, and its closing line may yet come.
    const last = complete ? undefined : blocks.pop();
    if (last) blocks.push({ ...last, lines: [...last.lines], finished: true });
    return { reader, top: { file, blocks: newestFirst(blocks), complete } };
  }, [file, text]);
  const [whole, setWhole] = useState<YearBlocks | null>(null);

  useEffect(() => {
    let wanted = true;
    void readToEnd(vault, reader, () => wanted).then((blocks) => {
      if (wanted) setWhole({ file, blocks: newestFirst(blocks), complete: true });
    });
    return () => {
      wanted = false;
    };
  }, [vault, file, reader]);

  return !top.complete && whole?.file === file ? whole : top;
}
