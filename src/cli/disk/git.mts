import { spawnSync } from 'node:child_process';

/** Each flag overrides a setting of git's that would hide a change. */
const STATUS = ['status', '--porcelain', '--untracked-files=all', '--ignore-submodules=none'];
const DIFF = ['diff', '--no-color', '--no-ext-diff', '--no-textconv', '--text', '--unified=0'];
/** Holds our locks, which another writer may have claimed at this moment. */
const OWN_FOLDER = '.mistake-ledger';

/** What git prints, or null if it fails or is not installed. */
export function git(root: string, ...args: string[]): string | null {
  const options = { cwd: root, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], options);
  return status === 0 ? stdout : null;
}

/**
 * Whether the vault has uncommitted changes, apart from the two that `validate` itself makes: the heartbeat, and the
 * status in the daily memory file. Null when git cannot tell: there is no repository, git is not installed, or it
 * ignores the daily file and sees no other change.
 */
export function hasGitChanges(root: string, heartbeat: string, daily: string): boolean | null {
  const changesIn = (...paths: string[]): string | null => git(root, ...STATUS, '--', ...paths);
  const elsewhere = changesIn(
    '.',
    ...[heartbeat, daily, OWN_FOLDER].map((path) => `:(exclude,icase,literal)${path}`),
  );
  if (elsewhere !== '') return elsewhere === null ? null : true;
  const only = `:(literal)${daily}`;
  if (!changesIn(only)) return git(root, 'check-ignore', '--', daily) === null ? false : null;
  const diff = git(root, ...DIFF, 'HEAD', '--', only) ?? '';
  // A file that git does not track yet has no diff.
  const hunks = diff.indexOf('\n@@');
  return hunks < 0 || /^[-+](?!status\s*:)/im.test(diff.slice(hunks));
}
