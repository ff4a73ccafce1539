/** Which checks run, and where. */
import { matchesPattern } from '../files/patterns.ts';
import { LINT_TYPES, settingOfCheck, type LintType } from '../settings/lint-checks.ts';
import type { Settings } from '../settings/settings.ts';
import { HOUSE_RULES } from './checks/index.ts';
import type { Note } from './note.ts';

export interface LintOptions {
  /** Turns every check on. */
  all?: boolean;
  /** Turns these on, and the others off. */
  only?: readonly LintType[];
}

/** The checks that are on, each with the folders that it is limited to. */
export type Scope = ReadonlyMap<LintType, readonly string[]>;

export function scopeOf(settings: Settings, notes: readonly Note[], options: LintOptions = {}): Scope {
  const { all = false, only = [] } = options;
  const scope = new Map<LintType, readonly string[]>();
  for (const type of only.length > 0 ? only : LINT_TYPES) {
    const { state, folders } = settingOfCheck(settings.lintChecks, type);
    const asked = all || only.length > 0 || state === 'on';
    if (
      asked ||
      (state === 'auto' && (!HOUSE_RULES.includes(type) || houseRuleUsage(type, folders, notes).kept))
    )
      scope.set(type, folders);
  }
  return scope;
}

export function inScope(scope: Scope, type: LintType, path: string): boolean {
  const folders = scope.get(type);
  return folders !== undefined && covers(folders, path);
}

function covers(folders: readonly string[], path: string): boolean {
  return folders.length === 0 || folders.some((folder) => matchesPattern(folder, path));
}

interface HouseRuleUsage {
  /** Whether the vault keeps the rule, which turns its check on when the setting is automatic. */
  kept: boolean;
  /** Whether the logs already record findings of the rule. */
  reported: boolean;
  /** How many notes the rule applies to, and how many of those follow it. */
  applicable: number;
  following: number;
}

/** A vault keeps a house rule if half its notes follow it, or if its logs already report it. */
export function houseRuleUsage(
  rule: LintType,
  folders: readonly string[],
  notes: readonly Note[],
): HouseRuleUsage {
  const reported = notes.some(({ reportedRules }) => reportedRules.includes(rule));
  const applicable = notes.filter(({ houseRulesApply, path }) => houseRulesApply && covers(folders, path));
  const following = applicable.filter(({ faults }) => faults.every(({ type }) => type !== rule)).length;
  return {
    kept: reported || (following > 0 && following * 2 >= applicable.length),
    reported,
    applicable: applicable.length,
    following,
  };
}
