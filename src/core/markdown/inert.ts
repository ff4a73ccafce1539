import { codeSpanEnds } from './code-spans.ts';
import type { Line } from './outline.ts';
import { scan } from './scan.ts';

/** Indentation, and the markers of quotes and list items. */
const PREFIX = /^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,64}/;
/** Renderers drop what is nested too deeply. */
const MAX_PREFIX = 60;
const OPENING_FENCE = /^(?:(`{3,})[^`]*|(~{3,})[^]*)$/;
const INDENT = /^(?: {4}| {0,3}\t)/;
/** What must not start a line: a heading's `#`, an underline, or the `=` of a Dataview query. */
const LEADING_MARKUP = /^(?:#{1,6}(?:\s|$)|-+$|=+$|=(?!=))/;
const TABLE_DIVIDER = /^[-:| \t>]+$/;

const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const TOKEN = new RegExp(
  [
    String.raw`\\(${PUNCTUATION.source})`,
    String.raw`!?(\[\[[^[\]<\x60]+\]\])`,
    String.raw`!?\[([^[\]]*)\]\((<[^<>[\]]+>|(?:[^\s()<>[\]]|\([^\s()<>[\]]*\)){1,2048})\)`,
    String.raw`<(https?://[^\s<>]+)>`,
    String.raw`\x60+|~{3,}|%{2,}|[<[$^]|!(?=[![])|&(?=#?\w+;)`,
  ].join('|'),
  'g',
);
const SAFE_DESTINATION = /^(?:https?:|mailto:|[^:]*$)/i;

interface CodeBlock {
  code: string[];
  /** The index of the line after it. */
  end: number;
}

/**
 * Markdown that is safe to hand to a renderer, whoever wrote it. Emphasis, lists, quotes, tables, links and code
 * render; everything else shows as it was typed. Embeds and images become links, and code loses its language.
 *
 * It must hold even if the renderer reads the text differently than we do. So code blocks are written at the
 * margin, where all parsers agree, and nothing outside them could open code, HTML, math or a comment.
 */
export function inertMarkdown(text: string): string {
  const { lines } = scan(text);
  const parts: string[] = [];
  let prose: string[] = [];
  let outdent = 0;
  let fencesClose = true;

  for (let index = 0, line = lines[0]; line; line = lines[index]) {
    const fenced: CodeBlock | 'unclosed' | null = fencesClose ? fencedCode(lines, index) : null;
    if (fenced === 'unclosed') fencesClose = false;
    const block = fenced === 'unclosed' ? null : (fenced ?? indentedCode(lines, index));
    if (block) {
      parts.push(withWholeTables(prose), fence(block.code));
      prose = [];
      // The list that held the code has ended, so what remains of its item moves to the margin too.
      outdent = Infinity;
    } else {
      if (line.text.trim() !== '') outdent = Math.min(outdent, line.text.search(/[^ \t]/));
      prose.push(inertLine(line.text.slice(outdent).trimEnd()));
    }
    index = block ? block.end : index + 1;
  }
  return [...parts, withWholeTables(prose)].join('\n');
}

function prefixOf(text: string): string {
  return PREFIX.exec(text)?.[0] ?? '';
}

function fencedCode(lines: readonly Line[], index: number): CodeBlock | 'unclosed' | null {
  const opening = lines[index]?.text ?? '';
  const prefix = prefixOf(opening);
  const [, backticks, tildes] = OPENING_FENCE.exec(opening.slice(prefix.length)) ?? [];
  const marker = backticks ?? tildes;
  if (marker === undefined) return null;

  const margin = new RegExp(`^[ \\t${prefix.includes('>') ? '>' : ''}]{0,${prefix.length}}`);
  const code: string[] = [];
  for (let end = index + 1; end < lines.length; end++) {
    const text = (lines[end]?.text ?? '').replace(margin, '');
    const closing = /^ {0,3}(`+|~+)[ \t]*$/.exec(text)?.[1];
    if (closing?.startsWith(marker)) return { code, end: end + 1 };
    code.push(text);
  }
  return 'unclosed';
}

function indentedCode(lines: readonly Line[], index: number): CodeBlock | null {
  const code: string[] = [];
  for (
    let line = lines[index];
    line?.kind === 'code' && INDENT.test(line.text);
    line = lines[index + code.length]
  ) {
    code.push(line.text.replace(INDENT, ''));
  }
  return code.length > 0 ? { code, end: index + code.length } : null;
}

function fence(code: readonly string[]): string {
  const text = withoutQuery(code.join('\n'));
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marker = '`'.repeat(longest + 1);
  return `\n${marker}\n${text}\n${marker}\n`;
}

function inertLine(text: string): string {
  const prefix = prefixOf(text);
  if (prefix.length > MAX_PREFIX) return asText(text.trim());
  const content = text.slice(prefix.length);
  const literal = LEADING_MARKUP.test(content) ? 1 : 0;
  return prefix + asText(content.slice(0, literal)) + inertInline(content.slice(literal));
}

function cellCount(row: string): number {
  return row
    .slice(prefixOf(row).length)
    .replace(/^\||\|$/g, '')
    .replaceAll('\\|', '')
    .split('|').length;
}

/** A renderer drops the cells beyond a table's width, so a table with such a row stays text. */
function withWholeTables(lines: readonly string[]): string {
  let widest = 0;
  return [...lines]
    .reverse()
    .map((line) => {
      const cells = cellCount(line);
      const cutsRows = cells < widest && TABLE_DIVIDER.test(line) && /[|:]/.test(line);
      widest = line === '' ? 0 : Math.max(widest, cells);
      return cutsRows ? line.replaceAll('-', asText) : line;
    })
    .reverse()
    .join('\n');
}

/** Punctuation as character references, which no renderer reads as markup. */
function asText(text: string): string {
  return text.replace(PUNCTUATION, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Dataview runs any code that starts with `=` or `$=`. An invisible word joiner goes before those. */
function withoutQuery(code: string): string {
  return code.replace(/^\s*(?=\$?=)/, '$&\u2060');
}

/**
 * One line in which only emphasis, links and code are markup. Code becomes a `code` element of our own:
 * with no backtick left, a renderer cannot pair them differently than we did.
 */
function inertInline(text: string): string {
  const codeSpanEnd = codeSpanEnds(text);
  let result = '';
  let at = 0;
  for (;;) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match) return result + text.slice(at);
    const [token] = match;
    result += text.slice(at, match.index);
    at = match.index + token.length;

    const spanEnd = token.startsWith('`') ? codeSpanEnd(match.index) : -1;
    if (spanEnd >= 0) {
      const code = text.slice(at, spanEnd - token.length).replace(/^ (.+) $/, '$1');
      result += `<code>${asText(withoutQuery(code))}</code>`;
      at = spanEnd;
    } else {
      result += inertToken(match);
      // A parenthesis straight after a wikilink would make it the label of a link that we have not checked.
      if (match[2] && text[at] === '(') result += asText(text.charAt(at++));
    }
  }
}

function inertToken([token, escaped, wikilink, label = '', destination, address]: RegExpExecArray): string {
  if (wikilink) return wikilink.includes('%%') ? asText(wikilink) : wikilink;
  const target = address ?? destination?.replace(/^<|>$/g, '');
  if (target === undefined || !SAFE_DESTINATION.test(target)) return asText(escaped ?? token);
  const encoded = target
    .replace(/%(?![\da-f]{2})|[\s"$<>[\\\]^`|]/gi, encodeURIComponent)
    .replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'))
    .replaceAll('&', '&amp;');
  return `[${label.trim() === '' ? asText(target) : inertLabel(label)}](${encoded})`;
}

function inertLabel(label: string): string {
  return inertInline(label).replace(/\\$/, asText);
}
