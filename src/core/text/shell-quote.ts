export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Words as a line for a shell. Double quotes work in every shell, unless a word holds something that they expand. */
export function shellLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\w.-]+$/.test(word) ? word : /["$`\\]/.test(word) ? singleQuoted(word) : `"${word}"`;
  return words.map(quoted).join(' ');
}
