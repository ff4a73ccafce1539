import { NOT_UTF8 } from '../files/decode.ts';
import { roleTextProblems, sameRole } from '../fleet/files.ts';
import { isUrgent, loadInbox, messagesFor, OWNER, readBy, type Inbox } from '../fleet/inbox.ts';
import { isFor, type Message } from '../fleet/inbox-text.ts';
import { loadIncidents } from '../fleet/incidents.ts';
import { claimableTasks } from '../fleet/tasks.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { wasMerged } from '../lessons/catalog/provenance.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { isBad, loadJobs, type JobStatus } from '../logs/heartbeat/jobs.ts';
import { getOrCreate } from '../maps.ts';
import { REVIEW_KINDS, type ReviewItem, type ReviewKind } from '../review/checks/item.ts';
import { countOfItems } from '../review/queue.ts';
import { localDay } from '../text/dates.ts';
import { DAY } from '../text/duration.ts';
import { excerpt } from '../text/secrets.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';

const HEADINGS = {
  jobs: 'Bad heartbeats',
  incidents: 'Open incidents',
  messages: 'Messages',
  tasks: 'Your tasks',
  added: 'Lessons added',
  merged: 'Lessons merged',
  retired: 'Lessons retired',
  review: 'Awaiting review',
  problems: 'File problems',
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
  const [heartbeat, incidents, inbox, tasks] = [
    await loadJobs(vault),
    await loadIncidents(vault),
    await loadInbox(vault),
    await claimableTasks(vault, OWNER),
  ];
  return {
    jobs: heartbeat.jobs.flatMap((status) => jobTrouble(status, start) ?? []),
    incidents: incidents.items
      .filter(({ status }) => status !== 'resolved')
      .map(({ id, severity, status, what }) => `${id} (${severity}, ${status}): ${what}`),
    messages: messagesToSee(inbox, start).map(
      ({ from, to, pri, msg, need }) => `${from} to ${to} (${pri}): ${msg}${need ? ` Need: ${need}` : ''}`,
    ),
    // A task for all is there for an agent to claim.
    tasks: tasks.items
      .filter(({ roles }) => roles.split(/[\s,]+/).some((role) => sameRole(role, OWNER)))
      .map(({ id, what }) => `${id}: ${what}`),
    added: named(({ status, date }) => status !== 'draft' && isRecent(date)),
    merged: named((lesson) => wasMerged(lesson) && isRecent(lesson.retired?.date)),
    retired: named((lesson) => !wasMerged(lesson) && isRecent(lesson.retired?.date)),
    review: REVIEW_KINDS.flatMap((kind) => {
      const items = queue.filter((item) => item.kind === kind);
      return items.length > 0 ? `${names.kind(kind)}: ${countOfItems(items)}` : [];
    }),
    problems: [
      heartbeat,
      incidents,
      inbox,
      tasks,
      { problems: await roleTextProblems(vault) },
      catalog,
    ].flatMap(({ problems }) =>
      problems.map(({ file, line, message }) =>
        message.endsWith(NOT_UTF8) ? message : `${file}${line === null ? '' : `:${line}`}: ${message}`,
      ),
    ),
  };
}

/** A bad state, or failures since `start` that a later run would hide. */
function jobTrouble({ job, state, runs }: JobStatus, start: Date): string | null {
  const reason = runs.find(({ ok }) => !ok)?.detail ?? 'no reason given';
  if (isBad(state)) return `${job}: ${state}${state === 'fail' ? `, ${reason}` : ''}`;
  const { length } = runs.filter(({ ok, time }) => !ok && time >= start);
  return length > 0 ? `${job}: ${state} now, after ${countOf(length, 'failure')}, ${reason}` : null;
}

/**
 * All that the owner has not read, whatever its priority: a question may stand in any message. Then the other
 * urgent ones that are new or unread, and every unread request: its role may be one that no agent has.
 */
function messagesToSee(inbox: Inbox, start: Date): Message[] {
  const read = new Map<string, Set<Message>>();
  const isUnread = (message: Message): boolean => {
    const role = sameRole(message.to, 'all') ? OWNER : message.to;
    return !getOrCreate(read, role, () => readBy(inbox, role)).has(message);
  };
  const others = inbox.messages.filter((message) => {
    if (isFor(message, OWNER) && isUnread(message)) return false;
    if (isUrgent(message.pri) && new Date(message.time.replace(' ', 'T')) >= start) return true;
    // What is left of the messages to all, the owner has read or sent.
    if (sameRole(message.to, 'all')) return false;
    return (isUrgent(message.pri) || message.need !== null) && isUnread(message);
  });
  return [...messagesFor(inbox, OWNER).filter(({ unread }) => unread), ...others];
}

export function morningText(brief: MorningBrief): string {
  const parts = (Object.keys(HEADINGS) as (keyof MorningBrief)[])
    .filter((key) => brief[key].length > 0)
    .map((key) => [`**${HEADINGS[key]}**`, ...brief[key].map((line) => `- ${excerpt(line)}`)].join('\n'));
  return parts.join('\n\n') || 'Nothing happened in the last 24 hours that needs you.';
}
