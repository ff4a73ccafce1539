/** The next offset of something at or after `from`, or Infinity. `from` must never go back. */
export type ForwardSearch = (from: number) => number;

/** `indexOf` that remembers its answer, so that asking at every step of a pass keeps the pass linear. */
export function forwardSearch(text: string, needle: string): ForwardSearch {
  let found = -1;
  return (from) => {
    if (found < from) {
      const index = text.indexOf(needle, from);
      found = index < 0 ? Infinity : index;
    }
    return found;
  };
}
