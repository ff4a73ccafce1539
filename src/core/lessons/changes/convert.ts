/** Writing an entry anew in another format, with nothing of it left behind. */
import { linesIn } from '../../markdown/sections.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { addField, addLabelled } from '../entries/edit-entry.ts';
import { fieldFor, proseOf, type Entry, type EntryField } from '../entries/entry.ts';
import { keyOfLabel } from '../entries/labels.ts';
import type { EntryValues } from '../entries/write-entry.ts';
import { isHistoryKey } from '../fields.ts';
import { runSteps, type Located, type Step } from './checked-change.ts';
import { insertEntry, type Insertion } from './insert.ts';
import { withSameTargets, type Place } from './move.ts';

/** The label of whatever had none: loose text and comments. */
export const NOTES = 'Notes';

/** Places what the entry says after `steps` have run on it. */
export function inAnotherFormat(
  vault: VaultAccess,
  { path, kind }: Pick<Insertion, 'path' | 'kind'>,
  steps: readonly Step[],
): Place {
  return (source, text) => {
    const ready = runSteps(vault.settings, source, steps);
    const { title, date, shape } = ready.entry;
    const fields = fieldsToCarry(ready.entry).map((field) => ({
      ...field,
      value: withSameTargets(field.value, source.file.path, path),
    }));
    const values: EntryValues = { date: date.value ?? '' };
    const rest: EntryField[] = [];
    for (const field of fields) {
      const { key } = field;
      if (key === null || isHistoryKey(key) || fieldFor(fields, key) !== field) rest.push(field);
      else if (key !== 'date') values[key] = field.value;
    }
    const added = insertEntry(vault, text, {
      path,
      kind,
      values: { ...values, title: title.value, id: source.lesson.id },
    });

    const notes = [proseOf(ready.entry), commentsIn(ready)].filter(Boolean).join('\n\n');
    const keep = (field: Pick<EntryField, 'key' | 'label' | 'value'>): Step => {
      return ({ file: { outline }, entry }) =>
        isHistoryKey(field.key) && (shape === 'row') !== (entry.shape === 'row')
          ? addField(outline, entry, field.key, field.value)
          : addLabelled(outline, entry, field);
    };
    const others = notes ? [...rest, { key: null, label: NOTES, value: notes }] : rest;
    return runSteps(vault.settings, added, others.map(keep));
  };
}

/** The fields that say something, without the entry's ids. */
export function fieldsToCarry({ fields, ownId }: Entry): EntryField[] {
  const filled = fields.filter(({ key, value }) => key !== 'id' && value !== '' && value !== ownId);
  // Under its own label, a table's "Status" or "Id" would be read as our line.
  return filled.map((field) =>
    field.within && !field.key && keyOfLabel(field.label)
      ? { ...field, label: `${field.label} in the table` }
      : field,
  );
}

/** The lines of the entry that belong to no field and no passage. */
export function commentsIn({ file, entry }: Located): string {
  if (entry.beside) return '';
  const lines = linesIn(file.outline, entry).fill('', 0, entry.bodyStart - entry.start);
  for (const { start, end } of [...entry.fields, ...entry.prose])
    lines.fill('', start - entry.start, end - entry.start);
  return lines.filter((line) => line.trim() !== '').join('\n');
}
