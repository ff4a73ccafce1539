import type { SettingDefinitionItem } from 'obsidian';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_GRACE } from '../../../core/logs/heartbeat/jobs.ts';
import { scheduleOf } from '../../../core/logs/heartbeat/schedule.ts';
import { Refusal } from '../../../core/refusal.ts';
import { jobKey, jobProblem, type JobSetting } from '../../../core/settings/jobs.ts';
import { durationText } from '../../../core/text/duration.ts';
import type { SelectOption } from '../../components/filter-controls.tsx';
import { usePlugin, type PluginContext } from '../../context.ts';
import { Checkbox, PlainField, SelectField } from '../../forms/field.tsx';
import { Form } from '../../forms/form.tsx';
import { openModal } from '../../forms/modal.tsx';
import { useForm } from '../../forms/use-form.ts';
import { clockTime } from '../../wording.ts';

type TextKey = Exclude<keyof JobSetting, 'paused'>;

const SCHEDULE_KINDS: SelectOption[] = [
  ['inferred', 'As its history shows'],
  ['period', 'Once in each period'],
  ['cron', 'By a cron expression'],
];

/** With no name, the form adds a job. */
export function openJobForm(context: PluginContext, name = ''): void {
  openModal(context, name === '' ? 'Add a job' : 'Job schedule', <JobForm name={name} />);
}

function JobForm({ name }: { name: string }): VNode {
  const { settings } = usePlugin();
  const isThis = (job: JobSetting): boolean => jobKey(job.name) === jobKey(name);
  const stored = settings.current().jobs.find(isThis);
  const { paused: wasPaused = false, ...texts } = stored ?? { name };
  const initial = { ...texts, kind: stored?.cron ? 'cron' : stored?.period ? 'period' : 'inferred' };
  const form = useForm({ name: `job:${name}`, initial, choices: ['kind'], editing: true });
  const [paused, setPaused] = useState(wasPaused);
  const kind = form.value('kind');

  async function save(job: JobSetting | null): Promise<void> {
    // Saving over a list that could not be read would lose every job in it.
    const unread = settings.problems().find((problem) => problem.includes('setting jobs'));
    if (unread) throw new Refusal(`${unread} Correct it in the plugin's data.json first.`);
    const problem = job && jobProblem({ ...job });
    if (problem) throw new Refusal(problem.message, problem.field);
    const others = settings.current().jobs.filter((each) => !isThis(each));
    if (job && others.some((each) => jobKey(each.name) === jobKey(job.name))) {
      throw new Refusal('This job is already set up.', 'name');
    }
    const failure = await settings.change(
      'jobs',
      job ? [...others, job].sort((a, b) => a.name.localeCompare(b.name)) : others,
    );
    if (failure) throw new Refusal(failure);
  }

  const typed = (key: TextKey): string => form.value(key).trim();
  const onSubmit = (): void =>
    form.send(() =>
      save({
        name: typed('name'),
        ...(kind === 'period' && { period: typed('period') }),
        ...(kind === 'cron' && { cron: typed('cron') }),
        ...(kind === 'cron' && typed('timezone') && { timezone: typed('timezone') }),
        ...(typed('grace') && { grace: typed('grace') }),
        ...(paused && { paused }),
      }),
    );

  const input = (key: TextKey, label: string, hint: string, placeholder: string): VNode => (
    <PlainField
      key={key}
      name={key}
      label={label}
      hint={hint}
      placeholder={placeholder}
      optional={key === 'timezone' || key === 'grace'}
    />
  );
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const remove = stored && { label: 'Remove settings', run: () => form.send(() => save(null)) };
  return (
    <Form form={form} submitLabel="Save" onSubmit={onSubmit} focus="name" secondary={remove}>
      {input('name', 'Job', 'As in its heartbeat lines.', 'dispatcher')}
      <SelectField name="kind" label="Runs" options={SCHEDULE_KINDS} />
      {kind === 'period' && input('period', 'Period', 'In minutes, hours, days or weeks.', '1 day')}
      {kind === 'cron' && input('cron', 'Cron expression', 'As in its crontab.', '25 2 * * *')}
      {kind === 'cron' && input('timezone', 'Time zone', 'Of the machine that runs it.', ownZone)}
      {input('grace', 'Grace time', 'How long it may be late.', durationText(DEFAULT_GRACE))}
      <Checkbox name="paused" label="Paused: expect no runs" checked={paused} onChange={setPaused} />
    </Form>
  );
}

function jobSummary(job: JobSetting): string {
  const { inferred, describe } = scheduleOf(job, []);
  const schedule = inferred ? 'As its history shows' : describe(clockTime);
  return [job.paused && 'Paused', schedule, job.grace && `grace time ${job.grace}`]
    .filter(Boolean)
    .join(' · ');
}

/** The settings tab's list of jobs. */
export function jobSettingItems(context: PluginContext): SettingDefinitionItem {
  return {
    type: 'group',
    heading: 'Jobs',
    items: [
      ...context.settings.current().jobs.map((job) => ({
        name: job.name,
        desc: jobSummary(job),
        action: () => openJobForm(context, job.name),
      })),
      {
        name: 'Add a job',
        desc: 'Set its schedule and grace time, or pause it. Other jobs are judged by their history.',
        action: () => openJobForm(context),
      },
    ],
  };
}
