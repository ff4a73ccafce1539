/** Puts a promoted rule into its target file, or finds it there and adds the sources that it lacks. */
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import { firstSentence, oneLine, sameWords } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { fileRule } from '../catalog/lesson-files.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { checkOthers, findEntry, misread, runSteps, type Located } from '../changes/checked-change.ts';
import { addSources } from '../changes/history.ts';
import { formatFor, insertEntry } from '../changes/insert.ts';
import type { NewEntry } from '../entries/format.ts';
import { STORY_KEYS, type StoryKey } from '../fields.ts';
import { sectionForTitle, titleFor } from '../formats/lessons-md.ts';
import { isRule, type Lesson } from '../lesson.ts';
import { pointsTo } from '../links.ts';

export interface SourceLesson {
  lesson: Lesson;
  link: string;
  needsId: boolean;
}

export function placeRule(
  vault: VaultAccess,
  path: string,
  text: string | null,
  words: string,
  sources: readonly SourceLesson[],
): Located {
  const file = parseLessonFile(vault.settings, path, text ?? '');
  const existing = findSameRule(file, words, sources);
  if (existing) {
    const missing = sources.filter(
      ({ lesson }) => !existing.lesson.sources.some((link) => pointsTo(link, lesson)),
    );
    return runSteps(vault.settings, existing, missing.length > 0 ? [addSources(linksOf(missing))] : []);
  }
  const target = fileRule(vault.settings, path);
  if (target?.role !== 'instructions') {
    return insertEntry(vault, text, { path, kind: null, values: ruleValues(vault, file, words, sources) });
  }
  const entry = { values: { title: words, from: linksOf(sources) }, day: localDay(vault.now()), kind: null };
  const after = parseLessonFile(vault.settings, path, target.format.write(file, entry));
  const added = findSameRule(after, words, sources);
  if (!added) throw misread(after);
  checkOthers(file, after, added.lesson.entryId);
  return added;
}

function linksOf(sources: readonly SourceLesson[]): string {
  return sources.map(({ link }) => link).join(', ');
}

function says({ title, fix, text }: Lesson, words: string): boolean {
  return (
    [title, fix ?? '', (text ?? '').replace(/^On \d{4}-\d\d-\d\d: /, '')].some((said) =>
      sameWords(said, words),
    ) || sameWords(title, titleFor('do-not', oneLine(words)))
  );
}

/**
 * The sources that the rule links to. One that is already this rule in this file is left out: it gains the links.
 * An entry that would move to another section, such as from PITFALLS to DO NOT, is a new rule.
 */
export function otherSources(path: string, words: string, sources: readonly SourceLesson[]): SourceLesson[] {
  const same = sources.find(
    ({ lesson }) =>
      lesson.file === path &&
      says(lesson, words) &&
      (isRule(lesson) ||
        (sources.length === 1 && (!lesson.section || lesson.section === sectionForTitle(words)))),
  );
  if (same && sources.length === 1)
    throw new Refusal(`${path} already says this. Choose another file, or reword the rule.`, 'file');
  return sources.filter((source) => source !== same);
}

function findSameRule(file: ParsedFile, words: string, sources: readonly SourceLesson[]): Located | null {
  const isSource = ({ entryId }: Lesson): boolean =>
    sources.some(({ lesson }) => lesson.file === file.path && lesson.entryId === entryId);
  const rule = file.lessons.find(
    (lesson) => lesson.status === 'active' && !isSource(lesson) && says(lesson, words),
  );
  return rule ? findEntry(file, rule.entryId) : null;
}

/** A lesson file takes the rule as an entry like its others, filled in from the sources. */
function ruleValues(
  vault: VaultAccess,
  file: ParsedFile,
  words: string,
  sources: readonly SourceLesson[],
): NewEntry['values'] {
  const lessons = sources.map(({ lesson }) => lesson);
  const gathered = (key: StoryKey): string =>
    [...new Set(lessons.flatMap((lesson) => lesson[key] ?? []))].join('\n\n');
  const tags = [...new Set(lessons.flatMap((lesson) => lesson.tags))].map((tag) => `#${tag}`).join(' ');
  const rule = { title: firstSentence(words), fix: words, from: linksOf(sources) };
  const said = { ...Object.fromEntries(STORY_KEYS.map((key) => [key, gathered(key)])), tags };
  return formatFor(vault.settings, file, null).promotedValues?.(rule, said) ?? { ...said, ...rule };
}
