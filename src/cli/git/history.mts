/** Asks git about the merge or rebase that is under way. */
import fs from 'node:fs';
import { resolve } from 'node:path';
import { getOrCreate } from '../../core/maps.ts';
import { plain } from '../../core/sync/blocks.ts';
import type { Commits } from '../../core/sync/driver.ts';
import type { GitHistory } from '../../core/sync/history.ts';
import type { Versions } from '../../core/sync/match.ts';
import { ifPossible } from '../disk/file-errors.mts';
import { git } from '../disk/git.mts';
import { DRIVER_NAME, type Repository } from './repository.mts';

/** Where git's index keeps each version of a file that is in conflict. */
const STAGES = { base: ':1', ours: ':2', theirs: ':3' };
const DIFF = ['diff', '--no-color', '--no-ext-diff', '--no-textconv', '--no-relative', '--no-renames'];

/** For `resolve`. Null unless git has stopped at a conflict. */
export function stoppedMerge(repository: Repository): GitHistory | null {
  const unmerged = vaultPaths(repository, [...DIFF, '--name-only', '-z', '--diff-filter=U']);
  if (unmerged.length === 0) return null;
  const commit = (name: string): string | undefined =>
    git(repository.top, 'rev-parse', '--quiet', '--verify', name)?.trim();
  const theirs = commit('MERGE_HEAD') ?? commit('CHERRY_PICK_HEAD') ?? replayedCommit(repository);
  const commits = { base: undefined, ours: 'HEAD', theirs };
  const textAt = textReader(repository);
  return {
    read(version, path) {
      const source = unmerged.includes(path) ? STAGES[version] : commits[version];
      return source === undefined ? null : textAt(source, path);
    },
    upcoming: upcomingLines(repository),
    unmerged,
  };
}

/**
 * For the merge driver, which git does not tell what it is merging. A merge names the other commit in the
 * environment, and a rebase in its own folder. Null unless one of those has the very text that the driver was given.
 */
export function commitsBeingMerged(
  repository: Repository,
  path: string,
  given: Versions<string>,
): Commits | null {
  const { top } = repository;
  const textAt = textReader(repository);
  const has = (commit: string, text: string): boolean => plain(textAt(commit, path)) === plain(text);
  const replayed = replayedCommit(repository);
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]+)$/.exec(name)?.[1] ?? []);
  const theirs = [...named, ...(replayed ? [replayed] : [])].find((commit) => has(commit, given.theirs));
  if (!theirs || !has('HEAD', given.ours)) return null;
  const base = theirs === replayed ? `${theirs}^` : git(top, 'merge-base', 'HEAD', theirs)?.trim();
  if (!base) return null;

  const commits = { base, ours: 'HEAD', theirs };
  const changedBy = (commit: string): string[] =>
    vaultPaths(repository, [...DIFF, '--name-only', '-z', base, commit]);
  const changed = { ours: changedBy('HEAD'), theirs: changedBy(theirs) };
  // A file that both changed in the same way, or that one deleted, needs no driver.
  const differing = vaultPaths(repository, [...DIFF, '--name-only', '-z', '--diff-filter=M', 'HEAD', theirs]);
  const both = differing.filter((file) => changed.ours.includes(file) && changed.theirs.includes(file));
  return {
    read: (version, file) => textAt(commits[version], file),
    upcoming: upcomingLines(repository),
    merged: both.filter((file) => hasDriver(repository, file)),
    changedWith(side, text) {
      const found = git(top, 'grep', '--no-color', '--full-name', '-lziF', '-e', text, commits[side]) ?? '';
      const files = new Set(found.split('\0'));
      return changed[side].filter((file) => files.has(`${commits[side]}:${repository.prefix}${file}`));
    },
  };
}

function hasDriver({ top, prefix }: Repository, path: string): boolean {
  const [, , driver = ''] = git(top, 'check-attr', '-z', 'merge', '--', prefix + path)?.split('\0') ?? [];
  return driver.startsWith(DRIVER_NAME);
}

/** Of the paths that a git command prints, those in the vault, as vault paths. */
function vaultPaths({ top, prefix }: Repository, command: string[]): string[] {
  const paths = git(top, ...command)?.split('\0') ?? [];
  return paths
    .filter((path) => path !== '' && path.startsWith(prefix))
    .map((path) => path.slice(prefix.length));
}

/** Reads a file in a commit or a stage. One that is not there is empty. */
function textReader({ top, prefix }: Repository): (source: string, path: string) => string {
  const texts = new Map<string, string>();
  return (source, path) =>
    getOrCreate(texts, `${source}:${prefix}${path}`, (name) => git(top, 'cat-file', 'blob', name) ?? '');
}

/** The text of a file that git keeps while it rebases. */
function rebaseFile({ top }: Repository, name: string): string | undefined {
  const place = git(top, 'rev-parse', '--git-path', name)?.trim() ?? '';
  return ifPossible(() => fs.readFileSync(resolve(top, place), 'utf8').trim()) ?? undefined;
}

/** The commit that a rebase is replaying, with either of its backends. */
function replayedCommit(repository: Repository): string | undefined {
  const lastStep = rebaseFile(repository, 'rebase-merge/done')?.split('\n').at(-1) ?? '';
  return /^\w+ ([\da-f]{7,})/.exec(lastStep)?.[1] ?? rebaseFile(repository, 'rebase-apply/original-commit');
}

function upcomingLines(repository: Repository): string {
  const replayed = replayedCommit(repository);
  if (!replayed) return '';
  const last =
    rebaseFile(repository, 'rebase-merge/orig-head') ?? rebaseFile(repository, 'rebase-apply/orig-head');
  const diff = git(repository.top, ...DIFF, '--unified=0', replayed, last ?? replayed, '--', '*.md') ?? '';
  return diff
    .split('\n')
    .filter((line) => line.startsWith('+'))
    .join('\n');
}
