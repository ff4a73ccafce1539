import { atOnce, STEP_LINES, type Steps } from '../steps.ts';
import { inlineLinks, type InlineLink } from './inline-links.ts';
import type { Line, LineKind, Outline } from './outline.ts';
import { lineIndexAt } from './scan.ts';

/** A link into the vault. Its offsets are in the file. */
export interface Link extends InlineLink {
  /** From 1. */
  line: number;
}

const WITH_LINKS: ReadonlySet<LineKind> = new Set([
  'text',
  'heading',
  'item',
  'quote',
  'comment',
  'frontmatter',
]);
/** Every internal link holds one of these, so a paragraph without one need not be read. */
const SIGN_OF_LINK = /\[\[|\]\((?![a-z]{2,20}:)/g;
const QUOTED_BLOCK_START = /^[>\s]*(?:$|[-*+#|]|\d{1,9}[.)])/;

/** Every internal link and embed, in order. Code, math and HTML comments hold none. */
export function findLinks(outline: Outline): Link[] {
  return atOnce(findLinksInSteps(outline, () => true));
}

export function* findLinksInSteps(
  { text, lines }: Outline,
  isWanted: (link: Link) => boolean,
): Steps<Link[]> {
  const links: Link[] = [];
  let index = 0;
  let paragraphs = 0;
  for (let sign = nextSignOfLink(text, 0); sign >= 0;) {
    index = lineIndexAt(lines, sign, index);
    let top = index;
    while (top > 0 && sameParagraph(lines[top - 1], lines[top])) top--;
    while (sameParagraph(lines[index], lines[index + 1])) index++;
    const first = lines[top];
    const last = lines[index];
    if (!first || !last) break;

    const end = last.start + last.text.length;
    for (const link of paragraphLinks(text.slice(first.start, end), first, last)) {
      top = lineIndexAt(lines, first.start + link.start, top);
      const found = withFileOffsets(link, first.start, top + 1);
      if (isWanted(found)) links.push(found);
    }
    if (++paragraphs % STEP_LINES === 0) yield;
    sign = nextSignOfLink(text, end);
  }
  return links;
}

function paragraphLinks(text: string, first: Line, last: Line): InlineLink[] {
  if (!WITH_LINKS.has(first.kind)) return [];
  const links =
    first.kind === 'frontmatter' ? propertyLinks(text) : inlineLinks(text, last.kind === 'comment');
  return links.length > 1 ? links.sort((a, b) => a.start - b.start) : links;
}

function nextSignOfLink(text: string, from: number): number {
  SIGN_OF_LINK.lastIndex = from;
  return SIGN_OF_LINK.test(text) ? SIGN_OF_LINK.lastIndex - 2 : -1;
}

/** Copies field by field, which over a whole vault is several times faster than a spread. */
function withFileOffsets(link: InlineLink, offset: number, line: number): Link {
  const { start, end, path, subpath, alias, embed, syntax, inComment } = link;
  return { start: start + offset, end: end + offset, path, subpath, alias, embed, syntax, inComment, line };
}

/** Whether a code span or a comment could run from one line into the next. */
function sameParagraph(above: Line | undefined, line: Line | undefined): boolean {
  if (!above || !line || above.kind === 'frontmatter' || !WITH_LINKS.has(above.kind)) return false;
  if (line.kind === 'comment') return true;
  if (above.kind === 'heading' || above.kind === 'comment') return false;
  if (line.kind === 'quote') return above.kind === 'quote' && !QUOTED_BLOCK_START.test(line.text);
  return line.kind === 'text' && line.text[line.contentAt] !== '|';
}

/** In frontmatter, a link counts when it is the whole of a quoted value. */
function propertyLinks(text: string): InlineLink[] {
  if (text.trimStart().startsWith('#')) return [];
  return inlineLinks(text, false).flatMap((link) => {
    const quote = text[link.start - 1];
    if ((quote !== '"' && quote !== "'") || text[link.end] !== quote) return [];
    const unquoted = (value: string): string => value.replaceAll(quote === '"' ? '\\"' : "''", quote);
    const alias = link.alias && unquoted(link.alias);
    return { ...link, path: unquoted(link.path), subpath: unquoted(link.subpath), alias };
  });
}

/** A heading for comparing with a link: as in Obsidian, case is ignored and punctuation counts as a space. */
export function headingKey(heading: string): string {
  return heading
    .normalize('NFC')
    .replace(/[\s!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** The heading as it may follow `#` in a wikilink. It has the same key, and nothing that could end the link. */
export function headingAnchor(heading: string): string {
  return heading
    .replace(/[:#|^\\[\]`<>]|%%/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
