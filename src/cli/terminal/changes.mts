import { maskedChanges, type Hunk } from '../../core/text/diff.ts';
import type { FileChange } from '../../core/vault/edits.ts';
import type { Block, TableRow } from './text.mts';
import { fileAndLine } from './wording.mts';

export function changesJson(
  changes: readonly FileChange[],
): { file: string; created: boolean; hunks: Hunk[] }[] {
  return changes.map((change) => ({
    file: change.file,
    created: change.before === null,
    hunks: maskedChanges(change.before, change.after),
  }));
}

/** Each run of changed lines under its `file:line`, with a blank line after it. */
export function changesText(changes: readonly FileChange[]): Block[] {
  return changesJson(changes).flatMap(({ file, created, hunks }) =>
    hunks.map(({ line, removed, added }): TableRow[] => [
      [{ text: `${fileAndLine({ file, line })}${created ? ' (new file)' : ''}`, tone: 'strong' }],
      ...marked('-', 'removed', removed),
      ...marked('+', 'added', added),
      [''],
    ]),
  );
}

function marked(sign: string, tone: 'removed' | 'added', lines: readonly string[]): TableRow[] {
  return lines.map((line) => [{ text: `${sign} ${line}`, tone }]);
}
