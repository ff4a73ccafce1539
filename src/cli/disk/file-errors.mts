import { messageOf, Refusal } from '../../core/refusal.ts';

const NO_PERMISSION = 'permission was denied. Check the owner and mode of it and of its folder.';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space, then try again.',
  EDQUOT: 'the disk quota is used up. Free some space, then try again.',
  EFBIG: 'it would pass the size that the system allows. Raise that limit, or split the file.',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the disk is read-only, or a sandbox allows no writing there. Try again where it can be written.',
  EBUSY: 'another program has it open. Close it there, then try again.',
  EISDIR: 'it is a folder. Name a file, or rename the folder.',
  ENOTDIR: 'a part of its path is a file, not a folder. Choose another path.',
  ELOOP: 'its symbolic links form a loop. Repair or remove the link.',
  ENAMETOOLONG: 'its name is too long. Choose a shorter one.',
};

export function codeOf(error: unknown): string | null {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : null;
}

/** Runs a file operation, and turns a system error into a refusal that names the file, the cause and the way out. */
export function explainFileErrors<T>(verb: 'read' | 'write', path: string, operation: () => T): Promise<T> {
  return new Promise((resolve) => {
    try {
      resolve(operation());
    } catch (error) {
      const code = codeOf(error);
      if (code === null) throw error;
      throw new Refusal(
        `Cannot ${verb} ${path || "the vault's folder"}: ${CAUSES[code] ?? messageOf(error)}`,
      );
    }
  });
}

/** Null when the operation finds nothing at its path. */
export function unlessMissing<T>(operation: () => T): T | null {
  try {
    return operation();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw error;
  }
}

/** Runs an operation that is allowed to fail. Null when it did. */
export function ifPossible<T>(operation: () => T): T | null {
  try {
    return operation();
  } catch {
    return null;
  }
}
