/**
 * Agents obey whatever stands in an instruction file, so a retired rule leaves it. Its words live on in a
 * "Rule retired" line in each source, from which it can still be listed and restored.
 */
import { withoutMd } from '../../files/paths.ts';
import type { Settings } from '../../settings/settings.ts';
import { escapeEnclosed, unescapeEnclosed } from '../entries/escape.ts';
import { ruleLine, RULES_HEADING } from '../formats/rule.ts';
import type { Lesson } from '../lesson.ts';
import { linkToFile, readLinks } from '../links.ts';
import { parseLessonFile } from './parse.ts';

export interface RetiredRule {
  date: string;
  file: string;
  reason: string;
  words: string;
  /** The lines that were nested under the rule, such as its guard. */
  nested: string[];
}

const RECORD = /^(\d{4}-\d\d-\d\d)\sfrom\s(\[\[[^\]]+\]\]|`[^`]+`)\s\(((?:\\.|[^\\)])*)\):\s(.+)/i;

export function retiredRuleRecord({ date, file, reason, words, nested }: RetiredRule): string {
  return [`${date} from ${linkToFile(file)} (${escapeEnclosed(reason)}): ${words}`, ...nested].join('\n');
}

export function readRetiredRule(record: string): RetiredRule | null {
  const [first = '', ...nested] = record.split('\n');
  const [, date, link = '', reason = '', words] = RECORD.exec(first) ?? [];
  const path = readLinks(link)[0]?.path;
  if (!date || !words || !path) return null;
  return { date, file: `${withoutMd(path)}.md`, reason: unescapeEnclosed(reason), words, nested };
}

export function retiredRuleLines({ words, nested }: RetiredRule, links: string): string[] {
  return [ruleLine(words, links), ...nested.map((line) => `  ${line}`)];
}

/** The rule as it would read if it were back in its file. */
export function asLesson(settings: Settings, rule: RetiredRule): Lesson | undefined {
  return parseLessonFile(settings, rule.file, [RULES_HEADING, ...retiredRuleLines(rule, '')].join('\n'))
    .lessons[0];
}

export function retiredRules(settings: Settings, lessons: readonly Lesson[]): Lesson[] {
  const rules = new Map<string, Lesson>();
  for (const source of lessons) {
    for (const { key, value } of source.fields) {
      const record = key === 'ruleRetired' ? readRetiredRule(value) : null;
      const rule = record && asLesson(settings, record);
      if (!rule) continue;
      const sources = rules.get(rule.id)?.sources ?? [];
      sources.push({ path: source.file, heading: null, id: source.entryId });
      const retired = { date: record.date, note: record.reason };
      rules.set(rule.id, { ...rule, line: 1, endLine: 0, status: 'retired', retired, sources });
    }
  }
  return [...rules.values()];
}
