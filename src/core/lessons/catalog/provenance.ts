import { addTo, cached } from '../../maps.ts';
import { headingKey } from '../../markdown/links.ts';
import { Refusal, type Problem } from '../../refusal.ts';
import type { Lesson, LessonLink } from '../lesson.ts';
import { pointsTo, pointsToFile, readLinks } from '../links.ts';
import type { Catalog } from './catalog.ts';

/** How the reason starts when a lesson is retired as a duplicate. A link to the surviving lesson follows. */
export const MERGED = 'merged into ';

const withSources = cached((lessons: Lesson[]) => lessons.filter(({ sources }) => sources.length > 0));

/** Indexes the lessons by id and by heading, so that following a link does not have to search them all. */
const indexTargets = cached((lessons: Lesson[]): Map<string, Lesson[]> => {
  const index = new Map<string, Lesson[]>();
  for (const lesson of lessons) {
    addTo(index, lesson.entryId, lesson);
    if (lesson.heading !== null) addTo(index, headingKey(lesson.heading), lesson);
  }
  return index;
});

function follow({ lessons }: Catalog, from: Lesson, links: readonly LessonLink[]): Lesson[] {
  const found = links.flatMap((link) => {
    const namesakes = indexTargets(lessons).get(link.id ?? headingKey(link.heading ?? '')) ?? [];
    const matches = namesakes.filter((lesson) => lesson.id !== from.id && pointsTo(link, lesson));
    // Of several that a shortened link could mean, Obsidian takes the one with the shortest path.
    const [named] = matches
      .filter(({ file }) => pointsToFile(link, file))
      .sort((a, b) => a.file.length - b.file.length);
    return named ?? matches[0] ?? [];
  });
  return [...new Set(found)];
}

export function wasMerged({ retired }: Lesson): boolean {
  return retired?.note.startsWith(MERGED) ?? false;
}

/** The lessons that a rule was promoted from, as far as they can still be found. */
export function linkedSources(catalog: Catalog, rule: Lesson): Lesson[] {
  return follow(catalog, rule, rule.sources);
}

/** Why a file that holds one of the rule's sources could not be read, if there is such a file. */
export function unreadSourceProblem({ unread }: Catalog, { sources }: Lesson): Problem | undefined {
  return unread.find(({ file }) => sources.some((link) => pointsToFile(link, file)));
}

/** `linkedSources`, for a change that has to reach every one of them. */
export function requireSources(catalog: Catalog, rule: Lesson): Lesson[] {
  const problem = unreadSourceProblem(catalog, rule);
  if (problem) throw new Refusal(`A source of "${rule.title}" cannot be read. ${problem.message}`);
  return linkedSources(catalog, rule);
}

/** These lessons, then those that they were merged into, and so on. */
function withSurvivors(catalog: Catalog, lessons: readonly Lesson[]): Lesson[] {
  const found = new Set(lessons);
  for (const source of found) {
    const links = wasMerged(source) ? readLinks(source.retired?.note ?? '') : [];
    for (const survivor of follow(catalog, source, links)) found.add(survivor);
  }
  return [...found];
}

/** The lesson that stands for this one now, which is itself unless it was merged. */
export function survivorOf(catalog: Catalog, lesson: Lesson): Lesson {
  return withSurvivors(catalog, [lesson]).at(-1) ?? lesson;
}

/** A rule's linked sources, and the lessons that those were merged into. */
export function sourcesOf(catalog: Catalog, rule: Lesson): Lesson[] {
  return withSurvivors(catalog, linkedSources(catalog, rule)).filter(({ id }) => id !== rule.id);
}

export function rulesFrom(catalog: Catalog, lesson: Lesson): Lesson[] {
  return withSources(catalog.lessons).filter((rule) =>
    sourcesOf(catalog, rule).some(({ id }) => id === lesson.id),
  );
}

/** Whether the rule has sources and all are retired, counting the one that is `leaving`. */
export function hasLostSources(catalog: Catalog, rule: Lesson, leaving?: Lesson): boolean {
  if (unreadSourceProblem(catalog, rule)) return false;
  // The rule itself is among them when a source was merged into it.
  const sources = withSurvivors(catalog, linkedSources(catalog, rule));
  return sources.length > 0 && sources.every(({ id, status }) => id === leaving?.id || status === 'retired');
}

/** The active rules that have no source left but this lesson. */
export function rulesLeftWithoutSource(catalog: Catalog, lesson: Lesson): Lesson[] {
  return rulesFrom(catalog, lesson).filter(
    (rule) => rule.status === 'active' && hasLostSources(catalog, rule, lesson),
  );
}

/** The words of a lesson's `source`, among which is the id of any incident that it came from. */
export function sourceWords({ fields }: Lesson): string[] {
  return fields.flatMap(({ key, value }) =>
    key === 'source' ? (value.toLowerCase().match(/[\w-]+/g) ?? []) : [],
  );
}
