/** The usual way to retire an entry: it stays where it is, and gains a mark. */
import { lineAt } from '../../markdown/sections.ts';
import { addFirstField, removeLastField, replaceSpan } from './edit-entry.ts';
import type { Entry, EntryField } from './entry.ts';
import { escapeEnclosed } from './escape.ts';
import type { EntryStep, Retirement } from './format.ts';
import { readDatedNote } from './read-entry.ts';

export const RETIRED_STATUS = /^retired\b/i;

export function isRetiredStatus({ key, value }: EntryField): boolean {
  return key === 'status' && RETIRED_STATUS.test(value);
}

/** A `Retired` line, unless it says "no". */
export function retiredLine({ fields }: Entry): EntryField | undefined {
  return fields.find(({ key, value }) => key === 'retired' && !/^(?:no|false|)$/i.test(value));
}

export const MARK_IN_PLACE: Retirement = {
  read(entry) {
    const status = entry.fields.find(isRetiredStatus);
    if (status) return readDatedNote(status.value.replace(RETIRED_STATUS, ''));
    const line = retiredLine(entry);
    return line ? readDatedNote(line.value) : (entry.retired?.value ?? null);
  },
  mark: (_entry, day, reason) => [addMark(day, reason)],
  unmark: [
    ({ file: { outline }, entry: { retired } }) =>
      retired?.span ? replaceSpan(outline, retired.span, '') : outline.text,
    removeLastField(({ key }) => key === 'retired'),
    removeLastField(isRetiredStatus),
  ],
};

/**
 * A list item gains a prefix. Any other entry gains a `Status` line, or a `Retired` line if it has a status
 * of its own.
 */
function addMark(day: string, reason: string): EntryStep {
  return ({ file: { outline }, entry }) => {
    if (entry.shape === 'item') {
      const { start, contentAt } = lineAt(outline, entry.start);
      const at = start + contentAt;
      return replaceSpan(outline, { from: at, to: at }, `(Retired ${day}: ${escapeEnclosed(reason)}) `);
    }
    return entry.fields.some(({ key }) => key === 'status')
      ? addFirstField(outline, entry, 'retired', `${day}: ${reason}`)
      : addFirstField(outline, entry, 'status', `retired ${day}: ${reason}`);
  };
}
