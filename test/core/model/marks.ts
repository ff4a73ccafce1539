// Each sentence that the test types has a mark of its own, such as `w17x`, by which it is found wherever it goes.
import { adviceOf } from '../../../src/core/lessons/lesson.ts';

export const MARK = /\bw\d+[xs]\b/g;

export const marksIn = (text): string[] => text?.match(MARK) ?? [];

/** The mark of what a lesson tells an agent to do. */
export const adviceMark = (lesson) => marksIn(adviceOf(lesson))[0];

/** A mark that ends in `s` is a comment in a script, which would swallow the next command if the lines were joined. */
export const isScriptMark = (mark) => mark.endsWith('s');

export class Typist {
  count = 0;

  mark(ending = 'x') {
    return `w${++this.count}${ending}`;
  }

  sentence() {
    return `Mind the ${this.mark()} step.`;
  }

  script() {
    return `${this.sentence()}\n\n\`\`\`sh\n# ${this.mark('s')}\nrun ${this.mark()}\n\`\`\``;
  }
}
