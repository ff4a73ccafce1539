/** A file and a link to it are one file. Its lessons are listed once, and reach every workflow that links it. */
import { addTo } from '../../maps.ts';
import { Refusal } from '../../refusal.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { freeId } from '../entries/ids.ts';
import { isAnySkillFile } from '../formats/file-names.ts';
import type { Lesson, LessonFile } from '../lesson.ts';
import { isLessonPath } from './lesson-files.ts';

type Place = Pick<Lesson, 'file' | 'workflow'>;

/** The lesson's own file and workflow, then those under which a link shows it too. */
export function placesOf(lesson: Lesson): Place[] {
  return [lesson, ...(lesson.aliases ?? [])];
}

/** The workflows that hold the lesson: its own, and any that its file is linked into. */
export function workflowsOf(lesson: Lesson): string[] {
  return lesson.aliases ? [...new Set(placesOf(lesson).map(({ workflow }) => workflow))] : [lesson.workflow];
}

/**
 * Whether the lesson has this id under another name of its file. An id that is not stored depends on the path,
 * and a briefing for one folder knows only that folder's name for a hard-linked file.
 */
export function hasAliasId(lesson: Lesson, id: string): boolean {
  const { aliases = [] } = lesson;
  const { date, title } = lesson.idWords ?? lesson;
  return aliases.some(({ file }) => freeId(file, date, title, () => false) === id);
}

/** These paths and the lesson files that they link to, so that a lesson has one id from wherever it is read. */
export async function withLinkTargets(
  { files, settings }: VaultAccess,
  paths: readonly string[],
): Promise<string[]> {
  const all = new Set(paths);
  for (const path of paths) {
    const target = (await files.identify?.(path))?.realPath;
    if (target && target !== path && isLessonPath(settings, target)) all.add(target);
  }
  return [...all];
}

/**
 * The lessons of these files in order, with each entry once. Where nothing says what is a link, files of one
 * workflow that have the same text count as one. Across workflows they stay apart, since a copied folder looks
 * just like a linked one.
 */
export function distinctLessons(files: readonly LessonFile[]): Lesson[] {
  const names = new Map<string, LessonFile[]>();
  for (const file of files) {
    const [first] = file.lessons;
    // Skills with the same text are told apart by their folders, in `withSkillsJoined`.
    if (!first || (!file.identity && isAnySkillFile(file.path))) continue;
    addTo(names, file.identity?.key ?? `${first.workflow}\n${file.text}`, file);
  }
  const kept = new Map([...names.values()].filter(({ length }) => length > 1).flatMap(keptByName));
  return files.flatMap((file) => kept.get(file) ?? file.lessons);
}

/**
 * What each name of one file keeps. An entry goes to the first name that reads it, and the real file comes
 * before a link. Names can differ in what they read: AGENTS.md yields only its rules, and LESSONS.md all of it.
 */
function keptByName(names: readonly LessonFile[]): [LessonFile, Lesson[]][] {
  const isLink = ({ path, identity }: LessonFile): number => Number(identity?.realPath !== path);
  const entries = new Map<string, Lesson>();
  return [...names]
    .sort((one, other) => isLink(one) - isLink(other))
    .map((name) => [
      name,
      name.lessons.flatMap((lesson) => {
        const key = `${lesson.line} ${lesson.endLine} ${lesson.status}`;
        const first = entries.get(key);
        if (first) {
          (first.aliases ??= []).push({ file: lesson.file, workflow: lesson.workflow });
          return [];
        }
        const own = { ...lesson };
        entries.set(key, own);
        return [own];
      }),
    ]);
}

/**
 * Refuses two names that lead to one file, for a change that keeps an entry under one and takes it out of the
 * other. Where nothing says what is a link, the same text is reason enough.
 */
export async function refuseOneFile({ files }: VaultAccess, one: string, other: string): Promise<void> {
  if (one === other) return;
  if (files.identify) {
    const key = (await files.identify(one))?.key;
    if (key === undefined || key !== (await files.identify(other))?.key) return;
    throw new Refusal(`${one} and ${other} are one file under two names. Remove the link, then try again.`);
  }
  const text = await files.read(one);
  if (text === null || text !== (await files.read(other))) return;
  throw new Refusal(
    `${one} and ${other} have the same text, so they may be one file under two names, and this change could lose the lesson. Use the command line, which can tell a link from a copy.`,
  );
}
