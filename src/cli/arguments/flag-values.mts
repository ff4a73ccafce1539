import { parseISO } from 'date-fns/parseISO';
import { Refusal } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { existingFolder } from '../../core/vault/walk.ts';
import { vaultPathOf } from '../disk/paths.mts';

/** The folder that `--workflow` names, or else the current one. Outside the vault, that means the vault's root. */
export async function workingFolder(
  vault: VaultAccess,
  root: string,
  typed: string | undefined,
): Promise<string> {
  return typed === undefined ? (vaultPathOf(root, process.cwd()) ?? '') : existingFolder(vault, typed);
}

/** A flag's value as a whole number from 1, or undefined when the flag was not given. */
export function wholeNumber(flag: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed);
  throw new Refusal(`--${flag} "${typed}" is not a whole number from 1.`);
}

/** A clock that stands at the time given with `--now`, or else the real one. */
export function clockAt(time: string | undefined): () => Date {
  if (time === undefined) return () => new Date();
  const instant = /^\d{4}-\d\d-\d\d(?:[T ][\d:.]+(?:Z|[+-][\d:]+)?)?$/.test(time)
    ? parseISO(time).getTime()
    : NaN;
  if (Number.isNaN(instant))
    throw new Refusal(`--now "${time}" is not a time. Write it as 2026-03-14T08:00:00Z.`);
  return () => new Date(instant);
}
