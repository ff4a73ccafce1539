import { inlineLinks } from '../markdown/inline-links.ts';

/** A place in a log line that names a note. */
export interface Mention {
  start: number;
  end: number;
  /** As written. */
  path: string;
  subpath: string;
  /** What to show in its place. */
  label: string;
}

const PATH_END = /\.md(?![\p{L}\d/]|\.\p{L})/giu;
const WORD = /[^\s`"'“‘([{<*,;:=]+/g;
const LONGEST_PATH = 260;
const MOST_WORDS = 16;

/** Where the path that ends at `end` starts. It may hold spaces, so the longest that is a note wins. */
function pathStart(
  text: string,
  from: number,
  end: number,
  isNote: (path: string) => boolean,
): number | null {
  const offset = Math.max(from, end - LONGEST_PATH);
  const before = text.slice(offset, end);
  if (/:\/\/\S*$/.test(before)) return null;
  const quote = text[end];
  const opening = quote === '`' || quote === '"' ? before.lastIndexOf(quote) : -1;
  if (opening >= 0) return offset + opening + 1;
  const starts = [...before.matchAll(WORD)].slice(-MOST_WORDS).map(({ index }) => offset + index);
  // In "Old name.md -> New name.md" the old note no longer exists, so take everything before the arrow.
  const isMove = offset === 0 && /^\s(?:->|→)\s/.test(text.slice(end, end + 4)) && !/[:;,]/.test(before);
  if (isMove) return /^(?:moved|renamed|archived)\s/i.exec(before)?.[0].length ?? 0;
  return starts.find((start) => isNote(text.slice(start, end))) ?? starts.at(-1) ?? null;
}

/** The links and `.md` paths of one line, in order. `file` is a path that the line is known to hold. */
export function findMentions(text: string, isNote: (path: string) => boolean, file?: string): Mention[] {
  const mentions: Mention[] = [];
  const addPath = (start: number, end: number): void => {
    const path = text.slice(start, end);
    mentions.push({ start, end, path, subpath: '', label: path });
  };
  const addPaths = (from: number, to: number): void => {
    for (const { index } of text.slice(from, to).matchAll(PATH_END)) {
      const end = from + index + '.md'.length;
      const start = pathStart(text, Math.max(from, mentions.at(-1)?.end ?? 0), end, isNote);
      if (start !== null && end - start > '.md'.length) addPath(start, end);
    }
  };

  const fileAt = file ? text.indexOf(file) : -1;
  if (file && fileAt >= 0) addPath(fileAt, fileAt + file.length);
  const offset = mentions[0]?.end ?? 0;
  let from = offset;
  for (const link of inlineLinks(text.slice(offset), false)) {
    const { path, subpath, alias } = link;
    if (offset + link.start < from) continue;
    addPaths(from, offset + link.start);
    from = offset + link.end;
    mentions.push({ start: offset + link.start, end: from, path, subpath, label: alias || path + subpath });
  }
  addPaths(from, text.length);
  return mentions;
}
