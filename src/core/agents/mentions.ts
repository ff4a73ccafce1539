/** Finds where an agent may have written a lesson's id. */

/** Words end at any character that no id has, since some languages put no space around one. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[a-z0-9]+/g));
}

const OWN_COMMAND = /mistake-ledger(?:\.cjs|@[\w.^~-]*)?[\\"']*\s([^;&|\n]*)/g;

/** The words that a command passes to our own verbs. `show` does not count: that is how a lesson is read. */
export function passedWords(command: string): Set<string> {
  const passed = [...command.replace(/\\\r?\n/g, ' ').matchAll(OWN_COMMAND)].map(([, words = '']) => words);
  return wordsIn(passed.join('\n').replace(/\bshow +\S+/g, ''));
}
