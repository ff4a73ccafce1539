/** What a heading's wording alone says about the text under it. */
import { plainSpelling } from '../../text/sentences.ts';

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
  `(?:^| )(?:${LESSONS}|gotchas|pitfalls|footguns|errores comunes|erros comuns|pièges|errori comuni|valkuilen|stolper(?:fallen|steine)|fallstricke|häufige fehler|ошибки|грабли|подводные камни)(?: |$)|${IN_NO_SPACES}|踩坑|避坑|落とし穴|ハマりどころ`,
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
export function withoutRemark(title: string): string {
  return plainSpelling(title.slice(0, 300))
    .replace(/\[[^[\]]*\]\([^()]*\)|\[\[[^[\]]*\]\]/g, '')
    .replace(/(?:^|\s)\(.*|（.*/s, '');
}

export function lettersOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}

/** The parts of "Purpose & usage". */
export function namesIn(title: string): string[] {
  return withoutRemark(title)
    .split(/[&/,]| and /i)
    .map(lettersOf);
}

export function hasVerb(title: string): boolean {
  return VERB.test(title);
}

export function wordsIn(title: string): number {
  return withoutRemark(title).match(WORD)?.length ?? 0;
}

/** A heading that says or explains something, as against one that names a subject. */
export function isStatement(title: string): boolean {
  const words = withoutRemark(title);
  if (ADVICE.test(words) || EXPLAINS.test(words)) return true;
  // "Scripts, quoting and exit codes" is long, but only a list of subjects.
  return VERB.test(words) || namesIn(title).some((name) => wordsIn(name) >= WORDS_IN_A_STATEMENT);
}

/** A heading that names nothing but lessons: "Lessons Learned", "Key lessons — do not repeat". Not "Memory & lessons". */
export function namesOnlyLessons(title: string): boolean {
  const names = namesIn(title.split(/\s[—–-]\s|[:：]/, 1)[0] ?? '');
  const isOfKind = (name: string): boolean =>
    ANY_LESSONS.test(name) || /^(?:corrections|takeaways|insights)$/.test(name);
  return names.some((name) => ONLY_LESSONS.test(name)) && names.every(isOfKind);
}

export function mentionsLessons(text: string): boolean {
  return ANY_LESSONS.test(lettersOf(text.normalize('NFC')));
}

/** A heading that is likely to stand over lessons: "Deploy lessons", "Gotchas". */
export function namesLessons(title: string): boolean {
  return namesOnlyLessons(title) || (mentionsLessons(withoutRemark(title)) && !isStatement(title));
}

/** A heading over several lessons, which is no lesson's title: "Corrections", "Session 4", "What worked". */
export function namesSeveral(title: string): boolean {
  const letters = lettersOf(withoutRemark(title));
  return (
    namesLessons(title) ||
    (SEVERAL.test(letters) && wordsIn(title) < WORDS_IN_A_STATEMENT && !ADVICE.test(title))
  );
}

/** Unlike "Caching patterns", a heading such as "Corrections" cannot be the title of one lesson. */
export function namesOnlySeveral(title: string): boolean {
  return namesOnlyLessons(title) || (wordsIn(title) === 1 && namesSeveral(title));
}
