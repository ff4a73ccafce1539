/** Puts a promoted rule into its target file, or finds it there and adds the sources that it lacks. */
import { Refusal } from '../../refusal.ts';
import { firstSentence, oneLine, sameWords } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { roleOf } from '../catalog/lesson-files.ts';
import { parseLessonFile, type ParsedFile } from '../catalog/parse.ts';
import { checkOthers, findEntry, misread, runSteps, type Located } from '../changes/checked-change.ts';
import { addSources } from '../changes/history.ts';
import { formatFor, insertEntry } from '../changes/insert.ts';
import type { NewEntry } from '../formats/format.ts';
import { sectionForTitle, titleFor } from '../formats/lessons-md.ts';
import { addRule, ruleLine } from '../formats/rule.ts';
import { isRule, type Lesson, type StoryKey } from '../lesson.ts';
import { pointsTo } from '../links.ts';

export interface Source {
  lesson: Lesson;
  link: string;
  needsId: boolean;
}

export function placeRule(
  vault: VaultAccess,
  path: string,
  text: string | null,
  words: string,
  sources: readonly Source[],
): Located {
  const file = parseLessonFile(vault.settings, path, text ?? '');
  const existing = findSameRule(file, words, sources);
  if (existing) {
    const missing = sources.filter(
      ({ lesson }) => !existing.lesson.sources.some((link) => pointsTo(link, lesson)),
    );
    return runSteps(vault.settings, existing, missing.length > 0 ? [addSources(linksOf(missing))] : []);
  }
  if (roleOf(vault.settings, path) !== 'instructions') {
    return insertEntry(vault, text, { path, kind: null, values: ruleValues(vault, file, words, sources) });
  }
  const after = parseLessonFile(vault.settings, path, addRule(file, [ruleLine(words, linksOf(sources))]));
  const added = findSameRule(after, words, sources);
  if (!added) throw misread(after);
  checkOthers(file, after, added.lesson.entryId);
  return added;
}

function linksOf(sources: readonly Source[]): string {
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
 * Leaves out a source that already is this rule in this file, so that it gains the others and is not doubled.
 * An entry that would move to another section, such as from PITFALLS to DO NOT, is a new rule.
 */
export function otherSources(path: string, words: string, sources: readonly Source[]): Source[] {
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

function findSameRule(file: ParsedFile, words: string, sources: readonly Source[]): Located | null {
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
  sources: readonly Source[],
): NewEntry['values'] {
  const lessons = sources.map(({ lesson }) => lesson);
  const gathered = (key: StoryKey): string =>
    [...new Set(lessons.flatMap((lesson) => lesson[key] ?? []))].join('\n\n');
  const tags = [...new Set(lessons.flatMap((lesson) => lesson.tags))].map((tag) => `#${tag}`).join(' ');
  const rule = { title: firstSentence(words), fix: words, from: linksOf(sources) };
  const [wentWrong, cause, applies] = [gathered('wentWrong'), gathered('cause'), gathered('applies')];
  switch (formatFor(vault, file, null)) {
    case 'hard-won':
      return rule;
    case 'row':
      return { ...rule, cause: cause || wentWrong, applies };
    case 'lessons-md':
      return sectionForTitle(words) === 'do-not'
        ? {
            ...rule,
            cause: cause || wentWrong,
            tags,
            ...(sameWords(words, rule.title) && gathered('fix') && { fix: gathered('fix') }),
          }
        : { ...rule, wentWrong: wentWrong || cause, applies, tags };
    default:
      return {
        ...rule,
        task: gathered('task'),
        wentWrong,
        cause,
        applies,
        recheck: gathered('recheck'),
        tags,
      };
  }
}
