import { findingKey, type LoggedFinding } from '../finding.ts';
import { LINT_EVENT, newestFirst, type EventBlock } from './event.ts';

/** By `findingKey`, each with its text as the log has it. */
export type OpenFindings = Map<string, LoggedFinding & { text: string }>;

/**
 * The findings that a year's log has listed up to this day, and not yet closed. Null if no lint run has finished.
 *
 * A run that counts its lasting findings lists only what changed. Any other run lists all that it found, and may be
 * another tool's. So only the one just before the first counting run is used, as the starting point.
 */
export function openFindings(blocks: readonly EventBlock[], today: string): OpenFindings | null {
  const runs = newestFirst(blocks)
    .filter(({ finished, type }) => finished && type.toLowerCase() === LINT_EVENT.toLowerCase())
    .filter(({ day }) => day !== null && day <= today)
    .reverse();
  if (runs.length === 0) return null;
  const listsChanges = (run?: EventBlock): boolean =>
    run?.lines.some(({ role }) => role === 'lasting') ?? true;
  const open: OpenFindings = new Map();
  const start = runs.findIndex((run, at) => listsChanges(run) || listsChanges(runs[at + 1]));
  for (const { lines } of runs.filter((run, at) => at === start || listsChanges(run))) {
    for (const { finding, text, role } of lines) {
      if (!finding) continue;
      if (role === 'closed') open.delete(findingKey(text.slice(text.indexOf(':') + 1).trim()));
      else open.set(findingKey(text), { ...finding, text });
    }
  }
  return open;
}
