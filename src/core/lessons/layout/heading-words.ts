/** What a heading's wording alone says about the text under it. */
import { plainSpelling } from '../../text/sentences.ts';
import type { Reason } from '../left-out.ts';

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
        'related(?: doc(?:ument)?(?:ation|s)?| files)?|inhalt|[ií]ndice|sommaire|содержание|目录|索引|目次|목차',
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
        '(?:project|current) (?:state|status)|acknowledge?ments',
    ],
  ] as const
).map(([reason, names]) => ({ reason, pattern: new RegExp(`^(?:${names})$`) }));

/** `Format: [date] | mistake | rule` */
const FORMAT_SPELLED_OUT = /^(?:format|template):.*[|[]/i;

const QUALIFIERS =
  '(?:(?:key|important|critical|recent|core|top|main|general|other|past|known|common|recurring|active|technical|operational|hard (?:won|learned|earned)) )*';
const LESSONS =
  'lessons|learnings|mistakes|(?:lessons?|things) learn(?:ed|t)|(?:what|things|lessons) (?:we|i)(?: ve| have)? learn(?:ed|t)|' +
  'lecciones(?: aprendidas)?|aprendizajes|li[çc][õo]es aprendidas|aprendizados|le[çc]ons (?:apprises|retenues|tirées)|' +
  'lezioni apprese|geleerde lessen|gelernte lektionen|erkenntnisse|(?:извлеч[её]нные |выученные )?уроки';
const IN_NO_SPACES = '教[训訓]|经验总结|經驗總結|교훈';
const ONLY_LESSONS = new RegExp(
  `^${QUALIFIERS}(?:${LESSONS})(?: (?:the hard way|so far|log|to avoid|(?:from|in|about|on) .*))?$|^.{0,4}(?:${IN_NO_SPACES}).{0,2}$`,
);
const ANY_LESSONS = new RegExp(
  `(?:^| )(?:${LESSONS}|gotchas|pitfalls|footguns|errores comunes|erros comuns|pièges|errori comuni|valkuilen|stolper(?:fallen|steine)|fallstricke|häufige fehler|грабли|подводные камни)(?: |$)|${IN_NO_SPACES}|踩坑|避坑|落とし穴|ハマりどころ`,
);
/** A word for several things of one kind, or for a stretch of work in which they were collected. */
const SEVERAL =
  /(?:^| )(?:rules|corrections|patterns|principles|practices|takeaways|insights|notes|tips|preferences|additions|findings|guardrails|entries|recommendations)$|^(?:\S+ ){0,2}session(?: \S+)?$|^(?:what|patterns that) (?:\S+ ){0,3}(?:work(?:s|ed)?|well|wrong|differently)$/;

const ADVICE = /^\W*(?:always|never|don['’]t|do\snot|avoid|prefer|use|check|verify|when|before|after)\s/i;
const VERB =
  /\s(?:is|are|was|were|has|must|should|can|cannot|needs|requires|returns|fails|breaks|does|\w+n['’]t)\s/i;
const EXPLAINS = /^why\s.*\?$/i;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}\p{N}'’._-]{2,}/gu;
const WORDS_IN_A_STATEMENT = 6;

/** Without its links, and whatever follows a bracket. */
function withoutAside(title: string): string {
  return plainSpelling(title.slice(0, 300))
    .replace(/\[[^[\]]*\]\([^()]*\)|\[\[[^[\]]*\]\]/g, '')
    .replace(/(?:^|\s)\(.*|（.*/s, '');
}

function lettersOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}

/** The parts of "Purpose & usage". */
function namesIn(title: string): string[] {
  return withoutAside(title)
    .split(/[&/,]| and /i)
    .map(lettersOf);
}

export function wordsIn(title: string): number {
  return withoutAside(title).match(WORD)?.length ?? 0;
}

/** What stands under a heading such as "Index" or "Writing rules". Null if it may be lessons. */
export function asideNamed(title: string): Reason | null {
  if (FORMAT_SPELLED_OUT.test(title)) return 'template';
  const reasonOf = (name: string): Reason | null =>
    ASIDES.find(({ pattern }) => pattern.test(name))?.reason ?? null;
  const name = title.replace(/^\W*part \w+\W+/i, '');
  const parts = namesIn(name).map(reasonOf);
  const reason = parts.includes(null) ? reasonOf(lettersOf(withoutAside(name))) : (parts[0] ?? null);
  // A "Summary of lessons" may be the only place where they stand.
  return reason === 'facts' && mentionsLessons(name) ? null : reason;
}

/** A heading that says or explains something, as against one that names a subject. */
export function isStatement(title: string): boolean {
  const words = withoutAside(title);
  if (ADVICE.test(words) || EXPLAINS.test(words)) return true;
  // "Scripts, quoting and exit codes" is long, but only a list of subjects.
  return VERB.test(words) || namesIn(title).some((name) => wordsIn(name) >= WORDS_IN_A_STATEMENT);
}

/** A heading that names nothing but lessons: "Lessons Learned", "Key lessons — do not repeat". Not "Adding lessons". */
export function namesOnlyLessons(title: string): boolean {
  return namesIn(title.split(/\s[—–-]\s|[:：]/, 1)[0] ?? '').some((name) => ONLY_LESSONS.test(name));
}

export function mentionsLessons(text: string): boolean {
  return ANY_LESSONS.test(lettersOf(text.normalize('NFC')));
}

/** A heading that is likely to stand over lessons: "Deploy lessons", "Gotchas". */
export function namesLessons(title: string): boolean {
  return namesOnlyLessons(title) || (mentionsLessons(withoutAside(title)) && !isStatement(title));
}

/** A heading over several lessons, which is no lesson's title: "Corrections", "Session 4", "What worked". */
export function namesSeveral(title: string): boolean {
  const letters = lettersOf(withoutAside(title));
  return (
    namesLessons(title) ||
    (SEVERAL.test(letters) && wordsIn(title) < WORDS_IN_A_STATEMENT && !ADVICE.test(title))
  );
}

/** Unlike "Caching patterns", a heading such as "Corrections" cannot be the title of one lesson. */
export function namesOnlySeveral(title: string): boolean {
  return namesOnlyLessons(title) || (wordsIn(title) === 1 && namesSeveral(title));
}
