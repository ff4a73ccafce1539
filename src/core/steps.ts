/** Long loops await this on every turn. The plugin lets the interface run when a time slice is used up. */
export type YieldToUi = () => Promise<void> | undefined;

/** Long work written as a generator, which yields wherever it can pause. Run it with `atOnce` or `inSlices`. */
export type Steps<Result> = Generator<void, Result>;

/** How many lines make a step of a few milliseconds. */
export const STEP_LINES = 2000;

/** Runs the work to its end without pausing. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs the work to its end, and lets the interface run between its steps. */
export async function inSlices<Result>(steps: Steps<Result>, yieldToUi: YieldToUi): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await yieldToUi();
  }
}
