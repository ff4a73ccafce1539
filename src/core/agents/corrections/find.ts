import type { Catalog } from '../../lessons/catalog/catalog.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import type { Problem } from '../../refusal.ts';
import { excerpt } from '../../text/secrets.ts';
import { countOf } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { admissionIn } from './admission.ts';
import { coveringLesson } from './covering.ts';
import { readerFor } from './transcript.ts';
import type { LineReader } from './utterance.ts';

export interface Correction {
  file: string;
  /** The line on which the agent admits the mistake. */
  line: number;
  admission: string;
  /** The user's last words before it, if there were any. */
  correction: string | null;
  lesson: Lesson | null;
}

const LONGEST_KEPT = 4000;
const LONGEST_SHOWN = 300;
const BAD_LINES_NAMED = 5;

/** Each turn in which the agent concedes a mistake. Only one turn is held at a time, so the file may be any size. */
export async function findCorrections(
  vault: VaultAccess,
  catalog: Catalog,
  file: string,
  lines: AsyncIterable<string> | Iterable<string>,
): Promise<{ corrections: Correction[]; problems: Problem[] }> {
  const corrections: Correction[] = [];
  const problems: Problem[] = [];
  let read: LineReader | undefined;
  let openFence: number | null = null;
  let [line, badLines, prompt, conceded, hasSpeech] = [0, 0, '', false, false];

  for await (const raw of lines) {
    line++;
    const text = raw.replace(/^\ufeff/, '');
    if (!read && text.trim() === '') continue;
    const heard = (read ??= readerFor(file, text))(text);
    if (heard === 'unreadable' && ++badLines <= BAD_LINES_NAMED)
      problems.push({ file, line, message: 'This line is not a JSON record, and was skipped.' });
    if (heard === 'fence') openFence = openFence === null ? line : null;
    if (typeof heard === 'string') continue;

    for (const said of heard) {
      hasSpeech = true;
      const admission: string | null = said.speaker === 'user' || conceded ? null : admissionIn(said.text);
      if (admission !== null) {
        // Only an agent's first admission after a prompt counts. If the transcript names no speakers, each one does.
        conceded = said.speaker === 'agent';
        const lesson =
          (await coveringLesson(vault, catalog, prompt)) ??
          (await coveringLesson(vault, catalog, `${admission}\n${prompt}`));
        corrections.push({
          file,
          line,
          admission: excerpt(admission.slice(0, LONGEST_KEPT), LONGEST_SHOWN),
          correction: excerpt(prompt, LONGEST_SHOWN) || null,
          lesson,
        });
      } else if (said.speaker !== 'agent') {
        const earlier = said.speaker === 'user' && said.continues ? prompt : '';
        [prompt, conceded] = [`${earlier}\n${said.text}`.slice(0, LONGEST_KEPT), false];
      }
    }
  }

  if (badLines > BAD_LINES_NAMED)
    problems.push({ file, line: null, message: `${countOf(badLines, 'line')} in all could not be read.` });
  if (openFence !== null)
    problems.push({
      file,
      line: openFence,
      message: 'This code fence is never closed, so nothing below it was read.',
    });
  if (!hasSpeech) problems.push({ file, line: null, message: 'No conversation was found in it.' });
  return { corrections, problems };
}
