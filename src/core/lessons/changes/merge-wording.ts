/** Gives the lesson that a merge keeps the duplicate's words, and saves those that they replace. */
import { addHistory } from '../entries/edit-entry.ts';
import { labelOf, STORY_KEYS, type InputKey, type StoryKey } from '../fields.ts';
import { adviceOf, type Lesson } from '../lesson.ts';
import { asWritten } from '../masking.ts';
import { misread, type Step } from './checked-change.ts';
import { rewriteSteps } from './edit-fields.ts';
import { withSameTargets } from './move.ts';

type WordingKey = StoryKey | 'text';
type Wording = Partial<Record<WordingKey, string>>;

/** The kept lesson's recheck stays: with another in its place, a recheck that is due would be forgotten. */
const WORDING_KEYS: readonly WordingKey[] = [...STORY_KEYS.filter((key) => key !== 'recheck'), 'text'];

/** Why the duplicate's words would be wrong under the survivor's title, which stays. Null if they fit. */
export function wordingMisfit(survivor: Lesson, duplicate: Lesson): string | null {
  if (survivor.isInstruction || (survivor.forbiddenBy && !survivor.section))
    return `"${survivor.title}" is itself the advice, so it cannot take other wording.`;
  if (survivor.section && duplicate.section && survivor.section !== duplicate.section)
    return `"${survivor.title}" and "${duplicate.title}" are different kinds of entry, so the words of one do not fit the other.`;
  return null;
}

/** The duplicate's words, each under the key at which the survivor will be read for them. */
function wordingFor(survivor: Lesson, duplicate: Lesson): Wording {
  const wording: Wording = {};
  for (const key of WORDING_KEYS) {
    const words = duplicate[key];
    if (words && key !== 'text') wording[key] = words;
  }
  const isTextAdvice = duplicate.fix === null;
  const isTitleAdvice = isTextAdvice && (duplicate.forbiddenBy !== null || duplicate.isInstruction);
  const text = isTitleAdvice ? adviceOf(duplicate) : duplicate.text;
  if (!text) return wording;
  if (isTextAdvice && (survivor.fix !== null || survivor.text === null)) return { ...wording, fix: text };
  return survivor.text === null ? wording : { ...wording, text };
}

/** Whether some of a lesson's wording is masked, and so cannot be copied as it was written. */
export function hasMaskedWording(lesson: Lesson): boolean {
  const written = asWritten(lesson);
  return adviceOf(lesson) !== adviceOf(written) || WORDING_KEYS.some((key) => lesson[key] !== written[key]);
}

export function rewordSteps(survivor: Lesson, duplicate: Lesson): Step[] {
  const wording = Object.fromEntries(
    Object.entries(wordingFor(survivor, duplicate)).map(([key, words]) => [
      key,
      withSameTargets(words, duplicate.file, survivor.file),
    ]),
  );
  const written = asWritten(survivor);
  const replaced = WORDING_KEYS.filter((key) => wording[key] && wording[key] !== written[key]);
  return [
    ...rewriteSteps(survivor, { ...wording, date: survivor.date ?? '' }),
    ...earlierWordingSteps(replaced.map((key) => [key, written[key]])),
  ];
}

/** Each replaced field gets an "Earlier wording" line, with its paragraphs, lists and fences as they were. */
export function earlierWordingSteps(replaced: readonly [InputKey, string | null | undefined][]): Step[] {
  const earlier = replaced.flatMap(([key, words]) => {
    if (!words) return [];
    // Several lines start on a line of their own, since the first may open a fence or a list.
    return key === 'text' ? words : `${labelOf(key)}:${words.includes('\n') ? '\n' : ' '}${words}`;
  });
  const readsBack: Step = ({ file, entry: { fields } }) => {
    if (!earlier.every((words) => fields.some(({ value }) => value === words))) throw misread(file);
    return file.outline.text;
  };
  return [...earlier.map((words) => addHistory('earlier', words)), readsBack];
}
