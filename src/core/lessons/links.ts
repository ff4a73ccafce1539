/** The links between a rule and the lessons that it came from. */
import { foldPath, isHidden, nameOf, withoutMd } from '../files/paths.ts';
import { headingAnchor, headingKey } from '../markdown/links.ts';
import type { Lesson, LessonLink } from './lesson.ts';

const LINK = /\[\[([^[\]|#]+)(?:#([^[\]|]*))?(?:\|([^[\]]*))?\]\]|`([^`]+\.md)`(?:,\slesson\s(\w{10}))?/g;

export function readLinks(text: string): LessonLink[] {
  return [...text.matchAll(LINK)].map(([, path, heading, alias, hiddenPath, id]) => ({
    path: (path ?? hiddenPath ?? '').trim(),
    heading: heading ?? null,
    id: id ?? /,\slesson\s(\w{10})$/.exec(alias ?? '')?.[1] ?? null,
  }));
}

function isLinkable(file: string): boolean {
  return !isHidden(file) && !/[[\]|#^]/.test(file);
}

/** A wikilink where Obsidian could follow one, otherwise the path as code. */
export function linkToFile(file: string, heading: string | null = null): string {
  if (!isLinkable(file)) return `\`${file}\``;
  const anchor = headingAnchor(heading ?? '');
  return `[[${withoutMd(file)}${anchor && `#${anchor}`}]]`;
}

/** Whether a link to the lesson's heading would reach it and no other. If not, the link has to carry its id. */
export function hasOwnAnchor(lesson: Lesson, siblings: readonly Lesson[]): boolean {
  const key = headingKey(lesson.heading ?? '');
  if (!isLinkable(lesson.file) || key === '') return false;
  return siblings.filter(({ heading }) => heading !== null && headingKey(heading) === key).length === 1;
}

export function linkToLesson(lesson: Lesson, siblings: readonly Lesson[]): string {
  const id = hasOwnAnchor(lesson, siblings) ? '' : `, lesson ${lesson.entryId}`;
  const link = linkToFile(lesson.file, lesson.heading);
  if (!isLinkable(lesson.file)) return link + id;
  const name = nameOf(lesson.workflow).replace(/^\d+[. _-]+(?=\S)/, '') || 'Whole vault';
  return `${link.slice(0, -2)}|${name}${id}]]`;
}

/** Only the end of the path has to match, because Obsidian may shorten a link when it updates it. */
export function pointsToFile(link: Pick<LessonLink, 'path'>, file: string): boolean {
  return `/${foldPath(withoutMd(file))}`.endsWith(`/${foldPath(withoutMd(link.path))}`);
}

export function pointsTo(link: LessonLink, lesson: Lesson): boolean {
  if (link.id !== null) return link.id === lesson.entryId;
  if (link.heading === null || lesson.heading === null || !pointsToFile(link, lesson.file)) return false;
  return headingKey(link.heading) === headingKey(headingAnchor(lesson.heading));
}
