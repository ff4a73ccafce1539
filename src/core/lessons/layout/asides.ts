/** An aside is a part of a lesson file that holds no lessons, such as its instructions or its index. */
import type { Reason } from '../left-out.ts';
import { hasVerb, lettersOf, mentionsLessons, namesIn, withoutRemark } from './heading-words.ts';

const OF_THE_FILE =
  '(?:(?:quick|entry|lessons?|log|file|append|new entry|the|usage|document|writing|curation|maintenance|logging|update) )?';

/** Headings over something other than lessons. Each must match a whole heading, in lower case with only its letters. */
const ASIDES = (
  [
    [
      'template',
      `${OF_THE_FILE}(?:templates?|formats?)|(?:template|format) (?:for|of|für|d[eu]) .*|(?:example|sample) (?:log )?(?:entry|lesson)|` +
        'vorlage|formato|plantilla|modèle|шаблон|формат|(?:记录)?(?:模板|格式)|テンプレート|(?:記録|記入)?フォーマット|(?:기록 )?(?:형식|템플릿)',
    ],
    [
      'index',
      `${OF_THE_FILE}(?:index|contents|table of contents|toc|references?)|see also|resources|links|further reading|` +
        'related(?: doc(?:ument)?(?:ation|s)?| files)?|inhalt|[ií]ndice|sommaire|содержание|目录|\\S{0,8}索引|目次|목차',
    ],
    [
      'instructions',
      `${OF_THE_FILE}(?:purpose|about|introduction|usage|instructions|legend|categories|maintenance)|scope|contributing|usage (?:at|in|for) .*|` +
        '(?:writing|curation|maintenance|logging|update|entry|file|napkin) (?:rules|guidelines|policy|protocol)|' +
        'status definitions|skill extraction fields|adding (?:a |an |new )*(?:lessons?|entry|entries)|' +
        'how to (?:use|add|write|read|update|maintain|log|record)(?: (?:it|this|these|a|an|new|the file|lessons|entries)\\b.*)?|' +
        'how this (?:file )?works|when to (?:add|update|write|log|record)(?: .*)?|(?:about|why) this (?:file|doc|log|page).*|' +
        'uso|c[oó]mo usar.*|utilisation|verwendung|wann .*eintr(?:ag|äge).*|使用(?:说明|方法|方式)|使い方|運用ルール|사용법',
    ],
    [
      'timeline',
      'change ?log|(?:\\w+ )?timeline(?: .*)?|(?:version|revision|document|update) history|更新(?:日志|履歴|记录)',
    ],
    [
      'checklist',
      '(?:\\S+ ){0,3}check ?lists?|checklist .*|(?:\\S+ ){0,2}goals|open questions|next steps|to ?dos?|action items|backlog|roadmap|' +
        '(?:future|next) (?:\\w+ )?(?:work|plans|features|improvements|enhancements|opportunities)|チェックリスト|检查清单',
    ],
    [
      'facts',
      '(?:project )?overview|(?:\\w+ )?(?:statistics|stats)|(?:success |key )?metrics|(?:\\w+ ){0,2}summary|summary .*|conclusions?|(?:final|closing) (?:thoughts|words)|' +
        '(?:project|current) (?:state|status)|project context|acknowledge?ments',
    ],
  ] as const
).map(([reason, names]) => ({ reason, pattern: new RegExp(`^(?:${names})$`) }));

/** `Format: [date] | mistake | rule` */
const FORMAT_SPELLED_OUT = /^(?:format|template):.*[|[]/i;

/** What stands under a heading such as "Index" or "Writing rules". Null if it may be lessons. */
export function asideNamed(title: string): Reason | null {
  if (FORMAT_SPELLED_OUT.test(title)) return 'template';
  const reasonOf = (name: string): Reason | null =>
    ASIDES.find(({ pattern }) => pattern.test(name))?.reason ?? null;
  const name = title.replace(/^\W*part \w+\W+/i, '');
  const parts = namesIn(name).map(reasonOf);
  const reason = parts.includes(null) ? reasonOf(lettersOf(withoutRemark(name))) : (parts[0] ?? null);
  // A "Summary of lessons" may be the only place where they stand.
  if (reason === 'facts' && mentionsLessons(name)) return null;
  return reason !== 'instructions' && hasVerb(name) ? null : reason;
}
