/** A "Seen again" line: ``2026-04-02 (in `Sales`, not named): note``. All but its date is optional. */

/** Why a lesson did not prevent its mistake. Programs get these names. */
export type Diagnosis = 'not-delivered' | 'not-named' | 'named' | 'not-known';

export interface Circumstances {
  /** Where it happened. */
  workflow?: string;
  /** The lesson did not apply to that workflow then. */
  wasOutOfReach?: true;
  /** As it was made then. The hooks' records expire, and later runs of the same day would blur it. */
  diagnosis?: Diagnosis;
  /** The rule that it counts against, and a fingerprint of it. The recurrence is open until that changes. */
  against?: { id: string; state: string };
  /** The day on which it was recorded, if a confirmation came in between and so cannot have answered it. */
  reportedOn?: string;
}

const OUT_OF_REACH = 'out of reach';
const WORDS = {
  'not-delivered': 'never delivered',
  'not-named': 'not named',
  named: 'named',
  'not-known': 'not known',
} as const;
const PART = String.raw`in \x60(.+?)\x60|${[OUT_OF_REACH, ...Object.values(WORDS)].join('|')}|rule (\w{10}) as of (\w{10})|reported (\d{4}-\d\d-\d\d)`;
const BRACKETS = new RegExp(String.raw`^(\d{4}-\d\d-\d\d) \((?:${PART})(?:, (?:${PART})){0,3}\)(?=:|$)`);

/** What follows the date. Empty if there is nothing to say. */
export function circumstancesText(circumstances: Circumstances): string {
  const { workflow, wasOutOfReach, diagnosis, against, reportedOn } = circumstances;
  const parts = [
    workflow !== undefined && `in \`${workflow || '/'}\``,
    wasOutOfReach ? OUT_OF_REACH : diagnosis && WORDS[diagnosis],
    against && `rule ${against.id} as of ${against.state}`,
    reportedOn && `reported ${reportedOn}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

/** Takes the circumstances out of a line's value, which leaves a dated note. */
export function splitCircumstances(value: string): [rest: string, circumstances: Circumstances] {
  const [brackets = '', day = ''] = BRACKETS.exec(value) ?? [];
  const found: Circumstances = {};
  for (const [part, workflow, id, state, reportedOn] of brackets.matchAll(
    new RegExp(`(?:${PART})(?=, |\\)$)`, 'g'),
  )) {
    if (workflow) found.workflow = workflow === '/' ? '' : workflow;
    else if (id && state) found.against = { id, state };
    else if (reportedOn) found.reportedOn = reportedOn;
    else if (part === OUT_OF_REACH) found.wasOutOfReach = true;
    else found.diagnosis = (Object.keys(WORDS) as (keyof typeof WORDS)[]).find((key) => WORDS[key] === part);
  }
  return [day + value.slice(brackets.length), found];
}
