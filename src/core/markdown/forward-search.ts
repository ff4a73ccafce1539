/**
 * `indexOf` that remembers its answer, so that asking at every step of a pass keeps the pass linear. It gives
 * Infinity when nothing is found, and `from` must never go back.
 */
export function forwardSearch(text: string, needle: string): (from: number) => number {
  let found = -1;
  return (from) => {
    if (found < from) {
      const index = text.indexOf(needle, from);
      found = index < 0 ? Infinity : index;
    }
    return found;
  };
}
