import { fingerprintOf, storedFingerprint, watchedLinks } from '../../lessons/changes/watching.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { getOrCreate } from '../../maps.ts';
import { daysBetween } from '../../text/dates.ts';
import { countOf } from '../../text/sentences.ts';
import { oldestFirst, type ReviewCheck, type ReviewContext, type ReviewItem } from './item.ts';
import { lastChecked, recheckDay } from './recheck.ts';

const STALE_DAYS = 180;

/** Lessons with the same `group` make one item. */
interface Cause {
  group: string;
  state: string;
  reason: (count: number) => string;
}

type Fingerprints = Map<string, string | null>;

const recheckDays = new WeakMap<Lesson, string | null>();

export const due: ReviewCheck = async (context) => {
  const fingerprints: Fingerprints = new Map();
  const groups = new Map<string, Cause & { lessons: Lesson[] }>();
  for (const lesson of context.active) {
    const cause = await causeFor(lesson, context, fingerprints);
    await context.vault.yieldToUi();
    if (!cause) continue;
    getOrCreate(groups, cause.group, () => ({ ...cause, lessons: [] })).lessons.push(lesson);
  }
  return [...groups.values()].map(({ lessons, state, reason }): ReviewItem => ({
    kind: 'due',
    lessons: oldestFirst(lessons),
    state,
    reason: reason(lessons.length),
  }));
};

async function causeFor(
  lesson: Lesson,
  { vault, today, resolver }: ReviewContext,
  fingerprints: Fingerprints,
): Promise<Cause | null> {
  const day = getOrCreate(recheckDays, lesson, recheckDay);
  if (day !== null && day <= today)
    return { group: lesson.id, state: day, reason: () => `Its recheck was due on ${day}.` };

  let isWatched = false;
  for (const link of watchedLinks(lesson.recheck)) {
    const path = (await resolver())(link, lesson.file);
    if (path === null)
      return {
        group: `gone ${link}`,
        state: link,
        reason: () => `The recheck links to [[${link}]], which does not exist.`,
      };
    const stored = storedFingerprint(lesson, link);
    if (stored === null) continue;
    if (!fingerprints.has(path)) fingerprints.set(path, await fingerprintOf(vault, path));
    const now = fingerprints.get(path);
    if (now && now !== stored) {
      return {
        group: `changed ${path}`,
        state: now,
        reason: (count) =>
          `${path} has changed since ${countOf(count, 'lesson')} that watch${count === 1 ? 'es' : ''} it had a check.`,
      };
    }
    isWatched ||= now === stored;
  }

  const since = lastChecked(lesson);
  if (day !== null || isWatched || since === null || daysBetween(since, today) < STALE_DAYS) return null;
  const reason = (count: number): string =>
    `${countOf(count, 'lesson')} in ${lesson.workflow || 'the vault root'} went ${STALE_DAYS} days without a check, with no recheck condition that can be tested.`;
  return { group: `old ${lesson.workflow}`, state: '', reason };
}
