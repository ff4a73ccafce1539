import type { Catalog } from '../../lessons/catalog/catalog.ts';
import { survivorOf } from '../../lessons/catalog/provenance.ts';
import type { Lesson } from '../../lessons/lesson.ts';
import { namedWorkflows } from '../../recall/named-workflows.ts';
import type { Problem } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import { shortHash } from '../../text/hash.ts';
import { excerpt, redactLines } from '../../text/secrets.ts';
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
  /** `correction` and a fingerprint of what the two said. It is the same in a copy of the transcript. */
  mark: string;
  /** The day and the agent's working folder on disk, where the transcript tells them. */
  day: string | null;
  cwd: string | null;
  /** The workflow that the user named last in this conversation. */
  named: string | null;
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
  let named: string | null = null;
  const workflows = catalog.workflows.filter((workflow) => workflow !== '');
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
        const words = maskedWords(prompt, admission);
        const mark = `correction ${shortHash(`${words.correction}\n${words.admission}`)}`;
        const drafted = lessonFrom(catalog, mark);
        const lesson =
          (drafted?.status === 'active' ? drafted : null) ??
          (await coveringLesson(vault, catalog, prompt)) ??
          (await coveringLesson(vault, catalog, `${admission}\n${prompt}`));
        const day = said.time ? localDay(said.time) : null;
        corrections.push({ file, line, ...words, lesson, mark, day, cwd: said.cwd ?? null, named });
      } else if (said.speaker !== 'agent') {
        const earlier = said.speaker === 'user' && said.continues ? prompt : '';
        [prompt, conceded] = [`${earlier}\n${said.text}`.slice(0, LONGEST_KEPT), false];
        const [only, other] = namedWorkflows(said.text, workflows);
        if (said.startsConversation || only) named = other ? null : (only ?? null);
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

/** The two are masked together, since the agent may repeat a password that only the user's words show to be one. */
function maskedWords(prompt: string, admission: string): Pick<Correction, 'admission' | 'correction'> {
  const lines = redactLines(`${prompt}\n\n${admission.slice(0, LONGEST_KEPT)}`).split('\n');
  const count = prompt.split('\n').length;
  return {
    admission: excerpt(lines.slice(count).join('\n'), LONGEST_SHOWN),
    correction: excerpt(lines.slice(0, count).join('\n'), LONGEST_SHOWN) || null,
  };
}

/** The draft that was saved for a correction, or the lesson that it has become. */
export function lessonFrom(catalog: Catalog, mark: string): Lesson | null {
  const found = catalog.lessons.find(({ version }) => version.includes(mark));
  return found ? survivorOf(catalog, found) : null;
}
