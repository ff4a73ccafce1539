import { Refusal } from '../refusal.ts';
import { findDate, timeIn } from '../text/dates.ts';
import type { VaultAccess } from '../vault/access.ts';
import { loadFleetFile, namesRole, type FleetFile } from './files.ts';
import { rowReader, type FleetRow } from './rows.ts';

const FINISHED =
  /^\W*(?:completed?|done|finished|closed|failed|superseded|stale|cancell?ed)\W*(?:$|\(|(?:on\s)?\d)/i;

export interface Task {
  id: string;
  line: number;
  roles: string;
  /** 1 comes first. A task without one comes last. */
  priority: number | null;
  /** `YYYY-MM-DD`, perhaps with `HH:MM`, so that it sorts as text. */
  created: string;
  status: string;
  what: string;
}

/** Null for a finished task, whose faults no longer matter. */
function toTask({ line, value }: FleetRow): Task | null {
  if (FINISHED.test(value('status'))) return null;
  if (value('id') === '' || value('what') === '') throw new Refusal('It needs an id and a what.');
  if (!/^\d{0,6}$/.test(value('priority')))
    throw new Refusal(`The priority cannot be "${value('priority')}". Use a number; 1 comes first.`);
  const time = timeIn(value('created'));
  return {
    id: value('id'),
    line,
    roles: value('role') || 'all',
    priority: value('priority') === '' ? null : Number(value('priority')),
    created: `${findDate(value('created'))?.day ?? ''} ${time}`.trim(),
    status: value('status').toLowerCase(),
    what: value('what'),
  };
}

/** The unfinished tasks of a role or of all, by priority and then age. */
export async function claimableTasks(vault: VaultAccess, role: string): Promise<FleetFile<Task>> {
  const loaded = await loadFleetFile(vault, 'tasks.md', rowReader('TASK', toTask));
  const last = Number.MAX_SAFE_INTEGER;
  const items = loaded.items
    .filter(({ roles }) => namesRole(roles, role))
    .sort(
      (a, b) =>
        (a.priority ?? last) - (b.priority ?? last) || (a.created || '9').localeCompare(b.created || '9'),
    );
  return { ...loaded, items };
}
