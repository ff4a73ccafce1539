/**
 * Tells opposite advice from a duplicate. Both share nearly all their words, so we compare what each lesson
 * rules out.
 */
import { adviceOf, type Lesson } from '../../lessons/lesson.ts';
import { shareIn, termsOf, type Terms } from '../../search/terms.ts';

/** What a stretch of advice asks for and rules out, and what it puts earlier and later. */
type Sides<T> = Record<'does' | 'rulesOut' | 'earlier' | 'later', T>;

interface Stance {
  whole: Sides<Terms>;
  clauses: Sides<Terms>[];
  terms: Terms;
}

const MAX_CHARACTERS = 400;
const MAX_CLAUSES = 8;
const SENTENCE_END = /[;!?。；\n]|\.(?:\s|$)/;
const CLAUSE_END = /[,:()，、]|\s(?:but|and|then)\s/;
const REASON = /(?:\s(?:because|since|so|as it|otherwise)\s|—|因为|否则|以免).*/;
const FILLER = /\benable\b|使用|必须|务必|一律|总是|始终|应该|优先|请|必ず|まず|常に|絶対|決して|優先|使/g;
const NEGATION =
  /\b(?:not|never|no|cannot|\w{2,6}n['’]t|avoid|stop|skip|forget|ignore|disable|turn off|instead of|rather than|without|unless|until)\b|而非|不[是要用能得应可]|别用|禁[止用]|避免|切勿|忘记/;
/** Japanese negates what went before. */
const NEGATION_AFTER = /ではなく|の代わりに|より|ない|なければ|ません|ず|避け|禁止$/;

/** Drops reasons and filler, and rewrites "prefer A over B" and "replace B with A" with "not". */
function plainly(sentence: string): string {
  return sentence
    .replace(REASON, '')
    .replace(/\b(?:prefer|favou?r|choose)\b(.{1,80}?) (?:over|to) /, '$1, not ')
    .replace(/\b(?:replace|switch from)\b(.{1,80}?) (?:with|to) /, 'not $1, ')
    .replace(FILLER, ' ');
}

/** Two negations cancel: "never send without approval" rules out neither sending nor approval. */
function sidesOf(clause: string): Sides<string[]> {
  const sides: Sides<string[]> = { does: [], rulesOut: [], earlier: [], later: [] };
  const [main = '', order, rest = ''] = clause.split(/ (before|after) /);
  const backwards = NEGATION_AFTER.test(main);
  const pieces = main.split(backwards ? NEGATION_AFTER : NEGATION).map(termsOf);
  const negated = pieces.length === 2;
  if (order) {
    const isFirst = (order === 'before') !== negated;
    sides[isFirst ? 'earlier' : 'later'] = pieces.flat();
    sides[isFirst ? 'later' : 'earlier'] = termsOf(rest);
    // "Never A before B" is about the order, and does not rule out A.
    if (negated) return sides;
  }
  if (negated) sides.rulesOut = (backwards ? pieces.shift() : pieces.pop()) ?? [];
  sides.does = pieces.flat();
  return sides;
}

const without = (these: Iterable<string>, those: Terms): Terms =>
  new Set([...these].filter((term) => !those.has(term)));

export function stanceOf(lesson: Lesson): Stance {
  // The title of an entry with a fix tells of the mistake, and is not advice.
  const title = lesson.section === 'do-not' || !lesson.fix ? lesson.title : '';
  const text = [...new Set([title, adviceOf(lesson)])].join('\n').slice(0, MAX_CHARACTERS).toLowerCase();
  const clauses = text
    .split(SENTENCE_END)
    .flatMap((sentence) => plainly(sentence).split(CLAUSE_END))
    .filter((clause) => clause.trim())
    .slice(0, MAX_CLAUSES)
    .map(sidesOf);
  const side = (name: keyof Sides<unknown>): Terms => new Set(clauses.flatMap((sides) => sides[name]));
  const all = {
    does: side('does'),
    rulesOut: side('rulesOut'),
    earlier: side('earlier'),
    later: side('later'),
  };
  // A term that is both asked for and ruled out is just the lesson's subject, and is dropped from both.
  const exclusive = (sides: Sides<Iterable<string>>): Sides<Terms> => ({
    does: without(sides.does, all.rulesOut),
    rulesOut: without(sides.rulesOut, all.does),
    earlier: without(sides.earlier, all.later),
    later: without(sides.later, all.earlier),
  });
  const terms = new Set(Object.values(all).flatMap((found) => [...found]));
  return { whole: exclusive(all), clauses: clauses.map(exclusive), terms };
}

/**
 * Whether two lessons swap the same two things, as "A, not B" and "B, not A" do. Terms that they agree on are
 * ignored.
 */
function areSwapped(first: Terms, second: Terms, otherFirst: Terms, otherSecond: Terms): boolean {
  if ([first, second, otherFirst, otherSecond].some(({ size }) => size === 0)) return false;
  const overlap = (x: Terms, y: Terms): boolean => shareIn(x, y) + shareIn(y, x) >= 1;
  return (
    overlap(without(first, otherFirst), without(otherSecond, second)) &&
    overlap(without(otherFirst, first), without(second, otherSecond))
  );
}

/** "Never X" against "always X": what the one rules out, the other asks for. */
function forbids(one: Stance, other: Stance, areAlike: boolean): boolean {
  // A clause of `other` counts if it is mostly about the subject of `one`. Where the lessons are alike but ask for
  // different things, it may add words of its own, and then has to repeat more of what is ruled out.
  const mayAddDetail = areAlike && shareIn(one.whole.does, other.whole.does) < 0.5;
  return other.clauses.some(({ does }, at) => {
    if (at > 0 && does.size < 2 && !areAlike) return false;
    const needed = shareIn(does, one.terms) >= 0.6 ? 0.6 : mayAddDetail ? 0.8 : Infinity;
    return one.clauses.some(({ rulesOut }) => shareIn(rulesOut, does) >= needed);
  });
}

/** `areAlike`: whether the two would otherwise pass for the same lesson. */
export function areOpposite(one: Stance, other: Stance, areAlike: boolean): boolean {
  const [a, b] = [one.whole, other.whole];
  return (
    areSwapped(a.does, a.rulesOut, b.does, b.rulesOut) ||
    areSwapped(a.earlier, a.later, b.earlier, b.later) ||
    forbids(one, other, areAlike) ||
    forbids(other, one, areAlike)
  );
}
