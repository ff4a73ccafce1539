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

export function readFindingText(text: string): LoggedFinding | null {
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
