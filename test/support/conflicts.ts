import { spawnSync } from 'node:child_process';
import { makeVault } from './vault.ts';

export const STYLES = ['merge', 'diff3', 'zdiff3'];
export const MARKERS = /^[<|=>]{7}/m;

/** What git leaves in a file when it merges these versions line by line. */
export function conflicted(base, ours, theirs, style = 'merge') {
  const { root } = makeVault({ base, ours, theirs });
  const flags = style === 'merge' ? [] : [`--${style}`];
  const { stdout } = spawnSync('git', ['merge-file', '-p', ...flags, 'ours', 'base', 'theirs'], {
    cwd: root,
    encoding: 'utf8',
  });
  if (!MARKERS.test(stdout)) throw new Error('These versions do not conflict.');
  return stdout;
}

export const incident = (number, what, more = '') =>
  `INCIDENT\nid: incident-000${number}\ndate: 2026-03-14\nseverity: high\nwhat: ${what}\nstatus: open\n${more}`;

export const lessonRow = (number, rule, more = '') =>
  `LESSON\nid: lesson-000${number}\ndate: 2026-03-14\nscope: all\nrule: ${rule}\nstatus: active\n${more}`;

export const rows = (...each) => each.join('\n');
