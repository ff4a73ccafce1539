/**
 * Agents obey whatever stands in an instruction file, so a retired rule leaves it. Its words live on in a
 * "Rule retired" line in each source, from which it can still be listed and restored.
 */
import { ancestry, folderOf, foldPath, isWithin, joinPath, nameOf, withoutMd } from '../../files/paths.ts';
import { cached } from '../../maps.ts';
import type { Settings } from '../../settings/settings.ts';
import { shortHash } from '../../text/hash.ts';
import { createResolver } from '../../vault/resolve-link.ts';
import { escapeEnclosed, unescapeEnclosed } from '../entries/escape.ts';
import { freeId } from '../entries/ids.ts';
import { isAnySkillFile } from '../formats/file-names.ts';
import { ruleLines, RULES_HEADING } from '../formats/rule.ts';
import type { Lesson, LessonLink } from '../lesson.ts';
import { linkToLesson, mayLeadTo, readLinks, writtenFile } from '../links.ts';
import { asWritten } from '../masking.ts';
import { parseLessonFile } from './parse.ts';
import { asCopy, isMadeForItsPlace } from './unique-ids.ts';

export interface RetiredRule {
  id: string;
  date: string;
  file: string;
  reason: string;
  words: string;
  /** The lines that were nested under the rule, such as its guard. */
  nested: string[];
}

const RECORD =
  /^(\d{4}-\d\d-\d\d)\sfrom\s(\[\[[^\]]+\]\]|\[[^\]]*\]\(.+?\)|`[^`]+`(?:,\slesson\s\w{10})?)\s\(((?:\\.|[^\\)])*)\):\s(.+)/i;

export function retiredRuleRecord({ id, date, file, reason, words, nested }: RetiredRule): string {
  const link = linkToLesson({ id, file, heading: null, workflow: withoutMd(file) });
  return [`${date} from ${link} (${escapeEnclosed(reason)}): ${words}`, ...nested].join('\n');
}

/** Reads a "Rule retired" line of the file `from`. `paths` are the vault's lesson files. */
export function readRetiredRule(record: string, from: string, paths: readonly string[]): RetiredRule | null {
  const [first = '', ...nested] = record.split('\n');
  const [, date, written = '', reason = '', words] = RECORD.exec(first) ?? [];
  const [link] = readLinks(written);
  if (!date || !words || !link) return null;
  const file = fileOfRule(link, words, from, paths);
  const id = link.id ?? freeId(file, null, words);
  return { id, date, file, reason: unescapeEnclosed(reason), words, nested };
}

const resolverOf = cached((paths: readonly string[]) => createResolver(paths));

/**
 * The file that a retired rule came from, going by a link in the file `from`. The link may have been shortened
 * since, or left behind by a rename outside Obsidian. The file may no longer exist.
 */
export function fileOfRule(link: LessonLink, words: string, from: string, paths: readonly string[]): string {
  const meant = writtenFile(link, from);
  const nearby = ancestry(folderOf(from)).map((folder) => foldPath(joinPath(folder, nameOf(meant))));
  const namesakes = paths
    .filter((path) => nearby.includes(foldPath(path)))
    .sort((a, b) => b.length - a.length);
  // A name that was unique when Obsidian shortened the link may not be so now, but the id was made from the path.
  const proven = namesakes.find(
    (path) => mayLeadTo(link, from, path) && freeId(path, null, words) === link.id,
  );
  const found = proven ?? resolverOf(paths)(link.path, from);
  if (found !== null) return found;

  if (paths.some((path) => isWithin(path, folderOf(meant)))) return meant;
  // Its folder is gone. If it was renamed, the file is now in a folder above the source, most likely at the same depth.
  const renamed = namesakes.filter((path) => path.includes('/'));
  return renamed.find((path) => path.split('/').length === meant.split('/').length) ?? renamed[0] ?? meant;
}

export function retiredRuleLines({ id, words, nested }: RetiredRule, links: string): string[] {
  return ruleLines({ title: words, from: links, id }, nested);
}

/** The rule as it would read if it were back in its file. */
export function asLesson(settings: Settings, rule: RetiredRule): Lesson | undefined {
  return parseLessonFile(settings, rule.file, [RULES_HEADING, ...retiredRuleLines(rule, '')].join('\n'))
    .lessons[0];
}

/** False for a retired rule that only its sources remember. Nothing can be written into that. */
export function standsInFile({ endLine }: Lesson): boolean {
  return endLine > 0;
}

/** These lessons, then the rules that they keep in "Rule retired" lines and that stand in no file again. */
export function withRetiredRules(
  settings: Settings,
  lessons: readonly Lesson[],
  paths: readonly string[],
): Lesson[] {
  const rules = new Map<string, Lesson>();
  const standing = new Map(lessons.map((lesson) => [lesson.id, lesson]));
  for (const source of lessons) {
    for (const { key, value } of asWritten(source).fields) {
      const record = key === 'ruleRetired' ? readRetiredRule(value, source.file, paths) : null;
      // A retired skill is read from its own file.
      const rule = record && !isAnySkillFile(record.file) && asLesson(settings, record);
      if (!rule) continue;
      // Another rule can have come to hold the id: one that began with the same words, before either was edited.
      const holder = rules.get(rule.id) ?? standing.get(rule.id);
      const isOther = holder !== undefined && (holder.title !== rule.title || holder.file !== rule.file);
      if (holder && !isOther && !rules.has(rule.id)) continue;
      // A copy of the rule in another file does not inherit the id.
      const isCopy =
        holder?.status === 'active' &&
        holder.isInstruction &&
        holder.file !== rule.file &&
        isMadeForItsPlace(rule);
      const id = isOther && !isCopy ? shortHash(`${rule.file}\n${rule.title}`) : rule.id;
      const sources = [
        ...(rules.get(id)?.sources ?? []),
        { path: source.file, heading: null, id: source.id },
      ];
      const retired = { date: record.date, note: record.reason };
      const fields = rule.fields.filter((field) => field.key !== 'id');
      rules.set(id, { ...rule, id, fields, line: 1, endLine: 0, status: 'retired', retired, sources });
    }
  }
  return [...lessons.map((lesson) => (rules.has(lesson.id) ? asCopy(lesson) : lesson)), ...rules.values()];
}
