import { codeSpanEnds } from './code-spans.ts';
import { runLength } from './cursor.ts';
import { forwardSearch } from './forward-search.ts';
import { lineIndexAt, scan } from './scan.ts';

/** The text without its `%%` and HTML comments. What only looks like one, in code or frontmatter, stays. */
export function withoutComments(text: string): string {
  const { lines } = scan(text);
  const marks = /\\.|`|%%|<!--/g;
  let [kept, done, index, paragraphEnd] = ['', 0, 0, 0];
  let spans: { index: number; endOf: (start: number) => number } | undefined;
  const nextCloser = { '%%': forwardSearch(text, '%%'), '-->': forwardSearch(text, '-->') };
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index: at } = match;
    index = lineIndexAt(lines, at, index);
    const line = lines[index];
    if (!line || mark.startsWith('\\') || /code|fence|frontmatter/.test(line.kind)) continue;
    if (mark === '`') {
      if (spans?.index !== index) spans = { index, endOf: codeSpanEnds(line.text) };
      marks.lastIndex = Math.max(line.start + spans.endOf(at - line.start), at + runLength(text, at));
      continue;
    }
    const closer = mark === '%%' ? mark : '-->';
    const close = nextCloser[closer](marks.lastIndex);
    // A comment that starts its line may run to the end of the note. One inside a line must close within its paragraph.
    paragraphEnd = Math.max(paragraphEnd, index + 1);
    while (/text|item|quote|comment/.test(lines[paragraphEnd]?.kind ?? '')) paragraphEnd++;
    if (line.kind !== 'comment' && close >= (lines[paragraphEnd]?.start ?? text.length)) continue;
    kept += text.slice(done, at);
    marks.lastIndex = done = Math.min(text.length, close + closer.length);
  }
  return kept + text.slice(done);
}
