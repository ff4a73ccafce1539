/** The words in which a job's own report says that something went wrong. */

export const WORD_END = '(?![\\p{L}\\d])';
export const FAIL = 'fail(?:ed|ure)?';
const EXIT = '(?:exit(?:ed)?(?: with)?(?:[ _-]?(?:code|status))?|rc|ret(?:urn(?:ed)?)?[ _-]?code)[ =:]{0,2}';
/** Each is a failure where it starts a result. */
export const OTHER_FAILURES =
  'err(?:or|ored)?|fatal|critical|crash(?:ed)?|abort(?:ed)?|killed|died|exception|panic|time(?:d[ -]?| )?out|' +
  `unsuccessful|not[ -]ok|nok|ko|${EXIT}-?[1-9]\\d*`;
/** Each may be a failure, wherever it stands. */
const DOUBTS =
  "(?:error|failure|fail|exception|timeout)s|crashes|failing|partial(?:ly)?|incomplete|denied|refused|rejected|broken|unable|unreachable|cannot|can['’]t|" +
  "could(?: not|n['’]t)|not found|disk full|no space|out of memory|traceback|but|(?:http|status)[ =:]{0,2}[45]\\d\\d|" +
  '(?:ok|success|passed) ?[:=] ?(?:false|0$)';

/** A word that is part of a name, as in `error-report` or `logs/error.log`, does not count. */
const MENTION = new RegExp(
  `(^|[^\\p{L}\\d/_-]|(?:^| )_)(?:(?:${FAIL}|${OTHER_FAILURES}|${DOUBTS})(?![-_./]\\p{L})${WORD_END}|[❌✗✘])`,
  'iu',
);
const COUNTED =
  '(?:fail(?:ed|ures?|s)?|err(?:ors?|ored)?|exceptions?|timeouts?|crashe[sd]|critical|rejected)';
/** `0 errors` and `failed: 0`, but not the `0 fail` in `ok: 0 fail: 3`. */
const NONE = new RegExp(
  `\\b(?:0|no|zero|none|nothing|without) ${COUNTED}\\b(?! ?[:=]| \\d)|` +
    `\\b${COUNTED}(?: ?[:=] ?(?:0|none|false|null)\\b(?!\\.\\d)| 0(?=$|[,;)]))`,
  'gi',
);

/** Where the first word stands that may report a failure, or -1. */
export function failureMention(text: string): number {
  const found = MENTION.exec(text.replace(NONE, (none) => ' '.repeat(none.length)));
  return found ? found.index + (found[1]?.length ?? 0) : -1;
}
