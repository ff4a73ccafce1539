import { saveGuards } from '../../src/core/guards/save.ts';

/** Adds, replaces or removes one guard. */
export const saveGuard = (vault, lesson, guard, replaces?: string) =>
  saveGuards(vault, lesson, [{ guard, replaces }]);
