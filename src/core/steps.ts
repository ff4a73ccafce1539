/** Long loops await this on every turn. The plugin lets the interface run when a time slice is used up. */
export type YieldToUi = () => Promise<void> | undefined;

/** Work that may be long, and yields wherever it can pause. */
export type Steps<Result> = Generator<void, Result>;

/** How many lines make a step of a few milliseconds. */
export const STEP_LINES = 2000;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Without holding up the interface. */
export async function inSlices<Result>(steps: Steps<Result>, yieldToUi: YieldToUi): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await yieldToUi();
  }
}
