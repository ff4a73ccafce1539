import type { SettingDefinitionItem } from 'obsidian';
import { scheduleOf } from '../../../core/logs/heartbeat/schedule.ts';
import type { JobSetting } from '../../../core/settings/jobs.ts';
import type { PluginContext } from '../../context.ts';
import { openJobForm } from './job-form.tsx';
import { clockTime } from './wording.ts';

function summaryOf(job: JobSetting): string {
  const { inferred, describe } = scheduleOf(job, []);
  const schedule = inferred ? 'As its history shows' : describe(clockTime);
  return [job.paused && 'Paused', schedule, job.grace && `grace time ${job.grace}`]
    .filter(Boolean)
    .join(' · ');
}

/** The settings tab's list of jobs. */
export function jobSettingItems(context: Pick<PluginContext, 'app' | 'settings'>): SettingDefinitionItem {
  return {
    type: 'group',
    heading: 'Jobs',
    items: [
      ...context.settings.current().jobs.map((job) => ({
        name: job.name,
        desc: summaryOf(job),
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
