const TITLE_LENGTH = 100;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Evens out accents, spaces and curly quotes, which editors and keyboards write in different ways. */
export function plainSpelling(text: string): string {
  return oneLine(text).normalize('NFC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** Cuts a long text, between words if possible, and ends it with an ellipsis. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(' ', length - 1);
  const cut = text.slice(0, space > length / 2 ? space : length - 1);
  return `${cut.replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A title for text that has none: its first sentence, kept short. */
export function firstSentence(text: string): string {
  const paragraph = oneLine(text.slice(0, TITLE_LENGTH * 4).split(/\n\s*\n|\n\s*[-*+] /, 1)[0] ?? '');
  const sentence = /^.{12,}?(?:[^\s.]{2}[.!?;](?= |$)|[。！？；])/.exec(paragraph)?.[0] ?? paragraph;
  return shorten(sentence.replace(/[.;:。；]$/, ''), TITLE_LENGTH);
}

/** A text without its letter case, its final stop and what `plainSpelling` evens out. Case counts in code and flags. */
export function plainWords(text: string): string {
  return plainSpelling(text)
    .replace(/(`[^`]*`|\s--?\w+)|[^`\s]+/g, (word, code) => (code ? word : word.toLowerCase()))
    .replace(/[.。]$/, '');
}

export function sameWords(a: string, b: string): boolean {
  return plainWords(a) === plainWords(b);
}

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
