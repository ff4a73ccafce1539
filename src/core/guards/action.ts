/** What an agent is about to do, in vault paths, and which workflows that reaches. */
import { foldPath, isWithin } from '../files/paths.ts';
import type { Script, Step } from './shell/script.ts';

/** Where one step of a command works. */
export interface Reach {
  /** The folders where it runs, and those that hold what it names. */
  folders: string[];
  /** The folders that it names whole, as `rm -rf .` does. Every workflow below them is reached. */
  covered: string[];
}

export interface Action {
  /** The working folder, if it is in the vault. The guards there apply to all of the action. */
  places: string[];
  command: string | null;
  /** The command, parsed, and where each of its steps works. Without this, it works only in `places`. */
  shell?: { script: Script; reaches: Map<Step, Reach> };
  /** A path outside the vault is null. `places` are the folders where a command that writes it has gone. */
  writes: { path: string | null; content: string | null; places?: string[] }[];
  /** The paths that it really works in: its folders, what it reads or writes, and existing paths that it names. */
  entered: string[];
  /** Blocks on a DO NOT entry with one of these tags. Hooks pass none. */
  tags: string[];
}

/** The lesson files that may guard an action are those above its `folders`, and those below its `covered`. */
export function reachOf({ places, writes, shell }: Action): Reach {
  const reaches = [...new Set(shell?.reaches.values())];
  const written = writes.flatMap(({ path }) => path ?? []);
  return {
    folders: [...new Set([...places, ...written, ...reaches.flatMap(({ folders }) => folders)])],
    covered: [...new Set(reaches.flatMap(({ covered }) => covered))],
  };
}

export function isInWorkflows(path: string, workflows: readonly string[]): boolean {
  return workflows.some((workflow) => isWithin(foldPath(path), foldPath(workflow)));
}

export function reachesWorkflows({ folders, covered }: Reach, workflows: readonly string[]): boolean {
  return (
    folders.some((folder) => isInWorkflows(folder, workflows)) ||
    workflows.some((workflow) => isInWorkflows(workflow, covered))
  );
}
