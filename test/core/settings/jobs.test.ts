import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRunLine, runLine } from '../../../src/core/logs/heartbeat/line.ts';
import { jobNameProblem } from '../../../src/core/settings/jobs.ts';

const PIECES = ['a', 'é', ':', ': ok', ':OK', ': fail', 'ed', ' ', '\u00a0', '\n', '-', '—', '–', '(', ']'];
const names = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 });

function readsBack(job: string): boolean {
  return [true, false].every((ok) =>
    [null, 'other: ok'].every((detail) => {
      const run = readRunLine(runLine({ job, time: new Date(0), ok, detail }));
      return run?.job === job && run.ok === ok && run.detail === detail;
    }),
  );
}

test('a job name is accepted exactly when a heartbeat line reads back with that name', () => {
  const agrees = fc.property(names, (job) => {
    expect(jobNameProblem(job) === null).toBe(readsBack(job));
  });
  fc.assert(agrees, { seed: 1, numRuns: 10_000 });
});

test.each(['a'.repeat(101), 'bell\u0007'])('the name %j is refused although it would read back', (job) => {
  expect(jobNameProblem(job)).toMatch(/^Use a job name/);
});
