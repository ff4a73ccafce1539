/** Who said what in a transcript, one line at a time. */
import { Refusal } from '../../refusal.ts';
import { plainReader } from './plain-transcript.ts';
import { recordReader } from './record-transcript.ts';
import type { LineReader } from './utterance.ts';

/** Chooses by the file's name and its first line that is not blank. */
export function readerFor(file: string, firstLine: string): LineReader {
  if (/\.jsonl$/i.test(file) || /^\s*\{\s*"/.test(firstLine)) return recordReader();
  if (/^\s*[{[]\s*$/.test(firstLine))
    throw new Refusal(
      "This is one JSON document, and a transcript has a record on each line. Of OpenClaw's export, name the folder.",
    );
  return plainReader();
}
