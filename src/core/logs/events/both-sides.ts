import { conflictSides, type Side } from '../../files/conflicts.ts';
import { addTo } from '../../maps.ts';
import type { EventBlock, EventReader } from './event.ts';

/** For a log with a git conflict: reads each side whole, and gives the runs of either. Null for any other log. */
export function conflictReader(text: string, readerOf: (text: string) => EventReader): EventReader | null {
  const sides = conflictSides(text);
  if (!sides) return null;
  const [ours, theirs] = [readerOf(sides.ours.text), readerOf(sides.theirs.text)];
  const reader: EventReader = {
    blocks: [],
    readSlice() {
      if (ours.readSlice() || theirs.readSlice()) return true;
      const own = ours.blocks.map((block) => placed(block, sides.ours));
      const others = notAmong(ours.blocks, theirs.blocks).map((block) => ({
        ...placed(block, sides.theirs),
        key: `${block.key} theirs`,
      }));
      reader.blocks = [...own, ...others].sort((a, b) => a.line - b.line);
      return false;
    },
  };
  return reader;
}

/** The block with the line numbers of the conflicted file. */
function placed(block: EventBlock, { fileLine }: Side): EventBlock {
  const lines = block.lines.map((each) => ({ ...each, line: fileLine(each.line) }));
  return { ...block, line: fileLine(block.line), lines };
}

function notAmong(known: readonly EventBlock[], blocks: readonly EventBlock[]): EventBlock[] {
  const identity = ({ day, type, finished, lines }: EventBlock): string =>
    JSON.stringify([day, type, finished, lines.map(({ tag, text }) => [tag, text])]);
  const unmatched = new Map<string, EventBlock[]>();
  for (const block of known) addTo(unmatched, identity(block), block);
  return blocks.filter((block) => !unmatched.get(identity(block))?.pop());
}
