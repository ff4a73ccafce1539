/** Adds our rules to the `permissions.allow` of JSON settings, and removes them. */
import { isObject, type JsonObject } from '../../core/json.ts';
import { Refusal } from '../../core/refusal.ts';
import { shortHash } from '../../core/text/hash.ts';
import { addAt, emptiesIn, openForAdding, prune, type EmptyContainers } from './json-edit.mts';
import { parseSettings } from './settings-hooks.mts';

/** What it takes to restore one file. */
export interface RulesUndo {
  empties: EmptyContainers;
  /** The hash of each rule that looks like ours, but was there first. */
  theirs: string[];
}

const ALLOW = ['permissions', 'allow'];

export function rulesUndoIn(stored: unknown): RulesUndo | null {
  if (!isObject(stored)) return null;
  const theirs = Array.isArray(stored.theirs) ? stored.theirs.map(String) : [];
  return { empties: emptiesIn(stored.empties), theirs };
}

function rulesIn(file: string, { permissions = {} }: JsonObject): string[] {
  const { allow = [] } = isObject(permissions) ? permissions : { allow: null };
  if (Array.isArray(allow)) return allow.map(String);
  throw new Refusal(`${file} has a "permissions.allow" that is not a list. Repair it, then try again.`);
}

/**
 * Leaves exactly `wanted` of the rules that `isOurs`, besides those that the user had before the first call, which
 * has no `undo`. The text is null when there is no file, or it held nothing else.
 */
export function withRules(
  file: string,
  before: string | null,
  wanted: readonly string[],
  isOurs: (rule: string) => boolean,
  undo: RulesUndo | null,
): { text: string | null; undo: RulesUndo } {
  const present = rulesIn(file, parseSettings(file, before ?? ''));
  const theirs = undo?.theirs ?? present.filter(isOurs).map(shortHash);
  const empties = { ...undo?.empties };
  let text = before;
  for (const rule of new Set(wanted))
    if (!present.includes(rule)) text = addAt(openForAdding(text, empties), ALLOW, rule, empties);
  for (const [at, rule] of [...present.entries()].reverse())
    if (text !== null && isOurs(rule) && !wanted.includes(rule) && !theirs.includes(shortHash(rule)))
      text = prune(text, [...ALLOW, at], empties);
  return { text, undo: { empties, theirs } };
}
