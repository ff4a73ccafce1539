import { isObject } from '../json.ts';

export const LINT_TYPES = [
  'broken-wikilink',
  'broken-heading',
  'broken-block',
  'missing-frontmatter',
  'invalid-frontmatter',
  'empty-file',
  'missing-related',
  'invalid-log',
  'invalid-tutorial',
  'unreadable-note',
] as const;
export type LintType = (typeof LINT_TYPES)[number];

export function isLintType(type: string): type is LintType {
  return (LINT_TYPES as readonly string[]).includes(type);
}

const CHECK_STATES = ['auto', 'on', 'off'] as const;

export interface CheckSetting {
  /** `auto` means on. For a house rule, such as "every note has frontmatter", it means on if the vault follows it. */
  state: (typeof CHECK_STATES)[number];
  /** The folders that the check is limited to, written like the ignored paths. None means the whole vault. */
  folders: string[];
}

/** Holds only what the user has changed. */
export type CheckSettings = Partial<Record<LintType, Partial<CheckSetting>>>;

export function settingOfCheck(settings: CheckSettings, type: LintType): CheckSetting {
  return { state: 'auto', folders: [], ...settings[type] };
}

export function lintChecksProblem(value: unknown): string | null {
  if (!isObject(value)) return 'Use an object with an entry for each check that you change.';
  for (const [type, setting] of Object.entries(value)) {
    if (!isLintType(type)) return `There is no check "${type}".`;
    if (!isObject(setting)) return `Give ${type} an object, such as {"state": "off"}.`;
    const { state = 'auto', folders = [] } = setting;
    if (!CHECK_STATES.some((each) => each === state)) return `The state of ${type} must be auto, on or off.`;
    if (!Array.isArray(folders) || folders.some((folder) => typeof folder !== 'string'))
      return `The folders of ${type} must be a list of paths.`;
  }
  return null;
}
