/** A script's text, with the stretches of it that are hidden from patterns. */
import type { Mention } from './script.ts';

export interface Range {
  pos: number;
  end: number;
}

interface Hidden extends Range {
  mention: Mention;
  /** How many substitutions it lies in. What is hidden from a command is not hidden from the commands inside it. */
  level: number;
}

export interface Source {
  text: string;
  hide: (range: Range, mention: Mention, level: number) => void;
  /** The text of a range, with `…` for each stretch that is hidden. */
  show: (range: Range, shows: readonly Mention[], level: number) => string;
}

export function sourceOf(text: string): Source {
  const hidden: Hidden[] = [];
  let isSorted = true;

  const firstFrom = (pos: number): number => {
    if (!isSorted) hidden.sort((one, other) => one.pos - other.pos || other.end - one.end);
    isSorted = true;
    let [low, high] = [0, hidden.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((hidden[middle]?.pos ?? pos) < pos) low = middle + 1;
      else high = middle;
    }
    return low;
  };

  return {
    text,
    hide({ pos, end }, mention, level) {
      if (pos < end) hidden.push({ pos, end, mention, level });
      isSorted = false;
    },
    show({ pos, end }, shows, level) {
      let [shown, done] = ['', pos];
      for (let at = firstFrom(pos); ; at++) {
        const next = hidden[at];
        if (!next || next.pos >= end) return shown + text.slice(done, end);
        if (next.pos < done || next.end > end || next.level < level || shows.includes(next.mention)) continue;
        shown += `${text.slice(done, next.pos)}…`;
        done = next.end;
      }
    },
  };
}

/** The parser drops comments. One starts at each `#` that opens a word outside all of `words`. */
export function commentsIn(text: string, words: Range[]): Range[] {
  if (!text.includes('#')) return [];
  const comments: Range[] = [];
  let done = 0;
  const last = { pos: text.length, end: text.length };
  for (const { pos, end } of [...words.sort((one, other) => one.pos - other.pos), last]) {
    for (const { index, 0: comment } of text.slice(done, Math.max(done, pos)).matchAll(/#.*/g))
      comments.push({ pos: done + index, end: done + index + comment.length });
    done = Math.max(done, end);
  }
  return comments;
}
