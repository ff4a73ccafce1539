/** Reads the part of a heartbeat line that follows its time, such as `backup: fail — no disk`. */

export interface JobResult {
  job: string;
  /** `unknown` is any word that we cannot take for a pass or a failure, and a line that was cut off. */
  result: 'ok' | 'fail' | 'unknown';
  detail: string | null;
}

const DASH = ' ?(?:[—–]|--)| -';
/** What may stand between a result and its detail. */
const SEPARATOR = `$|${DASH}|:| (?=\\()`;
const WORD_END = '(?![\\p{L}\\d])';
const FAIL = 'fail(?:ed|ure)?';
const OTHER_FAILURES =
  'err(?:or|ored)?|fatal|critical|crash(?:ed)?|abort(?:ed)?|killed|died|exception|panic|time(?:d[ -]?| )?out|' +
  'unsuccessful|not[ -]ok|nok|ko|exit(?:ed)?(?: with)?(?: code| status)?[ =:]{0,2}[1-9]\\d*';

/**
 * A name may hold colons, as `db:backup` and `Backup: photos` do, and so may a detail. The name ends at the first
 * colon that plainly starts a result.
 */
const PLAIN_END_OF_NAME = new RegExp(
  `: ?(?:ok|fail(?:ed)?)(?:${SEPARATOR})|: (?:${FAIL}${WORD_END}|(?:${OTHER_FAILURES})(?:${SEPARATOR})|\\p{L}+ [—–])`,
  'iu',
);
const FAILURE_WITHOUT_COLON = new RegExp(` (?:[-—–]{1,2} )?(?:${FAIL}|error)${WORD_END}`, 'iu');
/** `ok 3 files` is a pass, but another word must stand alone: `passed with errors` is not. */
const PASS = new RegExp(
  `^[*_[✅✓✔\\s]*(?:ok(?=$|[\\s*_\\]:,;.!(—–]|--)|(?:passed|success(?:ful)?|succeeded)(?=[*_\\].!]*(?:$|${DASH})))`,
  'iu',
);
const NOT_OK = /^(?:ok|passed|success) ?[:=] ?(?:false|no)(?:$|[,;.]| [-—–(])/i;
const FAILURE = new RegExp(`^[^\\p{L}\\d]*(?:(${FAIL})|${OTHER_FAILURES})${WORD_END}|^[❌✗✘]`, 'iu');
const BEFORE_DETAIL = /^[*_\].!]*(?: ?(?:[—–]|--)| -|[:,;])? ?/;

/** Expects single spaces. Null when the text names no job. */
export function readJobResult(text: string): JobResult | null {
  const end = [PLAIN_END_OF_NAME, /:(?: |$)/, /:/, FAILURE_WITHOUT_COLON]
    .map((mark) => text.slice(1).search(mark) + 1)
    .find((index) => index > 0);
  if (end === undefined) return null;
  const [job, words] = [text.slice(0, end).trim(), text.slice(end + 1).trim()];
  const after = (word: string): string | null => words.slice(word.length).replace(BEFORE_DETAIL, '') || null;

  if (NOT_OK.test(words)) return { job, result: 'fail', detail: words };
  const [pass] = PASS.exec(words) ?? [];
  if (pass) return { job, result: 'ok', detail: after(pass) };
  const [failure, plainWord] = FAILURE.exec(words) ?? [];
  // A word such as `timeout` says what went wrong, so it stays in the detail.
  if (failure) return { job, result: 'fail', detail: plainWord ? after(failure) : words };
  return { job, result: 'unknown', detail: words || null };
}
