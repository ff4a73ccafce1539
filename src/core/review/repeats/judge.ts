/** Records whether two lessons are the same. It changes no lesson's words or status. */
import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { isSharedFile, roleOf } from '../../lessons/catalog/lesson-files.ts';
import { isObeyedWhole } from '../../lessons/catalog/obeyed-whole.ts';
import { entryEdit, locate, type Step } from '../../lessons/changes/checked-change.ts';
import { addHistory, removeLastField, replacePassage } from '../../lessons/entries/edit-entry.ts';
import type { Entry, EntryField } from '../../lessons/entries/entry.ts';
import { cleanText } from '../../lessons/input.ts';
import { newestFirst, type Lesson } from '../../lessons/lesson.ts';
import { notSecretOf } from '../../lessons/masking.ts';
import { distinctBy } from '../../maps.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { oneLine } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type FileChange } from '../../vault/edits.ts';
import { areNearCopies } from './same-lesson.ts';
import { areOpposite, stanceOf } from './stance.ts';
import {
  halfOf,
  otherHalf,
  pairFingerprint,
  readVerdicts,
  type StoredVerdict,
  type Verdict,
} from './verdicts.ts';

const LONGEST_REASON = 400;
const LIST_AGAIN = 'Look at the candidates again, then judge what they say now.';

/**
 * Stores a verdict in place of any earlier one on the pair. `listedAs` is the pair's fingerprint when it was shown to
 * the judge. Returns the verdict as it was stored.
 */
export async function judgePair(
  vault: VaultAccess,
  catalog: Catalog,
  { lessons, answer, reason: typed }: Verdict,
  listedAs?: string,
): Promise<{ stored: StoredVerdict; holder: Lesson; changes: FileChange[] }> {
  refuseUnfit(lessons, listedAs);
  const [holder, other] = holderFirst(vault.settings, lessons);
  // An unattended agent may judge, and must not get to write sentences that other agents obey.
  const keepsReason = answer === 'same' && !isObeyedWhole(vault.settings, holder);
  const reason = keepsReason ? cleanReason(typed, holder) : '';
  const fingerprint = pairFingerprint(lessons);
  const stored = { otherId: other.id, fingerprint, answer, reason };

  const isReplaced = (each: StoredVerdict): boolean => each.fingerprint === fingerprint;
  // A word-for-word copy of either lesson may hold the earlier verdict.
  const formerHolders = catalog.lessons.filter(({ fields }) => fields.flatMap(readVerdicts).some(isReplaced));
  const edits = distinctBy([holder, other, ...formerHolders], ({ id }) => id).map((lesson) => {
    const next = (held: StoredVerdict[]): StoredVerdict[] => {
      if (lesson !== holder) return held.filter((each) => !isReplaced(each));
      const kept = held.filter((each) => !hasLapsed(catalog, holder, each));
      return kept.some(isReplaced)
        ? kept.map((each) => (isReplaced(each) ? stored : each))
        : [...kept, stored];
    };
    return {
      path: lesson.file,
      change: (text: string | null) => rewriteVerdicts(vault.settings, lesson, text, next),
    };
  });
  return { stored, holder, changes: await applyEdits(vault, edits) };
}

/** Why the queue will not follow this verdict, or null if it will. */
export function overruledBecause({ lessons: [one, other], answer }: Verdict): string | null {
  const areCopies = areNearCopies(one, other);
  if (areOpposite(stanceOf(one), stanceOf(other), areCopies))
    return 'Their advice reads as opposite. No verdict hides a conflict: only a person can dismiss it, in the queue.';
  return areCopies && answer === 'different'
    ? 'They have nearly the same words. No verdict hides such a pair: only a person can dismiss it, in the queue.'
    : null;
}

function refuseUnfit(lessons: Verdict['lessons'], listedAs: string | undefined): void {
  if (lessons[0].id === lessons[1].id)
    throw new Refusal(`Both ids name "${lessons[0].title}". Name two lessons.`);
  for (const { status, title } of lessons) {
    if (status !== 'active')
      throw new Refusal(
        `"${title}" is ${status === 'draft' ? 'a draft' : status}. Only active lessons are judged.`,
      );
  }
  if (listedAs === undefined || listedAs === pairFingerprint(lessons)) return;
  if (!/^[a-z0-9]{10}$/.test(listedAs))
    throw new Refusal(`"${listedAs}" is not a fingerprint. Each candidate is listed with its own.`);
  const [changed, alsoChanged] = lessons.filter((lesson) => otherHalf(listedAs, lesson) === null);
  const what = changed && !alsoChanged ? `"${changed.title}" has` : 'These lessons have';
  throw new Refusal(
    `${what} changed since the pair was listed, or the fingerprint is another pair's. ${LIST_AGAIN}`,
  );
}

/**
 * Agents load a file such as AGENTS.md whole, so a verdict stays out of it where it can. Otherwise the newer lesson
 * holds it, which puts a new lesson's verdicts on one line and leaves the older files alone.
 */
function holderFirst(settings: Settings, [one, other]: Verdict['lessons']): Verdict['lessons'] {
  const isShared = ({ file }: Lesson): number => Number(isSharedFile(roleOf(settings, file)));
  const byId = one.id < other.id ? [one, other] : [other, one];
  const [holder] = newestFirst(byId).sort((a, b) => isShared(a) - isShared(b));
  return holder === one ? [one, other] : [other, one];
}

function cleanReason(typed: string, holder: Lesson): string {
  const reason = oneLine(cleanText(typed, 'The reason', 'reason', notSecretOf(holder)));
  if (reason.length <= LONGEST_REASON) return reason;
  throw new Refusal(
    `The reason has ${reason.length} characters. Say it in at most ${LONGEST_REASON}.`,
    'reason',
  );
}

/** A verdict whose other lesson is not found is kept: that file may be renamed, or not yet synced. */
function hasLapsed({ lessons }: Catalog, holder: Lesson, { otherId, fingerprint }: StoredVerdict): boolean {
  const other = lessons.find(({ id }) => id === otherId);
  const half = otherHalf(fingerprint, holder);
  return half === null || (other !== undefined && halfOf(other) !== half);
}

/** Gives the lesson the verdicts that `next` makes of those in the file's present text. */
function rewriteVerdicts(
  settings: Settings,
  lesson: Lesson,
  text: string | null,
  next: (held: StoredVerdict[]) => StoredVerdict[],
): string | null {
  const { entry, lesson: current } = locate(settings, lesson, text, 'any-version');
  if (halfOf(current) !== halfOf(lesson) || current.status !== lesson.status)
    throw new Refusal(`"${lesson.title}" has changed in ${lesson.file} since it was shown. ${LIST_AGAIN}`);
  const held = entry.fields.flatMap(readVerdicts);
  const wanted = next(held);
  if (wanted.length === held.length && wanted.every((each, at) => each === held[at])) return text;

  const lines = verdictLines(distinctBy(wanted, ({ fingerprint, answer }) => fingerprint + answer));
  const steps = VERDICT_KEYS.flatMap((key) => setLines(key, lines[key], entry));
  return entryEdit(settings, lesson, steps, 'any-version').change(text);
}

const VERDICT_KEYS = ['judgedSame', 'judgedDifferent'] as const;
type VerdictKey = (typeof VERDICT_KEYS)[number];

/** A line for each `same`, and one for every `different`. */
function verdictLines(verdicts: readonly StoredVerdict[]): Record<VerdictKey, string[]> {
  const written = (answer: StoredVerdict['answer']): string[] =>
    verdicts
      .filter((each) => each.answer === answer)
      .map(({ otherId, fingerprint, reason }) => `${otherId} ${fingerprint}${reason && `: ${reason}`}`);
  const different = written('different').join(', ');
  return { judgedSame: written('same'), judgedDifferent: different ? [different] : [] };
}

/** The steps that make these the entry's only lines with the key. Lines that are there keep their places. */
function setLines(key: VerdictKey, values: readonly string[], before: Entry): Step[] {
  const linesOf = ({ fields }: Entry): EntryField[] => fields.filter((field) => field.key === key);
  const surplus = linesOf(before)
    .slice(values.length)
    .map(() => removeLastField((field) => field.key === key));
  const set = values.map((value, at): Step => (located) => {
    const { file, entry } = located;
    const line = linesOf(entry)[at];
    if (!line) return addHistory(key, value)(located);
    return oneLine(line.value) === value
      ? file.outline.text
      : replacePassage(file.outline, entry, line, value);
  });
  return [...surplus, ...set];
}
