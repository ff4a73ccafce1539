/** What a promotion means for a mistake that comes back: the lesson reaches further, and its rule is to blame. */
import { appliesIn } from '../../lessons/catalog/applies-in.ts';
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { rulesFrom } from '../../lessons/catalog/provenance.ts';
import { isBriefed } from '../../lessons/formats/index.ts';
import { adviceOf, type DatedNote, type Lesson } from '../../lessons/lesson.ts';
import type { Circumstances } from '../../lessons/recurrence.ts';
import { shortHash } from '../../text/hash.ts';
import { plainSpelling } from '../../text/sentences.ts';

/** The active rules that came from the lesson, and then those that came from these. */
function rulesAbove(catalog: Catalog, lesson: Lesson): Lesson[] {
  const found = new Set([lesson]);
  for (const each of found) for (const rule of rulesFrom(catalog, each)) found.add(rule);
  return [...found].slice(1).filter(({ status }) => status === 'active');
}

/** Whether the lesson, or a rule that came from it, applies in the workflow. */
export function reaches(catalog: Catalog, lesson: Lesson, workflow: string): boolean {
  return [lesson, ...rulesAbove(catalog, lesson)].some((each) => appliesIn(each, workflow));
}

/** The rule that the lesson had become by this day, and that applies in the workflow if one is given. */
export function ruleOn(catalog: Catalog, lesson: Lesson, day: string, workflow?: string): Lesson | undefined {
  const promotions = lesson.promoted.map(({ date }) => date ?? '');
  if (promotions.length > 0 && promotions.every((date) => date > day)) return undefined;
  // An agent may never have loaded a skill, while its source was briefed all along.
  const rules = rulesAbove(catalog, lesson).filter(isBriefed);
  return rules.filter((rule) => workflow === undefined || appliesIn(rule, workflow)).at(-1) ?? rules.at(-1);
}

/** The active rule that a recurrence counts against. A line that names none is held against one from an earlier day. */
export function ruleToBlame(
  catalog: Catalog,
  lesson: Lesson,
  { date, workflow, against, wasOutOfReach }: Pick<DatedNote, 'date'> & Circumstances,
): Lesson | undefined {
  if (against) {
    // The source may have been merged into the rule since, and a rule that stores no id gets another when it moves.
    const rules = [lesson, ...rulesAbove(catalog, lesson)].filter(({ status }) => status === 'active');
    const named =
      rules.find(({ id }) => id === against.id) ?? rules.find((rule) => stateOf(rule) === against.state);
    if (named) return named;
  }
  const isLater = lesson.promoted.some((promotion) => (promotion.date ?? '') < (date ?? ''));
  return (against ?? isLater) && !wasOutOfReach ? ruleOn(catalog, lesson, date ?? '', workflow) : undefined;
}

/** Changes when a rule is reworded, confirmed, guarded or tested: the ways to answer a mistake that came back. */
export function stateOf(rule: Lesson): string {
  const answers = rule.fields.filter(
    ({ key }) => key === 'confirmed' || key === 'guard' || key === 'nextRun',
  );
  return shortHash(
    plainSpelling([adviceOf(rule), rule.applies, ...answers.map(({ value }) => value)].join('|')),
  );
}
