/** Reads the part of a heartbeat line that follows its time, such as `backup: fail — no disk`. */
import { FAIL, failureMention, OTHER_FAILURES, WORD_END } from './failure-words.ts';

export interface JobResult {
  job: string;
  /** `unknown` is any word that we cannot take for a pass or a failure, and a line that was cut off. */
  result: 'ok' | 'fail' | 'unknown';
  detail: string | null;
}

/** What is known of a name from outside its line: the settings or a quoted line declare it, or a line has it. */
export type NameStanding = (name: string) => 'declared' | 'seen' | undefined;

const DASH = ' ?(?:[—–]|--)| -';
/** What may stand between a result and its detail. */
const SEPARATOR = `$|${DASH}|:| (?=\\()`;

/** A name may hold colons, as `db:backup` and `Backup: photos` do, but never one that this matches. */
const PLAIN_RESULT = new RegExp(`: ?(?:ok|fail(?:ed)?)(?:${SEPARATOR})`, 'i');
const OTHER_RESULT = new RegExp(
  `: (?:${FAIL}${WORD_END}|(?:${OTHER_FAILURES})(?:${SEPARATOR})|\\p{L}+ [—–])`,
  'iu',
);
const FAILURE_WITHOUT_COLON = new RegExp(` (?:[-—–]{1,2} )?(?:${FAIL}|error)${WORD_END}`, 'iu');
/** `ok 3 files` is a pass, but another word must stand alone: `passed with errors` is not. */
const PASS = new RegExp(
  `^[*_[✅✓✔\\s]*(?:ok(?=$|[\\s*_\\]:,;.!(—–]|--)|(?:passed|success(?:ful)?|succeeded)(?=[*_\\].!]*(?:$|${DASH})))`,
  'iu',
);
/** The documented form of a pass. Its detail is free text, and may well count the failures that the job found. */
const PLAIN_PASS = new RegExp(`^ok(?:${DASH}) `, 'i');
const NOT_OK = /^(?:ok|passed|success) ?[:=] ?(?:false|no)(?:$|[,;.]| [-—–(])/i;
const FAILURE = new RegExp(`^[^\\p{L}\\d]*(?:(${FAIL})|${OTHER_FAILURES})${WORD_END}|^[❌✗✘]`, 'iu');
const BEFORE_DETAIL = /^[*_\].!]*(?: ?(?:[—–]|--)| -|[:,;])? ?/;

const CLAUSE_BREAK = /[,;|—–]|[.!] | --? /;
const SUBJECT =
  '^(?:error|failure|failed(?= \\p{L}+s(?: |$))|crash|exception|timeout|critical|broken|rejected) ' +
  '(?!(?:in|at|on|to|of|for|from|with|while|when|after|during)(?: |$))';
/** What a job is about, as in `Report: error counts` or `Mail: failed logins`. */
const TOPIC = new RegExp(`${SUBJECT}(?!\\p{L}+ing$)\\p{L}+$`, 'iu');
/** Also `Logs: error tracking` and `Report: error counts by host`, but not `sync: error uploading files`. */
const LIKELY_TOPIC = new RegExp(`${SUBJECT}(?!\\p{L}+ing )[\\p{L} ]+$`, 'iu');
/** No name is longer than this, which bounds the work on a long line. */
export const JOB_NAME_LENGTH = 100;

/** Expects single spaces. Null when the text names no job. */
export function readJobResult(text: string, standing: NameStanding = () => undefined): JobResult | null {
  const end = [PLAIN_RESULT, OTHER_RESULT, /:(?: |$)/, /:/, FAILURE_WITHOUT_COLON]
    .map((mark) => text.slice(1).search(mark) + 1)
    .find((index) => index > 0);
  if (end === undefined) return null;
  const name = text.slice(0, end).trim();
  const quoted = unquoted(name);
  const cut = quoted !== null || standing(name) === 'declared' ? undefined : reportStart(name, standing);
  return {
    job: quoted ?? text.slice(0, cut ?? end).trim(),
    ...readResult(text.slice((cut ?? end) + 1).trim()),
  };
}

/** A name as a line holds it: in quotes, if its end could be taken for the start of a shorter name's report. */
export function writtenName(job: string): string {
  return reportStart(job, () => 'seen') === undefined && unquoted(job) === null ? job : `"${job}"`;
}

function unquoted(name: string): string | null {
  const inner = name.length <= 2 * JOB_NAME_LENGTH ? /^"(\S(?:.*\S)?)"$/.exec(name)?.[1] : undefined;
  return inner !== undefined && writtenName(inner) === name ? inner : null;
}

/**
 * A report may end in one step's result, as `sync: exit 2, cleanup: ok` does, so all that stands before that result
 * looks like a name. Finds where the real name ends in it. A name that is known to be a job's needs less evidence.
 */
function reportStart(name: string, standing: NameStanding): number | undefined {
  const mention = failureMention(name);
  const start = name.slice(0, JOB_NAME_LENGTH + 1);
  const colons = [...start.matchAll(/:(?!\/|\d)/g)].map(({ index }) => index).filter((index) => index > 0);
  const withoutColon = colons.length === 0 ? start.search(FAILURE_WITHOUT_COLON) : -1;
  const ends = (withoutColon > 0 ? [withoutColon] : colons).reverse();
  const after = (end: number): string => name.slice(end + 1).replace(/^[-—– ]+/, '');
  const isDoubtful = (words: string): boolean => failureMention(words) >= 0 && !TOPIC.test(words);

  const ofKnownJob = ends.find(
    (end) => standing(name.slice(0, end).trim()) && (isDoubtful(after(end)) || CLAUSE_BREAK.test(after(end))),
  );
  const end = ends.find((index) => index < mention) ?? ends.at(-1);
  if (ofKnownJob !== undefined || end === undefined) return ofKnownJob;
  const words = after(end);
  const startsWithFailure = FAILURE.test(words) && /[ :]/.test(words) && !LIKELY_TOPIC.test(words);
  const isReport = CLAUSE_BREAK.test(words) || (colons.length > 0 && startsWithFailure);
  return isDoubtful(words) && isReport ? end : undefined;
}

function readResult(words: string): Omit<JobResult, 'job'> {
  const after = (word: string): string | null => words.slice(word.length).replace(BEFORE_DETAIL, '') || null;
  if (NOT_OK.test(words)) return { result: 'fail', detail: words };
  const [pass] = PASS.exec(words) ?? [];
  if (pass && (PLAIN_PASS.test(words) || failureMention(words) < 0))
    return { result: 'ok', detail: after(pass) };
  const [failure, plainWord] = FAILURE.exec(words) ?? [];
  // A word such as `timeout` says what went wrong, so it stays in the detail.
  if (failure) return { result: 'fail', detail: plainWord ? after(failure) : words };
  return { result: 'unknown', detail: words || null };
}
