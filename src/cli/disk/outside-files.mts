/** Reads and changes files outside the vault, such as an agent's settings. Paths are absolute. */
import fs from 'node:fs';
import { dirname } from 'node:path';
import { decode } from '../../core/files/decode.ts';
import { Refusal } from '../../core/refusal.ts';
import { explainFileErrors, unlessMissing } from './file-errors.mts';
import { realPath } from './paths.mts';
import { replaceFile } from './replace-file.mts';

/** `before` is null for a new file, and `after` for one that is removed. */
export interface Change {
  file: string;
  before: string | null;
  after: string | null;
}

const WRITE_BITS = 0o222;

function read(file: string): string | null {
  return unlessMissing(() => decode(file, fs.readFileSync(file)));
}

export function readOutside(file: string): Promise<string | null> {
  return explainFileErrors('read', file, () => read(file));
}

export function checkWritableOutside(file: string): Promise<void> {
  return explainFileErrors('write', file, () => {
    let nearest = realPath(file);
    while (!fs.existsSync(nearest)) nearest = dirname(nearest);
    if ((fs.statSync(nearest).mode & WRITE_BITS) === 0)
      throw new Refusal(`${nearest} is read-only. Make it writable, then try again.`);
    fs.accessSync(nearest, fs.constants.W_OK);
  });
}

/** A link, as a manager of dotfiles makes it, stays a link. */
export function changeOutside({ file, before, after }: Change): Promise<void> {
  return explainFileErrors('write', file, () => {
    const isUnchanged = (): boolean => read(file) === before;
    if (after === null && isUnchanged()) return fs.unlinkSync(file);
    if (after === null || !replaceFile(realPath(file), after, isUnchanged))
      throw new Refusal(`Another program has just changed ${file}. Try again.`);
  });
}
