import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { workflowLabel, workflowTree } from '../../core/lessons/catalog/workflows.ts';
import { outcomesOf, type Outcomes } from '../../core/review/outcomes.ts';
import { localDay } from '../../core/text/dates.ts';
import { WarningBadge } from '../components/badge.tsx';
import { BarChart } from '../components/bar-chart.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { Fact } from '../components/fact.tsx';
import { Select } from '../components/filter-controls.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { usePlugin } from '../context.ts';
import { formatCount, plainLine } from '../wording.ts';
import type { BrowserProps } from './browser.tsx';
import { LessonsAtWork } from './lessons-at-work.tsx';
import { logAction } from './state.ts';

function monthName(month: string, year?: 'numeric'): string {
  return new Date(month).toLocaleDateString(undefined, { month: 'short', year, timeZone: 'UTC' });
}

/** The label under a month's bars, if it gets one. A sidebar fits six labels, or three with a year. */
function tickOf(month: string, monthsAgo: number, months: number): string | undefined {
  const year = months > 12 ? 'numeric' : undefined;
  const step = Math.ceil(months / (year ? 3 : 6));
  return monthsAgo % step === Math.floor(step / 2) ? monthName(month, year) : undefined;
}

/** Whether mistakes came back after they were recorded, in a workflow and the folders below it. */
export function OutcomesTab({ state, changeState, withTree }: BrowserProps): VNode {
  const context = usePlugin();
  const catalog = context.lessons.catalog();
  const workflow = state.workflow ?? '';
  const now = context.vault.now();
  const outcomes = useMemo(() => outcomesOf(catalog, workflow, now), [catalog, workflow, localDay(now)]);
  const options = useMemo(
    () => workflowTree(catalog, []).map(({ path }) => [path, path || 'All workflows'] as const),
    [catalog],
  );

  return (
    <div class="ml-outcomes">
      {withTree && options.length > 1 && (
        <Select
          label="Workflow"
          value={workflow}
          options={options}
          onChoose={(path) => changeState({ workflow: path || null, position: null })}
        />
      )}
      {outcomes.months.length > 0 ? (
        <Figures {...outcomes} />
      ) : (
        <EmptyState
          icon="chart-column"
          title="Nothing to count yet"
          hint="Once a lesson has a date, this shows whether its mistake came back."
          actions={[logAction(context, state)]}
        />
      )}
      {outcomes.lessons.length > 0 && <LessonsAtWork outcomes={outcomes} folder={workflow} />}
      <p>
        Only recorded facts are counted: a repeat that nobody logged is not here.
        {outcomes.undated > 0 &&
          ` The chart leaves out ${formatCount(outcomes.undated, 'lesson')} with no date.`}
      </p>
    </div>
  );
}

function Figures({ months, recurring, daysSinceRepeat }: Outcomes): VNode {
  const total = (fact: 'recorded' | 'repeated'): string =>
    months.reduce((sum, month) => sum + month[fact], 0).toLocaleString();
  const lastRepeat = daysSinceRepeat ? `${formatCount(daysSinceRepeat, 'day')} ago` : 'Today';
  return (
    <>
      <dl>
        <Fact label="Lessons recorded">{total('recorded')}</Fact>
        <Fact label="Mistakes repeated">{total('repeated')}</Fact>
        <Fact label="Last repeat">{daysSinceRepeat === null ? 'None' : lastRepeat}</Fact>
      </dl>
      <BarChart
        title="Per month"
        pointName="Month"
        fewestSlots={4}
        series={['Recorded', 'Repeated']}
        points={months.map(({ month, recorded, repeated }, at) => ({
          label: monthName(month, 'numeric'),
          tick: tickOf(month, months.length - 1 - at, months.length),
          values: [recorded, repeated],
        }))}
      />
      {recurring.length > 0 && (
        <section>
          <div role="heading" aria-level={2}>
            Lessons that recur most
          </div>
          <ol>
            {recurring.map(({ lesson, repeats }) => (
              <li key={lesson.id}>
                <div>
                  <SourceLink at={lesson}>{plainLine(lesson.title)}</SourceLink>
                  <div class="ml-count">
                    {workflowLabel(lesson.workflow)}
                    {lesson.status === 'retired' && ' · retired'}
                  </div>
                </div>
                <WarningBadge>{formatCount(repeats, 'repeat')}</WarningBadge>
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}
