export interface Hunk {
  /** Where it starts in the new text, from 1. */
  line: number;
  removed: string[];
  added: string[];
}

/** The end of a way through both texts, and the step that it came from. */
interface Step {
  /** How many old and new lines lie behind it. */
  old: number;
  new: number;
  previous: Step | null;
}

/** Past this many differing lines the search would be slow, and the change shows as one hunk. */
const MOST_DIFFERENCES = 1_000;

/** The fewest lines to remove and add, by Myers' algorithm. Line ends and a byte order mark do not count. */
export function changedLines(change: FileChange): Hunk[] {
  const before = linesOf(change.before ?? '');
  const after = linesOf(change.after);
  const last = shortestWay(before, after);
  if (last === null) return [oneHunk(before, after)];

  const hunks: Hunk[] = [];
  let hunk: Hunk | null = null;
  for (let step = last; step.previous !== null; step = step.previous) {
    const from = step.previous;
    const hasSharedLines = step.old > from.old && step.new > from.new;
    if (hunk === null || hasSharedLines) hunks.unshift((hunk = { line: 0, removed: [], added: [] }));
    hunk.line = from.new + 1;
    if (step.old - from.old > step.new - from.new) hunk.removed.unshift(before[from.old] ?? '');
    else hunk.added.unshift(after[from.new] ?? '');
  }
  return hunks;
}

function linesOf(text: string): string[] {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Each step removes or adds one line, and then passes over the lines that both texts share. */
function shortestWay(before: readonly string[], after: readonly string[]): Step | null {
  const advance = (step: Step): Step => {
    while (step.old < before.length && before[step.old] === after[step.new]) {
      step.old++;
      step.new++;
    }
    return step;
  };
  let front = [advance({ old: 0, new: 0, previous: null })];
  while (front.length <= MOST_DIFFERENCES) {
    const arrived = front.find((step) => step.old === before.length && step.new === after.length);
    if (arrived !== undefined) return arrived;
    const next: Step[] = [];
    for (const from of front) {
      const removal = next.pop();
      const addition = { old: from.old, new: from.new + 1, previous: from };
      next.push(advance(removal !== undefined && removal.old > addition.old ? removal : addition));
      next.push({ old: from.old + 1, new: from.new, previous: from });
    }
    front = next.map(advance);
  }
  return null;
}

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

export interface FileChange {
  file: string;
  before: string | null;
  after: string;
}
