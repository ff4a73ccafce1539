import { vaultPath } from '../files/paths.ts';
import { isObject } from '../json.ts';
import { messageOf } from '../refusal.ts';
import { typos } from '../text/words.ts';
import type { JobSetting } from './jobs.ts';
import { lintChecksProblem, type CheckSettings } from './lint-checks.ts';
import { legibleSource, sourceProblem, type SourceSetting } from './sources.ts';

/** The settings that name a file in every workflow. */
export const NAME_KEYS = ['ledgerFile', 'draftsFile', 'instructionsFile'] as const;
export type NameKey = (typeof NAME_KEYS)[number];
export type NameLists = Partial<Record<NameKey, string[]>>;

export interface Settings {
  ledgerFile: string;
  draftsFile: string;
  instructionsFile: string;
  /** Names that those three files had before. Such files are still read, as are those with the default names. */
  formerNames: NameLists;
  /** Further file names that are read as lessons, in any letter case. */
  lessonFiles: string[];
  sources: SourceSetting[];
  logsFolder: string;
  fleetFolder: string;
  /** Folders and files that we never read: a path from the vault root, or a pattern with `*` and `**`. */
  ignoredPaths: string[];
  offerAllFormats: boolean;
  /** Makes every lesson that the CLI adds a draft, for a person to finish. */
  addAsDraft: boolean;
  /** The most characters that a briefing may have. */
  briefingBudget: number;
  /** Whether hooks note which lessons were delivered, were named, blocked or warned. */
  recordUsage: boolean;
  jobs: JobSetting[];
  /** Run the nightly run once a day while Obsidian is open. */
  runDaily: boolean;
  /** The nightly run also rolls old daily memory up into monthly and yearly files. */
  rollUp: boolean;
  lintChecks: CheckSettings;
  /** Whether links inside `%% %%` are checked. */
  lintCommentLinks: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  ledgerFile: 'MISTAKE_LEDGER.md',
  draftsFile: 'MISTAKE_DRAFTS.md',
  instructionsFile: '01.instructions.md',
  formerNames: {},
  lessonFiles: ['LESSONS.md', 'MISTAKES.md', 'LEARNINGS.md', 'lessons-learned.md', 'hard-won-lessons.md'],
  sources: [],
  logsFolder: 'Logs',
  fleetFolder: 'Fleet',
  ignoredPaths: [],
  offerAllFormats: false,
  addAsDraft: false,
  briefingBudget: 8000,
  recordUsage: true,
  jobs: [],
  runDaily: false,
  rollUp: false,
  lintChecks: {},
  lintCommentLinks: false,
};

type Check = (value: unknown) => string | null;

/**
 * `jobsProblem`, or null to leave the jobs unread. It is passed in because it needs the cron library, which would be
 * a fifth of what a hook loads before every action.
 */
export type JobsCheck = Check | null;

const CHECKS: Record<Exclude<keyof Settings, 'jobs'>, Check> = {
  ledgerFile: fileNameProblem,
  draftsFile: fileNameProblem,
  instructionsFile: fileNameProblem,
  formerNames: (value) =>
    isObject(value)
      ? listProblem(Object.values(value), (names) => listProblem(names, fileNameProblem))
      : 'Use an object with a list of file names for each setting.',
  lessonFiles: (value) =>
    listProblem(value, (name) =>
      typeof name === 'string' && /[/\\*]|^[^.]+$/.test(name)
        ? 'Use a file name that ends in .md, with no folder. Add a folder, a glob or a path in Sources.'
        : fileNameProblem(name),
    ),
  sources: (value) => listProblem(value, sourceProblem),
  logsFolder: folderProblem,
  fleetFolder: folderProblem,
  ignoredPaths: (value) => listProblem(value, (item) => (typeof item === 'string' ? null : 'Use text.')),
  offerAllFormats: switchProblem,
  addAsDraft: switchProblem,
  briefingBudget: (value) =>
    Number.isInteger(value) && Number(value) >= 500 ? null : 'Use a whole number from 500.',
  recordUsage: switchProblem,
  runDaily: switchProblem,
  rollUp: switchProblem,
  lintChecks: lintChecksProblem,
  lintCommentLinks: switchProblem,
};

/** Why this value cannot be used for this setting, or null when it can. */
export function settingProblem(key: keyof typeof CHECKS, value: unknown): string | null {
  return CHECKS[key](value);
}

/** The default of each of these may tell agents more than the user's value did, or let them record unchecked. */
export const LIMITING_KEYS: readonly string[] = ['ignoredPaths', 'addAsDraft', 'fleetFolder', 'sources'];

export interface ParsedSettings {
  settings: Settings;
  /** Faults that are safe to work around. */
  problems: string[];
  /** Faults that leave open what agents may be told, or may record. While there is one, neither happens. */
  doubts: string[];
}

/** Reads the content of `data.json`. A setting that is absent or cannot be used takes its default. */
export function parseSettings(stored: object, checkJobs: JobsCheck): ParsedSettings {
  const settings = { ...DEFAULT_SETTINGS };
  const [problems, doubts]: [string[], string[]] = [[], []];
  for (const [key, value] of Object.entries(stored) as [string, unknown][]) {
    if (!isSettingKey(key)) {
      const meant = LIMITING_KEYS.find((each) => !(each in stored) && isMisspelling(key, each));
      if (meant) doubts.push(`There is no setting ${key}. Write ${meant}, or remove it.`);
      continue;
    }
    const check = key === 'jobs' ? checkJobs : CHECKS[key];
    if (check === null) continue;
    const problem = check(value);
    const isList = Array.isArray(value) && Array.isArray(settings[key]);
    if (problem === null) Object.assign(settings, { [key]: value });
    else if (key === 'sources')
      settings.sources = usableItems(check, [value].flat().map(legibleSource)) as SourceSetting[];
    else if (isList) Object.assign(settings, { [key]: usableItems(check, value) });
    if (problem === null) continue;

    // A list of lesson files only shrinks by a bad item, but the default list may be longer than the user's.
    const isDoubt = LIMITING_KEYS.includes(key) || (key === 'lessonFiles' && !isList);
    if (isDoubt) doubts.push(`The setting ${key} is not valid. ${problem}`);
    else if (isList) problems.push(`The setting ${key} is used without what is not valid in it. ${problem}`);
    else problems.push(`The setting ${key} is not valid, so its default is used. ${problem}`);
  }
  settings.logsFolder = vaultPath(settings.logsFolder);
  settings.fleetFolder = vaultPath(settings.fleetFolder);
  return { settings, problems, doubts };
}

/** Any other unknown key may be a later version's. */
function isMisspelling(typed: string, key: string): boolean {
  return typos(typed.toLowerCase(), key.toLowerCase(), 2, 1) <= 2;
}

/** The valid items of a list, so that one mistake does not lose the rest. A job with a bad schedule keeps its name. */
function usableItems(check: Check, items: readonly unknown[]): unknown[] {
  const usable: unknown[] = [];
  for (const item of items) {
    const forms = isObject(item) ? [item, { name: item.name }] : [item];
    usable.push(...forms.filter((form) => check([...usable, form]) === null).slice(0, 1));
  }
  return usable;
}

function isSettingKey(key: string): key is keyof Settings {
  return Object.hasOwn(DEFAULT_SETTINGS, key);
}

function switchProblem(value: unknown): string | null {
  return typeof value === 'boolean' ? null : 'Use true or false.';
}

function fileNameProblem(value: unknown): string | null {
  if (typeof value !== 'string' || !/.\.md$/i.test(value)) return 'Use a file name that ends in .md.';
  if (/[/\\]/.test(value)) return 'Use a file name with no folder.';
  if (/^[.\s]/.test(value)) return 'Use a file name that does not start with a dot or a space.';
  return /[:*?"<>|#^[\]\p{Cc}]/u.test(value) ? 'Use a file name without : * ? " < > | # ^ [ or ].' : null;
}

function folderProblem(value: unknown): string | null {
  try {
    return typeof value === 'string' && vaultPath(value) !== '' ? null : 'Name a folder in the vault.';
  } catch (error) {
    return messageOf(error);
  }
}

function listProblem(value: unknown, itemProblem: (item: unknown) => string | null): string | null {
  if (!Array.isArray(value)) return 'Use a list.';
  return value.map(itemProblem).find((problem) => problem !== null) ?? null;
}
