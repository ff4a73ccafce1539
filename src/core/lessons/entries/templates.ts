import { plainSpelling } from '../../text/sentences.ts';
import { isStory } from '../fields.ts';
import { proseOf, type Entry } from './entry.ts';

const DATE_PLACEHOLDER =
  /^\W{0,3}(?:[A-Z]{3}-)?(?:YYYY|JJJJ|AAAA|DD\W?MM\W?YYYY|MM\W?DD\W?YYYY)|^[[<{]{1,2}(?:date|datum)[\]>}]/i;
const PLACEHOLDER = /^(?:\[[^[\]]*\]|<[^<>]*>|\{\{?[^{}]*\}\}?|\.{3}|…|TBD|TODO)$/i;
const NOTHING_YET =
  /^[\s(*_[]{0,4}(?:(?:none|nothing|empty|n\/a)(?: (?:recorded|logged|here))?(?: yet\b|[.)*_\]]*$)|no \w+ (?:\w+ ){0,2}yet\b|(?:add|append) (?:new |your )?(?:lessons|entries|mistakes)\b|暂无|まだ)/i;

/** A whole text in brackets, perhaps in italics: `*(Filled in as we go)*`. */
const NOTE_TO_WRITER = /^[*_]?\([^()]*\)\.?[*_]?$/;

function saysNothingYet(text: string): boolean {
  return NOTHING_YET.test(plainSpelling(text.slice(0, 100)));
}

export function opensWithDatePlaceholder(text: string): boolean {
  return DATE_PLACEHOLDER.test(text);
}

/** Whether an entry is a form to copy, or a note that there are no entries, rather than a lesson. */
export function isTemplate(entry: Entry): boolean {
  const prose = proseOf(entry);
  if (opensWithDatePlaceholder(entry.heading ?? entry.title.value)) return true;
  if (entry.fields.some(({ key, value }) => key === 'date' && opensWithDatePlaceholder(value))) return true;
  const story = entry.fields.filter(isStory);
  if (story.length === 0 && saysNothingYet(prose)) return true;
  if (entry.date.value !== null) return false;
  if (story.length === 0 && NOTE_TO_WRITER.test(prose))
    return entry.shape === 'section' || entry.title.span === null;
  // The fields decide, unless there is just one and it has text beside it.
  if (story.length > (prose === '' ? 0 : 1))
    return story.every(({ value }) => value === '' || PLACEHOLDER.test(value));
  return entry.title.value === '' || PLACEHOLDER.test(prose || entry.title.value);
}
