/** Records that a mistake came back, with where, when and why. */
import { foldPath } from '../files/paths.ts';
import { appliesIn } from '../lessons/catalog/applies-in.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { isObeyedWhole } from '../lessons/catalog/obeyed-whole.ts';
import { lineage, survivorOf } from '../lessons/catalog/provenance.ts';
import { recordRecurrence } from '../lessons/changes/history.ts';
import { lastCheckIn } from '../lessons/changes/revise.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Circumstances } from '../lessons/recurrence.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { localDay, requireDay } from '../text/dates.ts';
import type { NotSecret } from '../text/secrets.ts';
import { explain, outOfReach, sightingOn, type Explanation, type Sighting } from '../usage/diagnosis.ts';
import { loadUsage, usageOf, type Usage } from '../usage/usage.ts';
import type { VaultAccess } from '../vault/access.ts';
import { existingFolder } from '../vault/walk.ts';
import { reaches, ruleOn, stateOf } from './checks/promoted.ts';
import { RETIRED } from './checks/recurred.ts';

/** As typed. Without a date it happened today, and without a workflow in the lesson's own. */
export interface RecurrenceReport {
  note?: string;
  notSecret?: NotSecret;
  date?: string;
  workflow?: string;
}

/**
 * The lesson that gets the line: this one, or the one that it was merged into. For a rule in a file that agents obey
 * whole it is the first active source that stands elsewhere, if there is one.
 */
export function holderOfRecurrence(settings: Settings, catalog: Catalog, reported: Lesson): Lesson {
  const lesson = survivorOf(catalog, reported);
  if (lesson.status !== 'active' || !isObeyedWhole(settings, lesson)) return lesson;
  const canHold = (source: Lesson): boolean => source.status === 'active' && !isObeyedWhole(settings, source);
  return lineage(catalog, lesson).find(canHold) ?? lesson;
}

export async function reportRecurrence(
  vault: VaultAccess,
  catalog: Catalog,
  reported: Lesson,
  report: RecurrenceReport,
): Promise<Explanation & { lesson: Lesson }> {
  const lesson = holderOfRecurrence(vault.settings, catalog, reported);
  const today = localDay(vault.now());
  const day = report.date === undefined ? today : requireDay(report.date, 'date');
  if (day > today) throw new Refusal(`${day} is in the future. Give the day on which it happened.`, 'date');
  const meant = survivorOf(catalog, reported);
  const workflow =
    report.workflow === undefined ? meant.workflow : await existingFolder(vault, report.workflow);

  const circumstances: Circumstances = foldPath(workflow) === foldPath(lesson.workflow) ? {} : { workflow };
  const rule =
    meant !== lesson && appliesIn(meant, workflow) ? meant : ruleOn(catalog, lesson, day, workflow);
  let explanation: Explanation;
  if (!reaches(catalog, lesson, workflow)) circumstances.wasOutOfReach = true;
  if (lesson.status === 'retired' && !rule) explanation = { diagnosis: 'not-delivered', why: RETIRED };
  else if (circumstances.wasOutOfReach) explanation = outOfReach([workflow]);
  else {
    const usage = await loadUsage(vault);
    const elsewhere = foldPath(workflow) === foldPath(meant.workflow) ? undefined : workflow;
    const sighting = sightingOfRepeat(vault, usage, catalog, { lesson, rule, day, elsewhere });
    explanation = explain(sighting);
    // Later runs of today must not explain it. A sync, or the end of an answer that is under way, still may.
    const isFinal =
      day === today && usage.devices.length > 0 && sighting !== 'unsynced' && sighting !== 'arrived';
    if (explanation.diagnosis !== 'not-known' || isFinal) circumstances.diagnosis = explanation.diagnosis;
    if (rule) circumstances.against = { id: rule.id, state: stateOf(rule) };
    else if (lastCheckIn(lesson.fields) > day) circumstances.reportedOn = today;
  }
  const saved = await recordRecurrence(vault, lesson, report.note, report.notSecret, {
    day,
    ...circumstances,
  });
  return { ...explanation, lesson: saved };
}

/** What the hooks saw of the lesson, or of its rule, for a repeat that is being recorded now. */
function sightingOfRepeat(
  vault: VaultAccess,
  usage: Usage,
  catalog: Catalog,
  {
    lesson,
    rule = lesson,
    day,
    elsewhere,
  }: { lesson: Lesson; rule?: Lesson; day: string; elsewhere?: string },
): Sighting {
  const today = localDay(vault.now());
  // Today's records end where recording was turned off.
  if (day === today && !vault.settings.recordUsage) return 'unwatched';
  const sighting = sightingOn(usage, catalog, rule, day, today, elsewhere);
  // What came too late for the day's first repeat may have been in time for this one.
  const { lastDelivered } = usageOf(usage, catalog, rule);
  const wasDelivered = lastDelivered !== null && localDay(new Date(lastDelivered)) === day;
  const isSecond = lesson.seenAgain.some(({ date }) => date === day);
  return sighting === 'absent' && wasDelivered && isSecond ? 'mixed' : sighting;
}
