import type { Link } from './links.ts';
import type { Outline } from './outline.ts';

export interface NewTarget {
  /** `note` and `alias` replace the path, and `alias` keeps the old path as the label. */
  kind: 'note' | 'alias' | 'subpath';
  /** The link's new path, or for `subpath` its new `#Heading` or `#^block`. */
  replacement: string;
}

/** The link's text with its target changed. Its label, its other parts and its syntax stay. */
export function retargetedLink(outline: Outline, link: Link, target: NewTarget): string {
  return (link.syntax === 'wiki' ? retargetedWikilink : retargetedMarkdownLink)(outline, link, target);
}

/** A target as written, with either its path or its subpath replaced. */
function retargeted(written: string, kind: NewTarget['kind'], replacement: string): string {
  const hash = written.includes('#') ? written.indexOf('#') : written.length;
  return kind === 'subpath' ? written.slice(0, hash) + replacement : replacement + written.slice(hash);
}

function retargetedWikilink(outline: Outline, link: Link, { kind, replacement }: NewTarget): string {
  const opening = link.embed ? '![[' : '[[';
  const inside = outline.text.slice(link.start + opening.length, link.end - 2);
  const written = link.alias === null ? inside : inside.slice(0, inside.search(/\\?\|/));
  const target = retargeted(written, kind, quotedFor(outline, link, replacement));
  if (kind !== 'alias' || link.alias !== null) return `${opening}${target}${inside.slice(written.length)}]]`;
  const pipe = isInTable(outline, link) ? '\\|' : '|';
  return `${opening}${target}${pipe}${quotedFor(outline, link, link.path)}]]`;
}

function retargetedMarkdownLink(outline: Outline, link: Link, { kind, replacement }: NewTarget): string {
  const whole = outline.text.slice(link.start, link.end);
  const labelEnd = `${link.embed ? '!' : ''}[${link.alias ?? ''}](`.length;
  const [lead = ''] = /^\s*<?/.exec(whole.slice(labelEnd)) ?? [];
  const start = labelEnd + lead.length;
  const inBrackets = lead.endsWith('<');
  const [written = ''] = whole.slice(start, -1).split(inBrackets ? '>' : /\s/, 1);
  const encoded = replacement.replace(inBrackets ? /[%<>]/g : /[%<>() ]/g, percentEncoded);
  const target = retargeted(written, kind, quotedFor(outline, link, encoded));
  return whole.slice(0, start) + target + whole.slice(start + written.length);
}

function percentEncoded(mark: string): string {
  return `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** In frontmatter a link stands in quotes, which a quote in the new text must not end. */
function quotedFor({ text, lines }: Outline, link: Link, value: string): string {
  if (lines[link.line - 1]?.kind !== 'frontmatter') return value;
  return text[link.end] === "'" ? value.replaceAll("'", "''") : value.replace(/["\\]/g, '\\$&');
}

/** Whether a table's row of dashes stands just below the link, or above it with no gap. */
function isInTable({ lines }: Outline, link: Link): boolean {
  for (let index = link.line; index >= 0; index--) {
    const text = lines[index]?.text ?? '';
    if (/^[-|:>\s]+$/.test(text) && text.includes('|') && text.includes('-')) return true;
    if (index < link.line && text.trim() === '') return false;
  }
  return false;
}
