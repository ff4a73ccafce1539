/** Turns a tool call, with its paths on disk, into an action with vault paths. */
import { dirname, join, resolve } from 'node:path';
import type { ToolCall } from '../../core/agents/definition/protocol.ts';
import { PROJECT_VARIABLES } from '../../core/agents/supported/index.ts';
import type { Action, Reach } from '../../core/guards/action.ts';
import {
  LONGEST_PATH,
  type Folder,
  type PathWord,
  type Script,
  type Step,
} from '../../core/guards/shell/script.ts';
import { getOrCreate } from '../../core/maps.ts';
import { fs } from '../disk/fs.mts';
import { resolveDiskPath } from '../disk/paths.mts';
import { placeInVault } from '../disk/worktrees.mts';
import { expandBraces, isGlob, openDisk, type Disk } from './places.mts';

export interface ActionOnDisk extends Action {
  /** The folder on disk where the command's own `cd`s leave the shell. With none, the working folder. */
  folderAfter: string;
}

/** How many folders are kept in mind after `cd`s that may have failed. */
const MOST_FOLDERS = 4;
/** A step that names more paths than can be looked up quickly is taken to reach every workflow. */
const LOOKUPS = { inAll: 5000, thenPerStep: 50, characters: 50, forGlob: 10 };

export async function toAction(root: string, cwd: string, call: ToolCall): Promise<ActionOnDisk> {
  const { command = null, reads = [] } = call;
  const locate = (path: string): string | null => placeInVault(root, resolveDiskPath(cwd, path));
  const places = [locate('.') ?? []].flat();
  const writes = (call.writes ?? []).map(({ path, content }) => ({ path: locate(path), content }));
  const action: ActionOnDisk = { places, command, writes, entered: [], tags: [], folderAfter: resolve(cwd) };
  const entered = new Set([...places, ...reads.map(locate)]);
  if (command !== null) {
    const { readScript } = await import('../../core/guards/shell/read-script.ts');
    placeScript(root, action, readScript(command), entered);
  }
  for (const { path } of action.writes) entered.add(path);
  return { ...action, entered: [...entered].filter((path) => path !== null) };
}

/** Adds to an action where each step of its command works, and what it writes. */
function placeScript(root: string, action: ActionOnDisk, script: Script, entered: Set<string | null>): void {
  const disk = openDisk(root);
  const foldersOf = folderFinder(disk, action.folderAfter);
  const known = new Map<string, Reach>();
  let lookups = 0;

  // Steps that work in the same places share one answer, which is then held against each workflow only once.
  const distinct = new Map<string, Reach>();
  const reaches = new Map<Step, Reach>();
  for (const step of script.steps) {
    const [folders, covered] = [new Set<string>(), new Set<string>()];
    for (const from of [...step.folders].flatMap(foldersOf)) {
      const { folder } = disk.find(from);
      if (folder !== null) folders.add(folder);
      entered.add(folder);
    }
    const most = Math.max(LOOKUPS.inAll, lookups + LOOKUPS.thenPerStep);
    for (const word of step.words) {
      if (lookups > most) {
        covered.add('');
        break;
      }
      for (const from of foldersOf(word.folder)) {
        if (!disk.mayName(from, word.text)) continue;
        const reach = getOrCreate(known, `${word.isLoose ? 'loose' : ''}${from}\0${word.text}`, () => {
          lookups +=
            1 + word.text.length / LOOKUPS.characters + (/[{*]/.test(word.text) ? LOOKUPS.forGlob : 0);
          return wordReach(disk, word, from, entered);
        });
        for (const folder of reach.folders) folders.add(folder);
        for (const folder of reach.covered) covered.add(folder);
      }
    }
    const reach = { folders: [...folders], covered: [...covered] };
    reaches.set(
      step,
      getOrCreate(distinct, JSON.stringify(reach), () => reach),
    );
  }
  action.shell = { script, reaches };

  const targets = new Map<string, Omit<Action['writes'][number], 'content'>[]>();
  for (const { file, content } of script.writes) {
    for (const from of foldersOf(file.folder)) {
      const own = getOrCreate(targets, `${from}\0${file.text}`, () => {
        const places = [disk.find(from).folder ?? []].flat();
        return filesNamed(disk, from, file.text).map((each) => ({ path: disk.locate(each), places }));
      });
      for (const { path, places } of own) action.writes.push({ path, content, places });
    }
  }
  action.folderAfter = foldersOf(script.folder)[0] ?? action.folderAfter;
}

function filesNamed(disk: Disk, from: string, word: string): string[] {
  return expandBraces(word).flatMap((text) => {
    const diskPath = diskPathOf(from, text);
    const matched = isGlob(text) ? disk.glob(diskPath) : [];
    return matched.length > 0 ? matched : diskPath;
  });
}

/** Gives the folders on disk that a shell may be in after some `cd`s, the likeliest first. */
function folderFinder(disk: Disk, cwd: string): (folder: Folder | null) => string[] {
  const known = new Map<Folder | null, string[]>([[null, [cwd]]]);
  return (folder) => {
    const changes: Folder[] = [];
    for (let each = folder; each && !known.has(each); each = each.from) changes.push(each);
    for (const change of changes.reverse()) {
      const { from, to, isSure, mayBeNew } = change;
      const before = known.get(from) ?? [];
      const targets = before.flatMap((start) => {
        if (!mayBeNew && !disk.mayName(start, to)) return [];
        const diskPath = diskPathOf(start, to);
        return diskPath.length > LONGEST_PATH ? [] : [diskPath, ...(isGlob(to) ? disk.glob(diskPath) : [])];
      });
      const existing = targets.filter((target) => disk.find(target).kind === 'folder');
      const made = mayBeNew && !/[$`]/.test(to) ? targets : [];
      // A `cd` that fails leaves the shell where it was.
      const after = !isSure
        ? [...before, ...existing]
        : existing.length > 0
          ? existing
          : [...made, ...before];
      known.set(change, [...new Set(after)].slice(0, MOST_FOLDERS));
    }
    return known.get(folder) ?? [];
  };
}

function wordReach(
  disk: Disk,
  { text, isLoose }: PathWord,
  from: string,
  entered: Set<string | null>,
): Reach {
  const reach: Reach = { folders: [], covered: [] };
  if (text.length > LONGEST_PATH) return reach;
  const add = (diskPath: string): void => {
    const { folder, kind } = disk.find(diskPath);
    if (folder !== null) reach.folders.push(folder);
    if (kind !== 'folder' || (isLoose && !/[^./\\~]/.test(text))) return;
    if (folder !== null || disk.holdsVault(diskPath)) reach.covered.push(folder ?? '');
  };
  for (const each of isLoose || !text.includes('{') ? [text] : expandBraces(text)) {
    const diskPath = diskPathOf(from, each);
    add(diskPath);
    if (!isLoose || each.includes('/')) entered.add(disk.find(diskPath).path);
    if (isGlob(each) && !isLoose) disk.glob(diskPath).forEach(add);
  }
  return reach;
}

/** Knows the variables and substitutions that name the working folder or the agent's project. */
function diskPathOf(from: string, word: string): string {
  const path = word
    .replace(/^(?:\$\(pwd\)|`pwd`)/, '.')
    .replace(/^\$\(git rev-parse --show-toplevel\)/, () => checkoutAround(from))
    .replace(/^\$(?:(\w+)|\{(\w+)\})/, (written, bare?: string, braced?: string) => {
      const name = bare ?? braced ?? '';
      if (name === 'PWD') return '.';
      return PROJECT_VARIABLES.includes(name) ? (process.env[name] ?? written) : written;
    });
  return resolveDiskPath(from, path);
}

function checkoutAround(folder: string): string {
  return fs.existsSync(join(folder, '.git')) || dirname(folder) === folder
    ? folder
    : checkoutAround(dirname(folder));
}
