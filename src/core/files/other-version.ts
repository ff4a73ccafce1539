/**
 * Where two machines changed the same words, a merge keeps both, and marks the second for a person to choose.
 * It is kept letter for letter, in a form that has a clear end, so that it never runs into the text around it.
 */
import type { Line } from '../markdown/outline.ts';
import { scan } from '../markdown/scan.ts';
import type { Problem } from '../refusal.ts';

const LABEL = 'Other version';
/** The same mark as a row's key. */
export const OTHER_VERSION_KEY = 'other_version';

const CELL_MARK = `${OTHER_VERSION_KEY}: `;
const PROPERTY_MARK = `# ${LABEL}: `;
const FENCE_MARK = /^(?:[\s*+-]*\*\*Other version:\*\*|#+ Other version:)(.*)/;
const CHOOSE =
  'Two machines changed the same text. Both versions are kept, and the first is in use. ' +
  'Choose one in Obsidian, or correct the first and delete the other.';

export interface OtherVersion {
  /** Line indexes, with `end` excluded. */
  start: number;
  end: number;
  /** What it is a version of, such as a field's label. Empty for text outside any entry. */
  of: string;
  /** The lines as the other machine had them, with their line ends. */
  text: string;
}

/** Whether a field with this label holds an other version, and so is no part of its lesson. */
export function isOtherVersionLabel(label: string): boolean {
  return label === OTHER_VERSION_KEY || label.startsWith(LABEL);
}

function prefixed(text: string, prefix: string): string {
  return text.replace(/^(?=.)/gm, prefix);
}

/** `lead` is what stands before the label: nothing, a bullet, or a heading's marks. `text` ends in a line end. */
export function asFencedVersion(lead: string, of: string, text: string): string {
  const { eol } = scan(text);
  const isHeading = lead.startsWith('#');
  const label = isHeading ? `${LABEL}:` : `**${LABEL}:**`;
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1) + eol;
  const indent = isHeading ? '' : lead.replace(/\S/g, ' ');
  return `${lead}${label} ${of}`.trimEnd() + eol + prefixed(fence + text + fence, indent);
}

export function asCellVersion(text: string): string {
  return CELL_MARK + text;
}

export function asPropertyVersion(text: string): string {
  return prefixed(text, PROPERTY_MARK);
}

export function findOtherVersions(text: string): OtherVersion[] {
  if (!/other[ _]version:/i.test(text)) return [];
  const { lines } = scan(text);
  const raw = (start: number, end: number): string =>
    text.slice(lines[start]?.start ?? text.length, lines[end]?.start);
  /** The index of the first line from `from` on that does not belong. */
  const after = (from: number, belongs: (line: Line) => boolean): number => {
    let end = from;
    for (let line = lines[end]; line && belongs(line); line = lines[end]) end++;
    return end;
  };
  const keyed = (start: number, end: number, own: string): OtherVersion => ({
    start,
    end,
    of: /^[^:：\r\n]*/.exec(own)?.[0].trim() ?? '',
    text: own,
  });

  return lines.flatMap(({ text: line, kind }, start): OtherVersion | [] => {
    if (kind === 'frontmatter') {
      if (!/^# Other version: (?!\s|- )/.test(line)) return [];
      const end = after(start + 1, (next) => /^# Other version: (?:\s|- )/.test(next.text));
      return keyed(start, end, raw(start, end).replaceAll(PROPERTY_MARK, ''));
    }
    if (line.startsWith(CELL_MARK)) {
      let end = after(start + 1, (next) => /^(?:\s|$)/.test(next.text));
      while (lines[end - 1]?.text.trim() === '') end--;
      return keyed(start, end, raw(start, end).slice(CELL_MARK.length));
    }
    const of = kind === 'code' ? undefined : FENCE_MARK.exec(line)?.[1];
    if (of === undefined) return [];
    // A Markdown formatter puts a blank line above the fence.
    const open = after(start + 1, (next) => next.kind === 'blank');
    const close = after(open + 1, (next) => next.kind === 'code');
    if (lines[open]?.kind !== 'fence' || lines[close]?.kind !== 'fence') return [];
    const indent = new RegExp(`^${/^\s*/.exec(lines[open].text)?.[0] ?? ''}`, 'gm');
    return { start, end: close + 1, of: of.trim(), text: raw(open + 1, close).replace(indent, '') };
  });
}

/** The text with each fenced other version blanked, so that every line keeps its number. */
export function withoutFencedVersions(text: string): string {
  const versions = findOtherVersions(text);
  if (versions.length === 0) return text;
  const { lines, eol } = scan(text);
  const fenced = versions.filter(({ end }) => lines[end - 1]?.kind === 'fence');
  const isInside = (index: number): boolean => fenced.some(({ start, end }) => index >= start && index < end);
  return lines.map((line, index) => (isInside(index) ? '' : line.text) + eol).join('');
}

/** One problem for each choice that a person has yet to make in this text. */
export function otherVersionProblems(file: string, text: string): Problem[] {
  return findOtherVersions(text).map(({ start }) => ({ file, line: start + 1, message: CHOOSE }));
}

/** Whether this problem asks a person to choose between two versions. */
export function isChoice({ message }: Problem): boolean {
  return message === CHOOSE;
}
