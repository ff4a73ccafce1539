import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { filterOptions, SearchInput, Select } from '../components/filter-controls.tsx';
import { STATUS_FILTERS, type ChangeState, type LessonsState } from './state.ts';

interface FiltersProps {
  /** Their tags are the ones on offer. */
  lessons: readonly Lesson[];
  state: LessonsState;
  changeState: ChangeState;
  /** Shown before the filters. */
  children?: ComponentChildren;
}

const STATUS_NAMES = { active: 'Active', retired: 'Retired', draft: 'Drafts', all: 'Any status' };

export function Filters({ lessons, state, changeState, children }: FiltersProps): VNode {
  const filter: ChangeState = (change) => changeState({ ...change, position: null });
  const tags = useMemo(
    () => [...new Set(lessons.flatMap((lesson) => lesson.tags))].sort((a, b) => a.localeCompare(b)),
    [lessons],
  );

  return (
    <div class="ml-filters">
      {children}
      <SearchInput label="Search lessons" value={state.query} onSearch={(query) => filter({ query })} />
      <Select
        label="Status"
        value={state.status}
        options={STATUS_FILTERS.map((status) => [status, STATUS_NAMES[status]])}
        onChoose={(status) => filter({ status })}
      />
      {(tags.length > 0 || state.tag !== '') && (
        <Select
          label="Tag"
          value={state.tag}
          options={filterOptions('Any tag', tags, state.tag, '#')}
          onChoose={(tag) => filter({ tag })}
        />
      )}
    </div>
  );
}
