import { INPUTS, optional, type InputField, type InputKey } from '../input.ts';

/** What a writer can choose to record. */
export type Kind = 'ledger' | 'do-not' | 'pitfall' | 'success' | 'hard-won' | 'row';

const { title, date, task, wentWrong, cause, fix, applies, recheck, evidence, tags, scope, source } = INPUTS;

function called(key: InputKey, label: string, hint = INPUTS[key].hint): InputField {
  return { ...INPUTS[key], label, hint };
}

export const KINDS: Record<Kind, { name: string; fields: InputField[] }> = {
  ledger: {
    name: 'Ledger entry',
    fields: [title, date, task, wentWrong, cause, fix, applies, recheck, evidence, tags],
  },
  'do-not': {
    name: 'DO NOT rule',
    fields: [
      called('title', 'Do not', 'The action to stop, such as "send without a link check".'),
      called('date', 'First seen'),
      called('cause', 'Why', 'The harm that it does.'),
      called('fix', 'Use instead', 'The alternative that works.'),
      tags,
    ],
  },
  pitfall: {
    name: 'Pitfall',
    fields: [
      title,
      called('wentWrong', 'What happens'),
      called('fix', 'Fix'),
      called('applies', 'Context'),
      tags,
    ],
  },
  success: {
    name: 'Success pattern',
    fields: [
      called('title', 'Title', 'What worked, in a few words.'),
      called('wentWrong', 'Result', 'What it achieved.'),
      called('fix', 'How', 'The steps to repeat.'),
      tags,
    ],
  },
  'hard-won': {
    name: 'Hard-Won lesson',
    fields: [
      called('title', 'Title', 'The rule in a few words.'),
      date,
      called('wentWrong', 'What happened'),
      called('fix', 'What to do'),
    ],
  },
  row: {
    name: 'LESSON row',
    fields: [
      date,
      called('fix', 'Rule'),
      called('cause', 'Why'),
      called('applies', 'Trigger'),
      optional(scope),
      source,
    ],
  },
};
