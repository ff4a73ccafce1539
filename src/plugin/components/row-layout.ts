import { getOrCreate } from '../../core/maps.ts';

/** Where each row of a long list lies. A row that was never drawn counts with an estimated height. */
export interface RowLayout {
  /** `top(rows.length)` is the height of the whole list. */
  top: (index: number) => number;
  /** The row at a distance from the top. */
  indexAt: (distance: number) => number;
  indexOf: (key: string) => number | undefined;
  measure: (key: string, height: number) => void;
}

/** `measured` outlives the layout, so that a row keeps its height when others come and go. */
export function createRowLayout(
  rows: readonly { key: string }[],
  estimate: number,
  measured: Map<string, number>,
): RowLayout {
  const heights = new Float64Array(rows.length).fill(estimate);
  if (measured.size > 0) rows.forEach(({ key }, index) => (heights[index] = measured.get(key) ?? estimate));
  const tops = new Float64Array(rows.length + 1);
  // `tops` is up to date as far as this index. The rest is summed when it is next needed.
  let summed = 0;
  // Filled on demand: only the few drawn rows are looked up, which is quicker than indexing every row.
  const indexes = new Map<string, number>();
  let lastFound = 0;

  function top(index: number): number {
    for (; summed < index; summed++) tops[summed + 1] = (tops[summed] ?? 0) + (heights[summed] ?? 0);
    return tops[index] ?? 0;
  }

  function indexAt(distance: number): number {
    let low = 0;
    let high = rows.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (top(middle) <= distance) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Searches outward from the last row found, since the next one is nearly always beside it. */
  function search(key: string): number {
    for (let step = 0; step < rows.length; step++) {
      if (rows[lastFound + step]?.key === key) return (lastFound += step);
      if (step <= lastFound && rows[lastFound - step]?.key === key) return (lastFound -= step);
    }
    return -1;
  }

  function indexOf(key: string): number | undefined {
    const index = getOrCreate(indexes, key, search);
    return index < 0 ? undefined : index;
  }

  return {
    top,
    indexAt,
    indexOf,
    measure: (key, height) => {
      const index = indexOf(key);
      if (index === undefined || heights[index] === height) return;
      measured.set(key, (heights[index] = height));
      summed = Math.min(summed, index);
    },
  };
}
