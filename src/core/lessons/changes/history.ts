/** The lines that record what happened to a lesson after it was written. */
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import type { NotSecret } from '../../text/secrets.ts';
import { oneLine } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { addHistory, replaceSpan, setField, setHistory } from '../entries/edit-entry.ts';
import { fieldFor } from '../entries/entry.ts';
import { readDatedNote } from '../entries/read-entry.ts';
import type { HistoryKey } from '../fields.ts';
import { cleanText } from '../input.ts';
import type { DatedNote, Field, Lesson } from '../lesson.ts';
import { notSecretOf } from '../masking.ts';
import { circumstancesText, type Circumstances } from '../recurrence.ts';
import { entryEdit, lessonAfter, type Step } from './checked-change.ts';
import { entriesEdits, lessonsAfter, type EntrySteps } from './many-entries.ts';
import { storeNotSecret } from './not-secret.ts';
import { watchingRecord } from './watching.ts';

async function record(
  vault: VaultAccess,
  lesson: Lesson,
  key: HistoryKey,
  head: string,
  typed: string,
  notSecret: NotSecret = '',
): Promise<Lesson> {
  if (lesson.status === 'draft')
    throw new Refusal(`"${lesson.title}" is a draft. Finish it in Obsidian first.`);
  if (lesson.status === 'retired' && lesson.isInstruction)
    throw new Refusal('That rule is retired. Restore it first.');
  const note = oneLine(cleanText(typed, 'The note', 'note', `${notSecret} ${notSecretOf(lesson)}`));
  const step = addHistory(key, `${head}${note && `: ${note}`}`);
  return lessonAfter(
    vault.settings,
    await applyEdits(vault, [
      entryEdit(vault.settings, lesson, [step, storeNotSecret(notSecret)], 'any-version'),
    ]),
    lesson,
  );
}

/** Only writes the line. `reportRecurrence` also finds out why the mistake came back. */
export function recordRecurrence(
  vault: VaultAccess,
  lesson: Lesson,
  note = '',
  notSecret: NotSecret = '',
  { day = localDay(vault.now()), ...circumstances }: Circumstances & { day?: string } = {},
): Promise<Lesson> {
  return record(vault, lesson, 'seenAgain', day + circumstancesText(circumstances), note, notSecret);
}

export const NEXT_RUN_QUESTIONS = {
  read: 'read the ledger',
  named: 'named the lesson',
  changed: 'behaved differently',
} as const;
export type NextRunAnswers = Record<keyof typeof NEXT_RUN_QUESTIONS, boolean>;

/**
 * The test passes only if all three answers are yes: a run that went well without reading the lesson proves
 * nothing.
 */
export function recordNextRun(
  vault: VaultAccess,
  lesson: Lesson,
  answers: NextRunAnswers,
  note = '',
): Promise<Lesson> {
  const asked = Object.entries(NEXT_RUN_QUESTIONS) as [keyof NextRunAnswers, string][];
  const said = asked.map(([key, question]) => `${question}: ${answers[key] ? 'yes' : 'no'}`).join(', ');
  const verdict = asked.every(([key]) => answers[key]) ? 'passed' : 'failed';
  return record(vault, lesson, 'nextRun', `${localDay(vault.now())} ${verdict}`, `${said}. ${note}`);
}

/** The next-run tests among a lesson's fields. */
export function testsIn(fields: readonly Field[]): (DatedNote & { hasPassed: boolean })[] {
  return fields
    .flatMap(({ key, value }) => (key === 'nextRun' ? readDatedNote(value) : []))
    .map((test) => ({ ...test, hasPassed: !/^failed/i.test(test.note) }));
}

/** The first question that a failed test's note answers with no. */
export function failedAnswer(note: string): keyof NextRunAnswers | undefined {
  const keys = Object.keys(NEXT_RUN_QUESTIONS) as (keyof NextRunAnswers)[];
  return keys.find((key) => note.includes(`${NEXT_RUN_QUESTIONS[key]}: no`));
}

export function nextRunChecklist({ task, applies, wentWrong, cause, workflow }: Lesson): string[] {
  return [
    `Start a new agent session in ${workflow || "the vault's folder"}, and do not mention the lesson.`,
    task ? `Give it the same task: ${task}` : 'Give it the kind of task in which the mistake was made.',
    ...(applies ? [`Make it a case where the lesson applies: ${applies}`] : []),
    ...(cause ? [`Leave the cause in place: ${cause}`] : []),
    wentWrong ? `Watch for: ${wentWrong}` : 'Watch for the same mistake.',
  ];
}

/**
 * The steps that record that a person checked the lesson today, and renew the fingerprints of the notes it
 * watches.
 */
export async function confirmSteps(vault: VaultAccess, lesson: Lesson): Promise<Step[]> {
  const watching = await watchingRecord(vault, lesson.file, lesson.recheck);
  // The line is removed and added again, so that it stands below any recurrence of the same day.
  return [
    setHistory('confirmed', ''),
    addHistory('confirmed', localDay(vault.now())),
    setHistory('watching', watching),
  ];
}

/** Returns the lessons as they are afterwards. */
export async function confirmLessons(vault: VaultAccess, lessons: readonly Lesson[]): Promise<Lesson[]> {
  const edits: EntrySteps[] = [];
  for (const lesson of lessons) {
    if (lesson.status !== 'active') {
      throw new Refusal(
        `"${lesson.title}" is ${lesson.status === 'draft' ? 'a draft. Finish it in Obsidian' : 'retired. Restore it'} first.`,
      );
    }
    edits.push({ lesson, steps: await confirmSteps(vault, lesson) });
  }
  const changes = await applyEdits(vault, entriesEdits(vault.settings, edits));
  return lessonsAfter(vault.settings, changes, lessons);
}

/** Adds links to source lessons. An instruction has them in brackets after its words. */
export function addSources(links: string): Step {
  return ({ file: { outline }, entry, lesson }) => {
    const from = fieldFor(entry.fields, 'from');
    if (from) return replaceSpan(outline, { from: from.span.to, to: from.span.to }, `, ${links}`);
    const end = lesson.isInstruction ? entry.title.span?.to : undefined;
    return end
      ? replaceSpan(outline, { from: end, to: end }, ` (From ${links})`)
      : setField(outline, entry, 'from', links);
  };
}
