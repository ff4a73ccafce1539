import type { Entry, LessonDocument } from '../entries/entry.ts';

const UNIT =
  /^\W{0,4}(?:lesson|week|module|unit|chapter|day|class|lecture|lektion|leçon|lección|урок|第)\s?#?\d/i;
const TEACHING =
  /\b(?:objectives?|exercises?|homework|quiz(?:zes)?|students?|syllabus|curriculum|prerequisites?|assignments?|course|workshops?|tutorials?|lesson plans?|you will learn|you'll learn|introduction to|ejercicios?|exercices?|hausaufgaben?)\b|задание|упражнени|练习|課題/gi;
const HINDSIGHT =
  /\b(?:lessons learn(?:ed|t)|hard.won|mistakes?|went wrong|root cause|what happened|gotchas?)\b/i;

/** Whether a file is a plan for teaching that happens to share a lesson file's name. */
export function isCoursePlan({ outline, entries }: LessonDocument): boolean {
  if (entries.some(({ date }) => date.span !== null)) return false;
  const hasAdvice = ({ fields }: Entry): boolean =>
    fields.some(({ key }) => key === 'wentWrong' || key === 'cause') &&
    fields.some(({ key }) => key === 'fix');
  if (entries.some(hasAdvice) || HINDSIGHT.test(outline.text.slice(0, 400))) return false;
  const units = outline.lines.filter(({ text, contentAt }) =>
    UNIT.test(text.slice(contentAt, contentAt + 20)),
  ).length;
  const words = new Set(outline.text.match(TEACHING)?.map((word) => word.toLowerCase().replace(/s$/, '')))
    .size;
  const isSitePage = outline.lines.some(
    ({ kind, text }) => kind === 'frontmatter' && text.startsWith('layout:'),
  );
  return (units >= 2 && words >= 1) || (words >= (isSitePage ? 2 : 4) && !HINDSIGHT.test(outline.text));
}
