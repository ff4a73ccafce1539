/** What a heading's wording alone says about the text under it. */
import { plainSpelling } from '../../text/sentences.ts';

const HOUSEKEEPING = new RegExp(
  '^(?:(?:quick|entry|lesson|lessons|log|file|append|new entry|the|usage|version|revision|document) )?' +
    '(?:index|contents|table of contents|toc|templates?|formats?|purpose|overview|about|introduction|usage|' +
    'instructions|legend|categories|status definitions|skill extraction fields|statistics|stats|related|see also|' +
    'references?|changelog|change log|maintenance|open questions|next steps|success metrics|' +
    'how to (?:use|add|write|read|update|maintain)(?: .*)?|how this (?:file )?works|' +
    'when to (?:add|update|write)(?: .*)?|(?:template|format) for .*|about this .*|' +
    'vorlage|formato|plantilla|modèle|目录|模板|格式|目次|목차|형식)$|^(?:version|revision|document) history$',
);
/** `Format: [date] | mistake | rule` */
const FORMAT_SPELLED_OUT = /^(?:format|template):.*[|[]/;
const HOW_TO_WRITE = /template|format|how to|usage/i;
const ADVICE = /^(?:always|never|don['’]t|do\snot|avoid|prefer|use|check|verify|when|before|after)\s/i;
const EXPLAINS = /^why\s.*\?$/i;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}\p{N}'’._-]{2,}/gu;
const WORDS_IN_A_STATEMENT = 6;

function withoutAside(title: string): string {
  return plainSpelling(title).replace(/\(.*/s, '');
}

/** A heading about the file itself: "Index", "Purpose & usage". */
export function namesHousekeeping(title: string): boolean {
  const words = withoutAside(title).toLowerCase();
  const isChore = (name: string): boolean => HOUSEKEEPING.test(name.replace(/[^\p{L}]+/gu, ' ').trim());
  return FORMAT_SPELLED_OUT.test(words) || isChore(words) || words.split(/&|\/| and /).every(isChore);
}

/** A heading such as "Template", whose text may look like an entry without being one. */
export function namesHowToWrite(title: string): boolean {
  return HOW_TO_WRITE.test(withoutAside(title));
}

/** A heading that says or explains something, as against one that names a subject. */
export function isStatement(title: string): boolean {
  return (
    ADVICE.test(title) ||
    EXPLAINS.test(title) ||
    (withoutAside(title).match(WORD)?.length ?? 0) >= WORDS_IN_A_STATEMENT
  );
}

const LESSON_WORDS =
  /\b(?:lessons|learnings|mistakes|gotchas?|pitfalls|footguns|lesson.learn|what (?:we|i)(?:'ve| have)? learn(?:ed|t)|things (?:we|i) learn(?:ed|t)|lecciones aprendidas|errores comunes|aprendizajes|li[çc][õo]es aprendidas|erros comuns|aprendizados|le[çc]ons (?:apprises|retenues|tirées)|pièges|lezioni apprese|errori comuni|geleerde lessen|valkuilen|stolper(?:fallen|steine)|fallstricke|gelernte lektionen|häufige fehler)|извлеч[её]нные уроки|грабли|подводные камни|教[训訓]|踩坑|避坑|落とし穴|ハマりどころ|교훈/i;

export function mentionsLessons(title: string): boolean {
  return LESSON_WORDS.test(plainSpelling(title).replace(/[-_]/g, ' '));
}

/** A heading over lessons: "Lessons Learned", "Key lessons", "Gotchas". */
export function namesLessons(title: string): boolean {
  return mentionsLessons(withoutAside(title)) && !isStatement(title);
}
