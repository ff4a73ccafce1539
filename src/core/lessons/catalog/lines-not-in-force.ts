/** Our own lines after a file came to be read in another way, so that no lesson holds them any more. */
import type { Problem } from '../../refusal.ts';
import type { Entry, LessonDocument } from '../entries/entry.ts';
import { rowNotesOf } from '../entries/row-notes.ts';
import { isHistoryKey } from '../fields.ts';

const MAY_HAVE_ONE = /guard\W{1,4}(?:block|warn) |retired\W{1,4}\d{4}-/i;
const OUR_LINE =
  /^(?:\**(guard)\**:\** (?:block|warn) \w+ `|\**(?:status\**:\** retired|retired\**:\**) \d{4}-\d\d-\d\d: |\(Retired \d{4}-\d\d-\d\d: )/i;

/** Whether all that it holds is lines such as "Id" and "Guard", which were written for some other entry. */
export function isOnlyHistory({ fields, prose, title, heading, shape }: Entry): boolean {
  if (prose.length > 0 || title.span || heading !== null || shape === 'row') return false;
  return fields.length > 0 && fields.every(({ key }) => isHistoryKey(key));
}

/** Reports each guard and each retirement that no entry reads as its own. */
export function linesNotInForce({ path, outline, entries }: LessonDocument): Problem[] {
  if (!MAY_HAVE_ONE.test(outline.text)) return [];
  const read = new Uint8Array(outline.lines.length);
  // The items beside a table are reported as a whole.
  for (const { start, end } of rowNotesOf(outline)) read.fill(1, start, end);
  for (const { start, fields, retired } of entries) {
    if (retired) read[start] = 1;
    for (const field of fields) if (isHistoryKey(field.key)) read.fill(1, field.start, field.end);
  }
  return outline.lines.flatMap(({ kind, text, contentAt }, index): Problem | [] => {
    const found =
      !read[index] && (kind === 'text' || kind === 'item') && OUR_LINE.exec(text.slice(contentAt));
    if (!found) return [];
    const message = `This ${found[1] ? 'guard' : 'retirement'} is not in force: as the file is read now, it is no lesson's own line. Change how the file is read, or move the line to its lesson.`;
    return { file: path, line: index + 1, message };
  });
}
