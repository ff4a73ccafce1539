/** The pairs that `review --candidates` lists, and the verb that records a verdict on one. */
import { findLesson, loadCatalog, type Catalog } from '../../core/lessons/catalog/catalog.ts';
import { INPUTS, personalWarnings } from '../../core/lessons/input.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { Refusal } from '../../core/refusal.ts';
import { findCandidates, type Candidate } from '../../core/review/repeats/candidates.ts';
import { findFamilies } from '../../core/review/repeats/families.ts';
import { judgePair, overruledBecause } from '../../core/review/repeats/judge.ts';
import { ANSWERS, JUDGED_KEYS } from '../../core/review/repeats/verdicts.ts';
import { countOf, oneLine, shorten } from '../../core/text/sentences.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb, type VerbResult } from '../arguments/verb.mts';
import type { Block } from '../terminal/text.mts';
import { lessonLine, problemLine, titleOf } from '../terminal/wording.mts';

/** A longer field is mostly a pasted log. `show` has all of it. */
const LONGEST_FIELD = 600;

type Words = Partial<Record<(typeof JUDGED_KEYS)[number], string>>;

function wordsOf(lesson: Lesson): Words {
  const values = { ...lesson, title: titleOf(lesson) };
  return Object.fromEntries(
    JUDGED_KEYS.flatMap((key) => (values[key] ? [[key, shorten(oneLine(values[key]), LONGEST_FIELD)]] : [])),
  );
}

function candidateText({ lessons, score, fingerprint }: Candidate): Block[] {
  const described = (lesson: Lesson): string[] => {
    const words = wordsOf(lesson);
    const fields = JUDGED_KEYS.filter((key) => key !== 'title' && words[key]);
    return [`  ${lessonLine(lesson)}`, ...fields.map((key) => `    ${INPUTS[key].label}: ${words[key]}`)];
  };
  const verdict = `judge ${lessons[0].id} ${lessons[1].id} same|different --fingerprint ${fingerprint}`;
  return [[[{ text: score.toFixed(2), tone: 'notice' }, verdict]], ...lessons.flatMap(described), ''];
}

export async function listCandidates(
  vault: VaultAccess,
  catalog: Catalog,
  limit: number,
): Promise<VerbResult> {
  const all = await findCandidates(catalog, vault.yieldToUi);
  const listed = all.slice(0, limit);
  const more = all.length - listed.length;
  return {
    json: listed.map(({ lessons, score, fingerprint }) => ({
      ids: lessons.map(({ id }) => id),
      score: Number(score.toFixed(4)),
      fingerprint,
      lessons: lessons.map((lesson) => ({ id: lesson.id, workflow: lesson.workflow, ...wordsOf(lesson) })),
    })),
    text: listed.flatMap(candidateText),
    messages: [
      ...catalog.problems.map(problemLine),
      ...(all.length === 0 ? ['No pair is left to judge.'] : []),
      ...(more > 0
        ? [`Left out: ${countOf(more, 'more pair')}, further apart. Judge these first, or raise --limit.`]
        : []),
    ],
  };
}

export const judge = defineVerb({
  name: 'judge',
  positionals: ['ID', 'ID', ANSWERS.join('|')],
  flags: {
    reason: { value: 'TEXT', help: 'Why they are the same. The proposal shows it' },
    fingerprint: {
      value: 'CODE',
      help: 'From review --candidates. Refuses if the lessons have changed since',
    },
  },
  summary: 'Record whether two lessons are the same. A person still decides what becomes of them',
  example: 'judge k3v7q2m5xa p4d6w2n7cd same --reason "Both sent a local time to a scheduler that reads UTC"',
  async run({ vault, args: [oneId = '', otherId = '', typed], flags }) {
    const answer = ANSWERS.find((each) => each === typed?.toLowerCase());
    if (!answer)
      throw new Refusal(`The verdict cannot be "${typed}": after the two ids, write same or different.`);
    const catalog = await loadCatalog(vault);
    const lessons: [Lesson, Lesson] = [findLesson(catalog, oneId), findLesson(catalog, otherId)];
    const verdict = { lessons, answer, reason: flags.reason ?? '' };
    const { stored, holder } = await judgePair(vault, catalog, verdict, flags.fingerprint);
    const overruled = overruledBecause(verdict);
    const { areCovered } = await findFamilies(catalog, vault.yieldToUi);
    const outcome = areCovered(lessons)
      ? '. Both are promoted already, so nothing is proposed:'
      : `, for a person to decide in "${PROGRAM} review":`;
    return {
      json: {
        ids: lessons.map(({ id }) => id),
        verdict: answer,
        reason: stored.reason || null,
        fingerprint: stored.fingerprint,
        file: holder.file,
      },
      text: [
        answer === 'same' ? `Judged the same${outcome}` : 'Judged different:',
        ...lessons.map((lesson) => `  ${lessonLine(lesson)}`),
      ],
      messages: [
        ...(overruled ? [overruled] : []),
        ...(flags.reason?.trim() && !stored.reason
          ? ['A reason is kept only with "same", and never in an instruction file or a skill.']
          : []),
        ...personalWarnings('The reason', stored.reason),
      ],
    };
  },
});
