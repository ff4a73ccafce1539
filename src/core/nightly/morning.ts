import { NOT_UTF8 } from '../files/decode.ts';
import { sameRole } from '../fleet/files.ts';
import { isUrgent, loadInbox, OWNER, readUpTo } from '../fleet/inbox.ts';
import { loadIncidents } from '../fleet/incidents.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { wasMerged } from '../lessons/catalog/provenance.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { isBad, loadJobs } from '../logs/heartbeat/jobs.ts';
import { REVIEW_KINDS, type ReviewItem, type ReviewKind } from '../review/checks/item.ts';
import { localDay } from '../text/dates.ts';
import { DAY } from '../text/duration.ts';
import { excerpt } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';

const HEADINGS = {
  jobs: 'Bad heartbeats',
  incidents: 'Open incidents',
  messages: 'Urgent messages',
  added: 'Lessons added',
  merged: 'Lessons merged',
  retired: 'Lessons retired',
  review: 'Awaiting review',
  problems: 'Could not be read',
};

export type MorningBrief = Record<keyof typeof HEADINGS, string[]>;

interface Names {
  lesson: (lesson: Lesson) => string;
  kind: (kind: ReviewKind) => string;
}

const FOR_TERMINAL: Names = { lesson: ({ title, id }) => `${title} (${id})`, kind: (kind) => kind };

/**
 * Sums up the last 24 hours, and older matters that are still open. Lessons have no time, so all of yesterday
 * counts.
 */
export async function morningBrief(
  vault: VaultAccess,
  catalog: Catalog,
  queue: readonly ReviewItem[],
  names: Names = FOR_TERMINAL,
): Promise<MorningBrief> {
  const start = new Date(vault.now().getTime() - DAY);
  const isRecent = (day: string | null | undefined): boolean =>
    (day ?? '') >= localDay(start) && (day ?? '') <= localDay(vault.now());
  const named = (test: (lesson: Lesson) => boolean): string[] =>
    catalog.lessons.filter(test).map(names.lesson);
  const [heartbeat, incidents, inbox] = [
    await loadJobs(vault),
    await loadIncidents(vault),
    await loadInbox(vault),
  ];
  return {
    jobs: heartbeat.jobs
      .filter(({ state }) => isBad(state))
      .map(
        ({ job, state, runs }) =>
          `${job}: ${state}${state === 'fail' ? `, ${runs[0]?.detail ?? 'no reason given'}` : ''}`,
      ),
    incidents: incidents.items
      .filter(({ status }) => status !== 'resolved')
      .map(({ id, severity, status, what }) => `${id} (${severity}, ${status}): ${what}`),
    messages: inbox.messages
      .filter(({ pri }) => isUrgent(pri))
      .filter(
        ({ n, time, to }) =>
          new Date(time.replace(' ', 'T')) >= start || n > readUpTo(inbox, sameRole(to, 'all') ? OWNER : to),
      )
      .map(({ from, to, pri, msg }) => `${from} to ${to} (${pri}): ${msg}`),
    added: named(({ status, date }) => status !== 'draft' && isRecent(date)),
    merged: named((lesson) => wasMerged(lesson) && isRecent(lesson.retired?.date)),
    retired: named((lesson) => !wasMerged(lesson) && isRecent(lesson.retired?.date)),
    review: REVIEW_KINDS.flatMap((kind) => {
      const { length } = queue.filter((item) => item.kind === kind);
      return length > 0 ? `${names.kind(kind)}: ${length}` : [];
    }),
    problems: [heartbeat, incidents, inbox, catalog].flatMap(({ problems }) =>
      problems.map(({ file, line, message }) =>
        message.endsWith(NOT_UTF8) ? message : `${file}:${line ?? 1}`,
      ),
    ),
  };
}

export function morningText(brief: MorningBrief): string {
  const parts = (Object.keys(HEADINGS) as (keyof MorningBrief)[])
    .filter((key) => brief[key].length > 0)
    .map((key) => [`**${HEADINGS[key]}**`, ...brief[key].map((line) => `- ${excerpt(line)}`)].join('\n'));
  return parts.join('\n\n') || 'Nothing happened in the last 24 hours that needs you.';
}
