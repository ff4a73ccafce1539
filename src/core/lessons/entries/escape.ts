/**
 * Typed text stays text. Each `escape` puts a backslash before whatever would read as structure, and its
 * `unescape` takes exactly that backslash away again, also where the user typed backslashes of their own.
 */
import { matchLabel } from './labels.ts';

/**
 * A line that opens an entry with no heading: `**Lesson #7 — Title.**`, `**2026-03-14: Title**` or
 * `[2026-03-14] | …`.
 */
export const OPENER =
  /^(?:\*\*\[?(?:(?:lesson|mistake)\s?#?\d+|\d{4}-\d\d-\d\d)|\[?\d{4}-\d\d-\d\d\]?\s\|\s)/i;

const CONTAINERS = /^(?:[\s>]|(?:[-*+]|\d{1,9}[.)])(?=\s+\S))*/;
const BLOCK = /^(?:#{1,6}(?:\s|$)|```|~~~|\$\$|[-=*_][-=*_\s]*$|\(retired\b)/i;
/** These are structure even inside fenced code. */
const ROW_OR_CONFLICT = /^(?:(?:LESSON|INCIDENT|TASK)\s*$|<{7})/i;
const FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})/;

export interface Placement {
  /** The text starts after a label, where nothing is structure. */
  inline: boolean;
  /** Closed fences stay as they are, unless the text may itself stand inside one. */
  keepFences: boolean;
}

export function escapeText(text: string, { inline, keepFences }: Placement): string[] {
  const lines = text.split('\n');
  const fenced = keepFences ? fencedLines(lines, inline) : new Set<number>();
  return lines.map((line, index) => {
    const safe = fenced.has(index) ? line : escapeInline(line);
    const at = inline && index === 0 ? -1 : structureAt(safe, fenced.has(index));
    return at < 0 ? safe : `${safe.slice(0, at)}\\${safe.slice(at)}`;
  });
}

export function unescapeText(text: string, inline: boolean): string {
  if (!text.includes('\\')) return text;
  const lines = text.split('\n');
  const fenced = fencedLines(lines, inline);
  return lines
    .map((line, index) => {
      const at = inline && index === 0 ? -1 : structureAt(line, fenced.has(index));
      const bare = line[at] === '\\' ? line.slice(0, at) + line.slice(at + 1) : line;
      return fenced.has(index) ? bare : unescapeInline(bare);
    })
    .join('\n');
}

/** The column at which the line reads as a heading, label or other structure, ignoring backslashes. Else -1. */
function structureAt(line: string, fenced: boolean): number {
  const at = fenced ? 0 : (CONTAINERS.exec(line)?.[0].length ?? 0);
  const content = line.slice(at).replace(/^\\+/, '');
  if (ROW_OR_CONFLICT.test(content)) return at;
  return !fenced && (BLOCK.test(content) || OPENER.test(content) || matchLabel(content)) ? at : -1;
}

/**
 * The lines inside code fences. It stops at the first fence that Markdown readers might close in different
 * places.
 */
function fencedLines(lines: readonly string[], inline: boolean): Set<number> {
  const fenced = new Set<number>();
  for (let start = inline ? 1 : 0; start < lines.length; start++) {
    const [, indent, marker] = FENCE.exec(lines[start] ?? '') ?? [];
    if (indent === undefined || marker === undefined) continue;
    let end = start + 1;
    while (end < lines.length && staysInFence(lines[end] ?? '', indent, marker)) end++;
    if (lines[end] !== indent + marker) break;
    for (; start <= end; start++) fenced.add(start);
    start = end;
  }
  return fenced;
}

function staysInFence(line: string, indent: string, marker: string): boolean {
  return line === '' || (line.startsWith(indent) && !line.trimStart().startsWith(marker));
}

/** HTML and comments can hide what follows them from a reader, wherever in a line they start. */
export function escapeInline(line: string): string {
  return outsideCode(line, (text) =>
    text.replace(/(\\+)|<(?=[a-z/!?])|%(?=\\*%)/gi, (match, run: string | undefined, at: number) => {
      if (!run) return `\\${match}`;
      return opensInline(text, at + run.length) ? run + run : run;
    }),
  );
}

export function unescapeInline(line: string): string {
  if (!line.includes('\\')) return line;
  return outsideCode(line, (text) =>
    text.replace(/\\+/g, (run, at: number) =>
      run.length % 2 === 1 && opensInline(text, at + run.length) ? run.slice(0, run.length >> 1) : run,
    ),
  );
}

function opensInline(text: string, at: number): boolean {
  const opener = /<[a-z/!?]|%\\*%/iy;
  opener.lastIndex = at;
  return opener.test(text);
}

/** Changes the text outside code spans, where a backslash would show. Only single backticks count as a span. */
function outsideCode(line: string, change: (text: string) => string): string {
  if (/[`\\]`/.test(line)) return change(line);
  return line
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : change(part)))
    .join('');
}

/** Markdown drops a `#` at the end of a heading, so that is escaped too. */
export function escapeHeading(title: string): string {
  return escapeInline(title).replace(/(^|\s)(?=\\*#+$)/, '$1\\');
}

export function unescapeHeading(title: string): string {
  return unescapeInline(title.replace(/(^|\s)\\(?=\\*#+$)/, '$1'));
}

/** For text between `**` or in parentheses, which it must not close. */
export function escapeEnclosed(text: string): string {
  return text.replace(/[\\*()]|<(?=[a-z/!?])|%(?=%)/gi, '\\$&');
}

export function unescapeEnclosed(text: string): string {
  return text.replace(/\\([\\*()<%])/g, '$1');
}
