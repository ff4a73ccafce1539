import { diffArrays } from 'diff';
import { redactLines } from './secrets.ts';

export interface Hunk {
  /** Where it starts in the new text, from 1. */
  line: number;
  removed: string[];
  added: string[];
}

/** From this many differing lines on, the search would be slow, and the change shows as one hunk. */
const TOO_MANY_DIFFERENCES = 1_000;

/** The fewest lines to remove and add. Line ends and a byte order mark do not count. A new file has no `oldText`. */
export function changedLines(oldText: string | null, newText: string): Hunk[] {
  const before = linesOf(oldText ?? '');
  const after = linesOf(newText);
  const parts = diffArrays(before, after, { maxEditLength: TOO_MANY_DIFFERENCES - 1 });
  if (parts === undefined) return [oneHunk(before, after)];

  const hunks: Hunk[] = [];
  let hunk: Hunk | null = null;
  let line = 1;
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      if (hunk === null) hunks.push((hunk = { line, removed: [], added: [] }));
      hunk[added ? 'added' : 'removed'].push(...value);
    } else hunk = null;
    if (!removed) line += value.length;
  }
  return hunks;
}

/** `changedLines`, for showing. Each text is masked whole, since a value's label may be on a line that stays. */
export function maskedChanges(oldText: string | null, newText: string): Hunk[] {
  const [before, after] = [linesOf(redactLines(oldText ?? '')), linesOf(redactLines(newText))];
  let growth = 0;
  return changedLines(oldText, newText).map(({ line, removed, added }) => {
    const from = line - 1 - growth;
    growth += added.length - removed.length;
    return {
      line,
      removed: before.slice(from, from + removed.length),
      added: after.slice(line - 1, line - 1 + added.length),
    };
  });
}

function linesOf(text: string): string[] {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Everything between the lines that both texts start and end with. */
function oneHunk(before: readonly string[], after: readonly string[]): Hunk {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    line: head + 1,
    removed: before.slice(head, before.length - tail),
    added: after.slice(head, after.length - tail),
  };
}
