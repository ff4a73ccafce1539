import fs from 'node:fs';
import { resolve } from 'node:path';
import type { Action } from '../../core/guards/action.ts';
import { changesFolder, shellWords } from '../../core/guards/shell-words.ts';
import { inVault, placeOnDisk } from '../disk/places.mts';

/** An action as an agent tells of it: paths on disk, absolute or from the working folder. */
export interface Attempt {
  cwd: string;
  command?: string | null;
  writes?: { path: string; content: string | null }[];
}

/** The working folder, and each word as a path from there and from where the latest `cd` before it leads. */
function placesIn(cwd: string, command: string): Set<string> {
  const project = process.env.CLAUDE_PROJECT_DIR;
  const places = new Set([resolve(cwd)]);
  let [folder, previous] = [cwd, ''];
  for (const word of shellWords(command)) {
    const path = word
      .replace(/^\$(?:PWD\b|\{PWD\})/, '.')
      .replace(/^\$(?:CLAUDE_PROJECT_DIR\b|\{CLAUDE_PROJECT_DIR\})/, (name) => project ?? name);
    const place = placeOnDisk(folder, path);
    places.add(place).add(folder === cwd ? place : placeOnDisk(cwd, path));
    if (changesFolder(previous) && fs.existsSync(place)) folder = place;
    previous = word;
  }
  return places;
}

export function toAction(root: string, { cwd, command = null, writes = [] }: Attempt): Action {
  const locate = (path: string): string | null => inVault(root, placeOnDisk(cwd, path));
  return {
    places: [...placesIn(cwd, command ?? '')].flatMap((place) => inVault(root, place) ?? []),
    command,
    writes: writes.map(({ path, content }) => ({ path: locate(path), content })),
    tags: [],
  };
}
