import { foldPath, nameOf, withoutMd } from '../../files/paths.ts';
import { addTo, cached } from '../../maps.ts';
import { headingKey } from '../../markdown/links.ts';
import { Refusal, type Problem } from '../../refusal.ts';
import { createResolver } from '../../vault/resolve-link.ts';
import { freeId, storedId } from '../entries/ids.ts';
import { isRetiredSkillFile, SKILL_MD } from '../formats/file-names.ts';
import type { Lesson, LessonLink } from '../lesson.ts';
import { readLinks, writtenFile } from '../links.ts';
import { asWritten } from '../masking.ts';
import type { Catalog } from './catalog.ts';
import { placesOf } from './linked-files.ts';

/** How the reason starts when a lesson is retired as a duplicate. A link to the surviving lesson follows. */
export const MERGED = 'merged into ';

const withSources = cached((lessons: Lesson[]) => lessons.filter(({ sources }) => sources.length > 0));

const withPromotions = cached((lessons: Lesson[]) => lessons.filter(({ promoted }) => promoted.length > 0));

/** Indexes the lessons by id and by heading, so that following a link does not have to search them all. */
const indexTargets = cached((lessons: Lesson[]): Map<string, Lesson[]> => {
  const index = new Map<string, Lesson[]>();
  for (const lesson of lessons) {
    for (const id of new Set([lesson.id, lesson.entryId])) addTo(index, id, lesson);
    const { heading } = asWritten(lesson);
    if (heading !== null) addTo(index, `#${headingKey(heading)}`, lesson);
  }
  return index;
});

const resolverOf = cached((files: Catalog['files']) => createResolver([...files.keys()]));

/** The lesson file that a link in `from` leads to. */
export function linkedFile({ files }: Catalog, from: Lesson, link: LessonLink): string | null {
  return resolverOf(files)(link.path, from.file);
}

function haveOneName(one: string, other: string): boolean {
  const nameInForce = (path: string): string => {
    const file = `${withoutMd(path)}.md`;
    return foldPath(isRetiredSkillFile(file) ? SKILL_MD : nameOf(file));
  };
  return nameInForce(one) === nameInForce(other);
}

/** The lesson that a link in `from` leads to: by its id, or where that finds none, by its file and heading. */
export function linkedLesson(
  { lessons, files }: Catalog,
  from: Lesson,
  link: LessonLink,
): Lesson | undefined {
  const lookUp = (key: string): Lesson[] =>
    indexTargets(lessons)
      .get(key)
      ?.filter(({ id }) => id !== from.id) ?? [];
  const file = resolverOf(files)(link.path, from.file);
  const isInFile = (lesson: Lesson): boolean => placesOf(lesson).some((place) => place.file === file);
  const withId = link.id === null ? [] : lookUp(link.id);
  // After a folder is copied, two lessons store the id, and the path tells them apart.
  const byId = withId.find((lesson) => isInFile(lesson) && storedId(lesson) === link.id);
  if (withId.length > 0 || link.heading === null) return byId ?? withId.find(({ id }) => id === link.id);

  const namesakes = lookUp(`#${headingKey(link.heading)}`).filter(
    // A lesson that stores another id is not meant, unless it is a copy that has no id of its own yet.
    (lesson) => link.id === null || storedId(lesson) === undefined || lookUp(lesson.entryId).length > 1,
  );
  // An id is first made from the path and title, so a link that has none still tells which id was meant.
  const title = link.heading.replace(/^\d{4}-\d\d-\d\d:?\s/, '');
  const hadThisName = ({ date, id }: Lesson): boolean =>
    id !== from.id && freeId(file ?? writtenFile(link, from.file), date, title) === id;
  const inFile = namesakes.filter(isInFile);
  const found = inFile.find(hadThisName) ?? inFile[0] ?? withPromotions(lessons).find(hadThisName);
  if (found || file !== null) return found;
  // The folder was renamed outside Obsidian. The lesson still says that it was promoted.
  const [only, other] = namesakes.filter(({ promoted }) =>
    promoted.some(({ to }) => haveOneName(to.path, from.file)),
  );
  return other ? undefined : only;
}

export function followLinks(catalog: Catalog, from: Lesson, links: readonly LessonLink[]): Lesson[] {
  return [...new Set(links.flatMap((link) => linkedLesson(catalog, from, link) ?? []))];
}

export function wasMerged({ retired }: Lesson): boolean {
  return retired?.note.startsWith(MERGED) ?? false;
}

/** The lessons that a rule was promoted from, as far as they can still be found. */
export function linkedSources(catalog: Catalog, rule: Lesson): Lesson[] {
  return followLinks(catalog, rule, asWritten(rule).sources);
}

/** Why a file that holds one of the rule's sources could not be read, if there is such a file. */
export function unreadSourceProblem(catalog: Catalog, rule: Lesson): Problem | undefined {
  const mayHold = (file: string, link: LessonLink): boolean => {
    const linked = resolverOf(catalog.files)(link.path, rule.file);
    return linked === null
      ? haveOneName(link.path, file) && !linkedLesson(catalog, rule, link)
      : linked === file;
  };
  return catalog.unread.find(({ file }) => rule.sources.some((link) => mayHold(file, link)));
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
    const links = wasMerged(source) ? readLinks(asWritten(source).retired?.note ?? '') : [];
    for (const survivor of followLinks(catalog, source, links)) found.add(survivor);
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

/** A source may itself be a promoted rule, so this goes back to the first mistake. */
export function lineage(catalog: Catalog, rule: Lesson): Lesson[] {
  const found = new Map([[rule.id, rule]]);
  for (const lesson of found.values()) {
    for (const source of sourcesOf(catalog, lesson)) found.set(source.id, source);
  }
  return [...found.values()].slice(1);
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
