import fs from 'node:fs';
import { resolve } from 'node:path';
import type { ToolCall } from '../../core/agents/definition/protocol.ts';
import { PROJECT_VARIABLES } from '../../core/agents/supported/index.ts';
import type { Action } from '../../core/guards/check.ts';
import { changesFolder, shellWords } from '../../core/guards/shell-words.ts';
import { resolveDiskPath, vaultPathOf } from '../disk/paths.mts';

/** Expands a variable at the start of a word, if it names the working folder or the agent's project. */
function expandFolder(word: string): string {
  return word.replace(/^\$(?:(\w+)|\{(\w+)\})/, (written, bare?: string, braced?: string) => {
    const name = bare ?? braced ?? '';
    if (name === 'PWD') return '.';
    return PROJECT_VARIABLES.includes(name) ? (process.env[name] ?? written) : written;
  });
}

/**
 * The places that a command may touch: the working folder, and each word taken as a path. After a `cd`, a word is
 * tried both from the new folder and from the working folder.
 */
function placesIn(cwd: string, command: string): Set<string> {
  const places = new Set([resolve(cwd)]);
  let [folder, previous] = [cwd, ''];
  for (const word of shellWords(command)) {
    const path = expandFolder(word);
    const place = resolveDiskPath(folder, path);
    places.add(place).add(folder === cwd ? place : resolveDiskPath(cwd, path));
    if (changesFolder(previous) && fs.existsSync(place)) folder = place;
    previous = word;
  }
  return places;
}

/** Turns a tool call in the folder `cwd`, with its paths on disk, into an action with vault paths. */
export function toAction(root: string, cwd: string, { command, writes = [] }: ToolCall): Action {
  const locate = (path: string): string | null => vaultPathOf(root, resolveDiskPath(cwd, path));
  return {
    places: [...placesIn(cwd, command ?? '')].flatMap((place) => vaultPathOf(root, place) ?? []),
    command: command ?? null,
    writes: writes.map(({ path, content }) => ({ path: locate(path), content })),
    tags: [],
  };
}
