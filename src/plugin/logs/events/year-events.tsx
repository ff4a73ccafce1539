import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { filterChoices, filterEvents, isFiltering } from '../../../core/logs/events/filter.ts';
import { findingsPerNight } from '../../../core/logs/events/nights.ts';
import type { YearLog } from '../../../core/logs/events/years.ts';
import { localDay } from '../../../core/text/dates.ts';
import { BarChart } from '../../components/bar-chart.tsx';
import { EmptyState, Failed, Loading } from '../../components/empty-state.tsx';
import { filterOptions, SearchInput, Select } from '../../components/filter-controls.tsx';
import { countOf, shortDay } from '../../components/wording.ts';
import type { PluginContext } from '../../context.ts';
import { EventList } from './event-list.tsx';
import { FRESH_LIST, NO_FILTER, type Amend, type EventsState } from './state.ts';
import { useYearLog } from './use-year-log.ts';

export interface LoadedYear extends YearLog {
  years: string[];
  text: string;
  /** Why there is no text. The other years can still be chosen. */
  failure: string | null;
}

interface YearEventsProps {
  context: PluginContext;
  log: LoadedYear;
  state: EventsState;
  amend: Amend;
}

export function YearEvents({ context, log, state, amend }: YearEventsProps): VNode {
  const { query, tag, type, flagged } = state;
  const { blocks, complete } = useYearLog(context.vault, log.file, log.text);
  const listKey = JSON.stringify([log.file, query, tag, type, flagged]);
  const shown = useMemo(() => filterEvents(blocks, state), [blocks, listKey]);
  const choices = useMemo(() => filterChoices(blocks), [blocks]);
  const today = localDay(context.vault.now());
  const nights = useMemo(() => findingsPerNight(blocks, log.year, today), [blocks, log.year, today]);
  const narrowed = isFiltering(state);
  const filter: Amend = (change) => amend({ ...FRESH_LIST, ...change });

  function content(): VNode {
    if (log.failure) return <Failed title="This log cannot be read" cause={log.failure} />;
    if (shown.length > 0) {
      const count = (narrowed ? `${shown.length} of ` : '') + countOf(blocks.length, 'run');
      return (
        <EventList
          listKey={listKey}
          context={context}
          blocks={shown}
          narrowed={narrowed}
          state={state}
          amend={amend}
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
    if (!narrowed)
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
        actions={[{ label: 'Clear filters', run: () => amend(NO_FILTER) }]}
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
      {content()}
    </div>
  );
}
