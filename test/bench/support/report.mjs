const LABEL_WIDTH = 44;

/** The target for every benchmark that compares two sizes: ten times the data costs at most twelve times as much. */
export const GROWTH_TARGET = 12;

/** Prints what `interleave` returned. Its figures are in milliseconds. */
export function printTimes(title, results) {
  console.log(`\n${title}`);
  for (const [name, figures] of Object.entries(results)) {
    const cells = Object.entries(figures).map(([key, value]) => `${key} ${value.toFixed(0).padStart(5)} ms`);
    console.log(`  ${name.padEnd(LABEL_WIDTH)}${cells.join('   ')}`);
  }
}

/** A ratio over its target makes the run exit with 1. */
export function printRatio(label, ratio, target = null) {
  const missed = target !== null && !(ratio <= target);
  if (missed) process.exitCode = 1;
  const verdict = target === null ? '' : `   target at most ${target}: ${missed ? 'MISSED' : 'met'}`;
  console.log(`  ${label.padEnd(LABEL_WIDTH)}${ratio.toFixed(2)}${verdict}`);
}
