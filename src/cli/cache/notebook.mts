/** A conversation's notes, one to a line. The system appends each line whole, so hooks need no lock. */
import type { Note, Notebook } from '../../core/agents/conversation.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { fs } from '../disk/fs.mts';
import { checksum } from './checksum.mts';
import { cacheFiles, keep } from './folder.mts';

export function diskNotebook<Kind = Note>(root: string, agent: string, conversation: string): Notebook<Kind> {
  const file = cacheFiles(root, agent)(conversation);
  const lines = (): string[] => (file && ifPossible(() => fs.readFileSync(file, 'utf8').split('\n'))) || [];
  return {
    read: () => lines().flatMap(noteOn<Kind>),
    add(note) {
      // Two hooks may note the same thing, and each has to find its own line.
      const json = JSON.stringify({ ...note, by: Math.random() });
      const line = `${checksum(json)} ${json}`;
      if (file === null || !keep(file, `\n${line}`, 'a')) return null;
      const all = lines();
      return all.slice(0, Math.max(all.indexOf(line), 0)).flatMap(noteOn<Kind>);
    },
  };
}

/** A damaged line is passed over. */
function noteOn<Kind>(line: string): Kind[] {
  const json = line.slice(line.indexOf(' ') + 1);
  return line.startsWith(`${checksum(json)} `) ? [JSON.parse(json) as Kind] : [];
}
