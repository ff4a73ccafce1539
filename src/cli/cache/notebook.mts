/** A conversation's notes, one to a line. The system appends each line whole, so hooks need no lock. */
import fs from 'node:fs';
import type { Note, Notebook } from '../../core/agents/conversation.ts';
import { shortHash } from '../../core/text/hash.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { cacheFile, keep } from './folder.mts';

export function diskNotebook(root: string, agent: string, conversation: string): Notebook {
  const file = cacheFile('conversation', root, agent, conversation);
  const lines = (): string[] => (file && ifPossible(() => fs.readFileSync(file, 'utf8').split('\n'))) || [];
  return {
    read: () => lines().flatMap(noteOn),
    add(note) {
      // Two hooks may note the same thing, and each has to find its own line.
      const json = JSON.stringify({ ...note, by: Math.random() });
      const line = `${shortHash(json)} ${json}`;
      if (file === null || !keep(file, `\n${line}`, 'a')) return null;
      const all = lines();
      return all.slice(0, Math.max(all.indexOf(line), 0)).flatMap(noteOn);
    },
  };
}

/** A damaged line is passed over. */
function noteOn(line: string): Note[] {
  const json = line.slice(line.indexOf(' ') + 1);
  return line.startsWith(`${shortHash(json)} `) ? [JSON.parse(json) as Note] : [];
}
