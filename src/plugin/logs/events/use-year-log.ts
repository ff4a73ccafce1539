import { useEffect, useMemo, useState } from 'preact/hooks';
import { newestFirst, type EventBlock } from '../../../core/logs/events/event.ts';
import { createEventReader, readToEnd } from '../../../core/logs/events/read.ts';
import type { VaultAccess } from '../../../core/vault/access.ts';

interface YearBlocks {
  file: string;
  /** Newest first. */
  blocks: EventBlock[];
  complete: boolean;
}

/**
 * The top of a log at once, and all of it once that is painted. When the file changes, the old blocks stay
 * until the new ones are all read, so that the list keeps its place.
 */
export function useYearLog(vault: VaultAccess, file: string, text: string): YearBlocks {
  const { reader, top } = useMemo(() => {
    const reader = createEventReader(file, text);
    const complete = !reader.readSlice();
    const blocks = [...reader.blocks];
    // The block that we stopped in is still growing, and its closing line may yet come.
    const last = complete ? undefined : blocks.pop();
    if (last) blocks.push({ ...last, lines: [...last.lines], finished: true });
    return { reader, top: { file, blocks: newestFirst(blocks), complete } };
  }, [file, text]);
  const [whole, setWhole] = useState<YearBlocks | null>(null);

  useEffect(() => {
    let wanted = true;
    void readToEnd(vault, reader, () => wanted).then((blocks) => {
      if (wanted) setWhole({ file, blocks: newestFirst(blocks), complete: true });
    });
    return () => {
      wanted = false;
    };
  }, [vault, file, reader]);

  return !top.complete && whole?.file === file ? whole : top;
}
