import { codeSpanEnds } from './code-spans.ts';
import { runLength } from './cursor.ts';
import { forwardSearch } from './forward-search.ts';

export interface InlineLink {
  /** Offsets of the whole link, with an embed's `!`. */
  start: number;
  end: number;
  /** Empty for a link within the note. */
  path: string;
  /** With its leading `#`, as in `#Parent#Child` or `#^block`. Empty when there is none. */
  subpath: string;
  alias: string | null;
  embed: boolean;
  syntax: 'wiki' | 'markdown';
  /** Inside `%% %%`. */
  inComment: boolean;
}

/** What can start or end a link, or hide one. The search loop tells them apart by their last character. */
const MARK = /[\\`$%[\]]|<!--/g;
const WIKILINK_STOP = /\]\]|\[\[|[\r\n]/g;
const DESTINATION =
  /\([ \t]*(?:<([^<>\r\n]+)>|((?:[^\s()\\]|\\.|\([^\s()]*\)){1,4096}))(?:[ \t]+(?:"[^"\r\n]*"|'[^'\r\n]*'))?[ \t]*\)/y;
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

/** The internal links of one paragraph. In a comment block, a comment that never closes runs to the end. */
export function inlineLinks(text: string, endsInComment: boolean): InlineLink[] {
  const links: InlineLink[] = [];
  const brackets: number[] = [];
  const codeSpanEnd = codeSpanEnds(text);
  const nextCommentEnd = forwardSearch(text, '-->');
  let commentEnd = 0;
  let escaped = -1;
  let at = 0;

  const add = (link: InlineLink | null): void => {
    if (!link || (link.path === '' && link.subpath.length <= 1)) return;
    link.inComment = link.start < commentEnd;
    link.embed = link.start > 0 && text[link.start - 1] === '!';
    if (link.embed) link.start--;
    links.push(link);
  };

  for (;;) {
    MARK.lastIndex = at;
    if (!MARK.test(text)) return links;
    at = MARK.lastIndex;
    const mark = text[at - 1];
    const start = at - (mark === '-' ? '<!--'.length : 1);
    if (start === escaped) continue;
    switch (mark) {
      case '\\':
        escaped = at;
        break;
      case '`':
        at = Math.max(codeSpanEnd(start), start + runLength(text, start));
        break;
      case '$':
        at = mathEnd(text, start);
        break;
      case '-': {
        const close = nextCommentEnd(start + 2);
        if (close < Infinity) at = close + 3;
        else if (endsInComment && start >= commentEnd) return links;
        break;
      }
      case '%':
        if (text[at] === '%' && start >= commentEnd) {
          const close = text.indexOf('%%', ++at);
          if (close >= 0) commentEnd = close + 2;
          else if (endsInComment) commentEnd = text.length;
        }
        break;
      case '[': {
        const end = wikilinkEnd(text, start);
        if (end < 0) brackets.push(start);
        else {
          at = end;
          add(wikilink(text, start, end));
        }
        break;
      }
      default: {
        const bracket = brackets.pop();
        DESTINATION.lastIndex = at;
        const destination = bracket === undefined ? null : DESTINATION.exec(text);
        if (bracket === undefined || !destination) break;
        at = DESTINATION.lastIndex;
        add(
          markdownLink(bracket, at, destination[1] ?? destination[2] ?? '', text.slice(bracket + 1, start)),
        );
      }
    }
  }
}

/** Past the wikilink that opens here, or -1. The search stops at the next opening, which keeps a pass linear. */
function wikilinkEnd(text: string, start: number): number {
  if (!text.startsWith('[[', start)) return -1;
  WIKILINK_STOP.lastIndex = start + 1;
  return WIKILINK_STOP.test(text) && text[WIKILINK_STOP.lastIndex - 1] === ']' ? WIKILINK_STOP.lastIndex : -1;
}

/** Past the math that opens here, or else past the dollar sign. Prices such as `$5 and $6` are not math. */
function mathEnd(text: string, start: number): number {
  const delimiter = text[start + 1] === '$' ? '$$' : '$';
  const inside = start + delimiter.length;
  const close = text.indexOf(delimiter, inside);
  if (close < 0) return inside;
  const loose = /\s/.test(text.charAt(inside) + text.charAt(close - 1)) || /\d/.test(text.charAt(close + 1));
  return delimiter === '$' && loose ? inside : close + delimiter.length;
}

function linkTo(
  target: string,
  alias: string | null,
  syntax: InlineLink['syntax'],
  start: number,
  end: number,
): InlineLink {
  const hash = target.indexOf('#');
  const path = (hash < 0 ? target : target.slice(0, hash)).trim();
  const subpath = hash < 0 ? '' : target.slice(hash).trim();
  return { start, end, path, subpath, alias, embed: false, syntax, inComment: false };
}

function wikilink(text: string, start: number, end: number): InlineLink {
  const inside = text.slice(start + 2, end - 2);
  const pipe = inside.indexOf('|');
  // A pipe with nothing before it is part of the name.
  if (pipe <= 0) return linkTo(inside, null, 'wiki', start, end);
  const target = inside.slice(0, inside[pipe - 1] === '\\' ? pipe - 1 : pipe);
  return linkTo(target, inside.slice(pipe + 1).trim(), 'wiki', start, end);
}

function markdownLink(start: number, end: number, destination: string, label: string): InlineLink | null {
  if (EXTERNAL.test(destination)) return null;
  const link = linkTo(destination.replace(/\\([!-/:-@[-`{-~])/g, '$1'), label, 'markdown', start, end);
  link.path = percentDecoded(link.path);
  link.subpath = percentDecoded(link.subpath);
  return link;
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A name such as `100%.md` holds a percent sign of its own.
    return text.replaceAll('%20', ' ');
  }
}
