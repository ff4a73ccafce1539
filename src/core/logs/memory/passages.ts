/** Cuts a memory file into self-contained passages, which the rollup copies into the monthly or yearly file. */
import type { Line, Outline } from '../../markdown/outline.ts';
import { contentOf, scan } from '../../markdown/scan.ts';
import { isContent } from '../../markdown/sections.ts';
import { typeTag } from './read.ts';

/** A list item with all that is nested in it, or a paragraph with the list or code that it introduces. */
interface MemoryPassage {
  type: string | null;
  /** The headings above it, outermost first. */
  headings: { title: string; level: number }[];
  /** Its first line without marker or tag, and the rest indented to stand in a list item. */
  lines: string[];
}

/**
 * Escapes a fence or comment that never closes. It would hide the rest of this file, and of the file it is
 * copied to.
 */
function scanWithBlocksClosed(text: string): Outline {
  const outline = scan(text);
  if (!outline.unclosed) return outline;
  const at = outline.lines[outline.unclosed.index]?.start ?? 0;
  return scan(text.slice(0, at) + text.slice(at).replace(/^([-*+ \t]*)(<!--|%%|\$\$|```|~~~)/gm, '$1\\$2'));
}

/** A heading with nothing under it is a passage with no lines. */
export function readPassages(text: string): MemoryPassage[] {
  const passages: MemoryPassage[] = [];
  let headings: Line[] = [];
  let open: MemoryPassage | undefined;
  let [isItem, isLeadIn, isInFence, isAfterGap] = [false, false, false, false];
  const begin = (type: string | null, lines: string[]): MemoryPassage => {
    const passage = {
      type,
      headings: headings.map((line) => ({ title: contentOf(line), level: line.level })),
      lines,
    };
    passages.push(passage);
    return passage;
  };

  for (const line of scanWithBlocksClosed(text).lines) {
    const { kind, depth, level, text: written } = line;
    if (kind === 'underline' && depth === 0) continue;
    if (kind === 'heading' && depth === 0) {
      headings = [...headings.filter((above) => above.level < level), line];
      open = begin(null, []);
    } else if (isInFence || isContent(line) || (depth > 0 && kind !== 'blank')) {
      const { type, rest } = typeTag(line);
      const isJoined = kind === 'text' ? !isAfterGap : isLeadIn || (kind !== 'item' && !isAfterGap);
      if (
        open?.lines.length &&
        (isInFence || depth > 0 || (isJoined && (type === null || (isLeadIn && type !== 'lint'))))
      ) {
        open.lines.push(
          ...(isAfterGap ? [''] : []),
          isItem && depth > 0 && /^\s/.test(written) ? written : `  ${written}`,
        );
      } else {
        if (open?.lines.length === 0) passages.pop();
        isItem = kind === 'item';
        const isProse = isItem || (kind === 'text' && !rest.startsWith('|'));
        open = begin(type, isProse ? [rest] : ['', '', `  ${written}`]);
        isLeadIn = false;
      }
      if (depth === 0 && kind === 'text') isLeadIn = !isItem && /[:：]\W*$/.test(written.slice(-9));
      if (kind === 'fence' && depth === 0) isInFence = !isInFence;
    }
    isAfterGap = !isInFence && !isContent(line);
  }
  return passages;
}
