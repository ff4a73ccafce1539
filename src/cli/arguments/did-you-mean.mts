/** A sentence, with its leading space, that offers the name nearest to a mistyped one. Empty if none is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const [nearest] = names
    .map((name) => ({ name, typos: name.startsWith(typed) ? 1 : editDistance(typed.toLowerCase(), name) }))
    .filter(({ typos }) => typos <= 2)
    .sort((a, b) => a.typos - b.typos);
  return nearest === undefined ? '' : ` Did you mean ${nearest.name}?`;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (const letter of from) {
    let [diagonal, left] = [Infinity, Infinity];
    row = row.map((above, index) => {
      left = Math.min(above + 1, left + 1, diagonal + (letter === to[index - 1] ? 0 : 1));
      diagonal = above;
      return left;
    });
  }
  return row[to.length] ?? 0;
}
