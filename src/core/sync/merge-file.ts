/** The merge of one file, which `resolve`, "Keep both" and the git merge driver share. */
import type { Versions } from './match.ts';
import { mergeText } from './merge-text.ts';
import { renumbered, type Note, type Renumbered } from './references.ts';
import type { Renumbering } from './renumber.ts';

/** `renumberings` are those of every file in the merge, since this one may mention their entries. */
export function mergeFile(
  note: Note,
  versions: Versions<string>,
  renumberings: readonly Renumbering[],
): Renumbered {
  const ours = renumbered(note, versions.ours, renumberings, 'ours');
  const theirs = renumbered(note, versions.theirs, renumberings, 'theirs');
  return {
    text: mergeText(note.path, note.kind, { ...versions, ours: ours.text, theirs: theirs.text }),
    doubtful: [...ours.doubtful, ...theirs.doubtful],
  };
}
