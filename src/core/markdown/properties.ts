/**
 * Reads a note's properties as text, each with its place. A hook has no YAML parser, and an edit needs the place. It
 * also reads what a parser would refuse, such as a colon in a value with no quotes.
 */
import type { Outline } from './outline.ts';
import type { LineRange } from './sections.ts';

export interface Property extends LineRange {
  name: string;
  /** A list has a line for each item, starting with a dash. */
  value: string;
  isList: boolean;
  /** From after the colon to the end of the value, by offset in the file. */
  span: { from: number; to: number };
}

const NAME = /^(["']?)([\p{L}\d_][^:"']{0,60})\1:(?=\s|$)/u;
const QUOTED = /^"((?:\\[^]|[^"\\])*)"|^'((?:''|[^'])*)'/;
const FLOW_ITEM = /"(?:\\.|[^"\\])*"|'(?:''|[^'])*'|[^,\s][^,]*/g;

/** The top-level properties, and in place of `metadata` those under it. */
export function readProperties({ lines }: Pick<Outline, 'lines'>): Property[] {
  let end = 0;
  while (lines[end]?.kind === 'frontmatter') end++;
  const within = (range: LineRange, indent: number): Property[] => {
    const found: Property[] = [];
    for (let start = range.start; start < range.end; start++) {
      const line = lines[start];
      const name = line && NAME.exec(line.text.slice(indent));
      if (!name) continue;
      let last = start;
      for (let at = start + 1; at < range.end; at++) {
        const text = lines[at]?.text.slice(indent) ?? '';
        if (!/^(?:\s|-\s|#|$)/.test(text)) break;
        if (/^(?!#)\s*\S/.test(text)) last = at;
      }
      const below = lines.slice(start + 1, last + 1);
      const first = line.text.slice(indent + name[0].length);
      const label = name[2]?.trim() ?? '';
      if (label === 'metadata' && indent === 0 && below[0]) {
        found.push(...within({ start: start + 1, end: last + 1 }, below[0].text.search(/\S|$/)));
      } else {
        const final = below.at(-1) ?? line;
        const span = { from: line.start + indent + name[0].length, to: final.start + final.text.length };
        const rest = below.map(({ text }) => text);
        found.push({ name: label, ...valueOf(first.trim(), rest), span, start, end: last + 1 });
      }
      start = last;
    }
    return found;
  };
  return within({ start: 1, end: end - 1 }, 0);
}

function valueOf(first: string, below: string[]): Pick<Property, 'value' | 'isList'> {
  const list = (items: string[]): Pick<Property, 'value' | 'isList'> => ({
    value: items.map((item) => `- ${scalar(item)}`).join('\n'),
    isList: true,
  });
  if (/^[|>][-+\d]{0,2}(?:\s+#.*)?$/.test(first)) {
    const indent = below.find((text) => text.trim())?.search(/\S/);
    const block = below.map((text) => text.slice(indent)).join('\n');
    return { value: (first[0] === '>' ? folded(block) : block).trim(), isList: false };
  }
  const text = [first, ...below.filter((line) => !/^\s*#/.test(line))].join('\n').trim();
  if (/^(?:#[^\n]*\s+)?-\s/.test(text) && !first.startsWith('-'))
    return list(text.split(/^\s*-\s/m).slice(1));
  // `[[A note]]` is meant as a link, and `[One phrase]` as a placeholder.
  if (/^\[(?!\[)[^]*\]$/.test(text) && /^\[\s*\]|[,"']/.test(text))
    return list(folded(text.slice(1, -1)).match(FLOW_ITEM) ?? []);
  return { value: scalar(text), isList: false };
}

function scalar(written: string): string {
  const text = folded(written.trim());
  const [whole = '', double, single] = QUOTED.exec(text) ?? [];
  if (whole === '' || !/^(?:\s+#.*)?$/.test(text.slice(whole.length)))
    return text.replace(/(?:^|\s)#\s.*|^(?:null|~)$/, '').trim();
  return (single?.replaceAll("''", "'") ?? double?.replace(/\\(u[\da-f]{4}|[^])/gi, unescaped) ?? '').trim();
}

function unescaped(_escape: string, code: string): string {
  if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
  return code === 'n' ? '\n' : code === 't' ? '\t' : code;
}

/** A line break is a space, and a blank line is a line break. */
function folded(text: string): string {
  return text
    .split(/\n\s*\n/)
    .map((paragraph) =>
      paragraph
        .split('\n')
        .map((line) => line.trim())
        .join(' '),
    )
    .join('\n');
}

/** What follows the colon, so that any YAML parser and `readProperties` read the value back. */
export function propertyText(value: string | readonly string[]): string {
  const isPlain =
    typeof value === 'string' && /^(?:\d{4}-\d\d-\d\d|\p{L}[\p{L}\d,.()-]* [\p{L}\d ,.()-]+)$/u.test(value);
  return ` ${isPlain ? value : JSON.stringify(value)}`;
}
