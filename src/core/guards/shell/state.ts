/** What a shell remembers from one command to the next, and the paths that a word may stand for. */
import type { CommandArgument } from 'unbash';
import type { Call } from './programs.ts';
import { LONGEST_PATH, type Folder } from './script.ts';

export interface Shell {
  folder: Folder | null;
  /** For `cd -`. */
  previous: Folder | null;
  /** For `popd`. */
  pushed: { folder: Folder | null; below: Shell['pushed'] } | null;
  mayHaveMadeFolders: boolean;
  /** It went to a folder that only running the line would tell, so `folder` is a guess. */
  isLost: boolean;
  /** Each variable's text, which is null for an array. */
  variables: Map<string, string | null>;
}

/** The starts of a path that stand for a folder which is known without running anything. */
const KNOWN_START = /^"?(?:\$\{?(?:HOME|PWD|\w+_PROJECT_DIR)\b\}?|\$\(pwd\)|`pwd`)/;

export function newShell(): Shell {
  return {
    folder: null,
    previous: null,
    pushed: null,
    mayHaveMadeFolders: false,
    isLost: false,
    variables: new Map(),
  };
}

/** Follows a call of `cd` or the like, and tells whether it was one. */
export function changeFolder(
  shell: Shell,
  { program, first }: Call,
  words: readonly CommandArgument[],
  isSure: boolean,
): boolean {
  shell.mayHaveMadeFolders ||=
    program === 'mkdir' || (program === 'git' && /^(?:clone|worktree|init)$/.test(words[first]?.text ?? ''));
  if (!/^(?:cd|pushd|popd|set-location|push-location)$/i.test(program)) return false;
  const { folder, previous, pushed, mayHaveMadeFolders: mayBeNew } = shell;
  const target = words.slice(first).find(({ text }) => !/^-./.test(text));
  const to = target ? (pathOf(shell, target) ?? '.') : '~';
  shell.isLost ||= /[$`]/.test(target?.text.replace(KNOWN_START, '') ?? '');
  if (program === 'popd')
    [shell.folder, shell.pushed] = pushed ? [pushed.folder, pushed.below] : [folder, null];
  else shell.folder = to === '-' ? previous : { from: folder, to, isSure, mayBeNew };
  if (/^push/i.test(program)) shell.pushed = { folder, below: pushed };
  shell.previous = folder;
  return true;
}

/** Fills in the variables that the command itself has set. */
export function withVariables({ variables }: Shell, text: string): string {
  if (variables.size === 0 || text.length > LONGEST_PATH) return text;
  let { length } = text;
  return text.replace(/\$(?:(\w+)|\{(\w+)(?::?\?[^}]*)?\})/g, (written, bare?: string, braced?: string) => {
    const value = variables.get(bare ?? braced ?? '') ?? written;
    return (length += value.length) > LONGEST_PATH ? written : value;
  });
}

/** A word as a path. A backslash before a letter is taken for Windows's separator, since nobody escapes a letter. */
export function pathOf(shell: Shell, word: CommandArgument): string | null {
  if (word.type !== 'Word' || word.value === '' || word.text.length > LONGEST_PATH) return null;
  return withVariables(shell, /\\[\p{L}\d.]/u.test(word.text) ? word.text.replace(/['"]/g, '') : word.value);
}

/** What follows each value that is not known: `News/out` in `$ROOT/News/out` or `${OUT:-News/out}`. */
export function pathsAfterUnknowns(path: string): string[] {
  if (!/[$`]/.test(path)) return [];
  const [, ...pieces] = path.replace(KNOWN_START, '').split(/\$\w+\/?|\$\{\w+(?::?[-=])?|[)}`]\/?/);
  return pieces.filter((piece) => piece !== '');
}

/** The quoted strings and the bare words of code that is not a shell's. */
export function looseWords(code: string): Set<string> {
  const quoted = [/'[^'\n]{1,300}'/g, /"[^"\n]{1,300}"/g].flatMap((string) => code.match(string) ?? []);
  const bare = code.match(/[^\s'"`;,&|<>()=[\]{}]+/g) ?? [];
  return new Set([...quoted.map((text) => text.slice(1, -1)), ...bare]);
}
