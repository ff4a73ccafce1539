import { notSecretIn, redact } from '../../core/text/secrets.ts';
import { printable } from './printable.mts';

const TONES = { strong: 1, faint: 2, removed: 31, added: 32, notice: 33 };

type Cell = string | { text: string; tone: keyof typeof TONES };
export type TableRow = Cell[];
/** A piece of output: text, or a table whose last column may hold several lines. `renderText` does all escaping. */
export type Block = string | TableRow[];

const GAP = 2;
const LINE_BREAK = printable('\n');
const PRINTABLE_ASCII = /^[ -~]*$/;
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}\p{Emoji_Presentation}]/u;

/** What the files that were read call harmless. Output is masked again as it is printed, and must spare it too. */
let notSecret = '';

export function learnNotSecret(fileText: string): void {
  const fingerprints = notSecretIn(fileText);
  if (!notSecret.includes(fingerprints)) notSecret += ` ${fingerprints}`;
}

/** All output for people passes through here, so that no secret and no control character gets out. */
export function renderText(blocks: readonly Block[], colour: boolean): string {
  return blocks
    .flatMap((block) => (typeof block === 'string' ? safeLines(block) : tableLines(block, colour)))
    .map((line) => `${line}\n`)
    .join('');
}

/** JSON with secrets masked, since agents read it into their transcripts, and with unprintable characters escaped. */
export function renderJson(value: unknown): string {
  const masked = (_key: string, item: unknown): unknown =>
    typeof item === 'string' ? redact(item, notSecret) : item;
  return printable(JSON.stringify(value, masked));
}

function safeLines(text: string): string[] {
  return redact(text, notSecret)
    .split(/\r?\n/)
    .map((line) => printable(line.replaceAll('\t', '    ')));
}

function tableLines(rows: readonly TableRow[], colour: boolean): string[] {
  const widths: number[] = [];
  const measure = (cell: Cell, column: number): { text: string; width: number } => {
    const text = safeLines(textOf(cell)).join(LINE_BREAK);
    const width = widthOf(text);
    widths[column] = Math.max(widths[column] ?? 0, width);
    return { text: painted(text, cell, colour), width };
  };
  const leading = rows.map((row) => row.slice(0, -1).map(measure));
  const lines: string[] = [];
  rows.forEach((row, index) => {
    const last = row.at(-1);
    if (last === undefined) return;
    let start = '';
    let indent = 0;
    leading[index]?.forEach(({ text, width }, column) => {
      const room = (widths[column] ?? 0) + GAP;
      start += text + ' '.repeat(room - width);
      indent += room;
    });
    for (const line of safeLines(textOf(last))) {
      lines.push((start + painted(line, last, colour)).trimEnd());
      start = ' '.repeat(indent);
    }
  });
  return lines;
}

function textOf(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

function painted(line: string, cell: Cell, colour: boolean): string {
  return colour && typeof cell !== 'string' ? `\u001b[${TONES[cell.tone]}m${line}\u001b[0m` : line;
}

/** The width of text in terminal cells: an accent takes none, and a CJK character or an emoji two. */
function widthOf(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  return [...text.replace(/[\p{Mn}\p{Cf}]/gu, '')].reduce((sum, each) => sum + (WIDE.test(each) ? 2 : 1), 0);
}
