import type { LintType } from '../settings/lint-checks.ts';

export interface LintFinding {
  type: LintType;
  file: string;
  /** From 1. A finding about the whole note is on line 1. */
  line: number;
  /** For a link: its path and subpath as written, such as `Note#Heading`. */
  target: string | null;
  message: string;
}

/** What the logs keep of a finding. Other tools log types of their own. */
export interface LoggedFinding {
  type: string;
  file: string;
  target: string | null;
}

/** `broken-wikilink: Notes/Plan.md -> [[Style guide]]`, as both the event log and daily memory have it. */
export function findingText({ type, file, target }: LoggedFinding): string {
  return `${type}: ${file}${target === null ? '' : ` -> [[${target}]]`}`.replace(
    /[\p{Cc}\u2028\u2029]/gu,
    ' ',
  );
}

const REPEAT_NUMBER = / \(\d{1,9}\)$/;

/**
 * A log keeps no line numbers, so the second finding with the same text ends in `(2)`, and so on. Each finding then
 * has a line of its own, and the logs count what lint counts.
 */
export function numbered(texts: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return texts.map((text) => {
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    return count === 1 ? text : `${text} (${count})`;
  });
}

/** A logged finding for comparing, however the tool or the machine that wrote it spells it. */
export function findingKey(text: string): string {
  const finding = readFindingText(text);
  return (finding ? findingText(finding) + (REPEAT_NUMBER.exec(text)?.[0] ?? '') : text).normalize('NFC');
}

export function readFindingText(line: string): LoggedFinding | null {
  const text = line.replace(REPEAT_NUMBER, '');
  const type = /^([a-z][\w-]*):\s/i.exec(text);
  if (!type?.[1]) return null;
  const [place = '', link] = text.slice(type[0].length).split(/\s(?:->|→)\s/, 2);
  const file = /^`?(.+?\.md)\b/i.exec(place.trim())?.[1] ?? place.trim();
  const target =
    link
      ?.trim()
      .replace(/^!?\[\[|\]\]$/g, '')
      .split('|', 1)[0] ?? null;
  return file === '' ? null : { type: type[1].toLowerCase(), file, target };
}
