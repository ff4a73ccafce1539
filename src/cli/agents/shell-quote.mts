import { sep } from 'node:path';

/** A path with `/` on Windows too: Node accepts it there, and a shell may read a backslash as an escape. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
