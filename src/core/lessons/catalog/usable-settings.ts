/** The settings to work by, given what is stored. This stands above the formats, whose file names it has to know. */
import type { JsonObject } from '../../json.ts';
import { foldName, formerNamesOf, joinNameLists } from '../../settings/former-names.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import {
  DEFAULT_SETTINGS,
  NAME_KEYS,
  parseSettings,
  type JobsCheck,
  type NameKey,
  type NameLists,
  type Settings,
} from '../../settings/settings.ts';
import { isSameSource } from '../../settings/sources.ts';
import type { FileRole } from '../entries/format.ts';
import { namedRule } from './lesson-files.ts';

export interface UsableSettings {
  settings: Settings;
  /** Faults that are safe to work around. Each names its file. */
  problems: string[];
  /** Why nothing may be briefed or recorded, or null. */
  doubt: string | null;
}

/**
 * `files` has one entry for each config folder, the leading one first. `remembered` is the content of the names
 * file.
 */
export function usableSettings(
  files: readonly SettingsFile[],
  remembered: NameLists,
  checkJobs: JobsCheck,
): UsableSettings {
  const [problems, doubts]: [string[], string[]] = [[], []];
  const each = files.map(({ path, stored, damage }) => {
    const parsed = parseSettings(stored, checkJobs);
    problems.push(...parsed.problems.map((message) => `${path}: ${message}`));
    doubts.push(...(damage === null ? parsed.doubts.map((message) => `${path}: ${message}`) : [damage]));
    return parsed.settings;
  });

  const paths = files.map(({ path }) => path).join(' and ');
  const disputed = (keys: readonly (keyof Settings)[]): string[] =>
    keys.filter(
      (key) => new Set(each.filter((_, at) => files[at]?.stored[key]).map((one) => one[key])).size > 1,
    );
  // The fleet's folder decides which lessons reach the whole vault, so neither value is the stricter one.
  for (const key of disputed(['fleetFolder'])) doubts.push(`${paths} disagree on ${key}. Make them agree.`);
  for (const key of disputed([...NAME_KEYS, 'logsFolder']))
    problems.push(`${paths} disagree on ${key}, so the first is used for writing. Make them agree.`);

  const { settings, clashes } = withoutClashes(combined(files, each, remembered, checkJobs));
  problems.push(...clashes.map((message) => `${paths}: ${message}`));
  const consequence = 'Until then nothing is briefed or recorded. Guards still apply.';
  return { settings, problems, doubt: doubts.length > 0 ? [...doubts, consequence].join(' ') : null };
}

/** What any config folder ignores, holds back or names counts. Otherwise the first to set a value decides. */
function combined(
  files: readonly SettingsFile[],
  each: readonly Settings[],
  remembered: NameLists,
  checkJobs: JobsCheck,
): Settings {
  const stored = files.reduceRight<JsonObject>((all, file) => ({ ...all, ...file.stored }), {});
  const { settings } = parseSettings(stored, checkJobs);
  const othersNames = each.flatMap((one) =>
    NAME_KEYS.filter((key) => ![settings[key], DEFAULT_SETTINGS[key]].includes(one[key])).map((key) => ({
      [key]: [one[key]],
    })),
  );
  const dismissed = each.slice(1).flatMap(({ sources }) => sources.filter((source) => source.dismissed));
  const sources = [dismissed, ...each.map((one) => one.sources)].reduce((all, more) => [
    ...all,
    ...more.filter((source) => !all.some((other) => isSameSource(source, other))),
  ]);
  return {
    ...settings,
    sources,
    ignoredPaths: [...new Set(each.flatMap(({ ignoredPaths }) => ignoredPaths))],
    addAsDraft: each.some(({ addAsDraft }) => addAsDraft),
    formerNames: joinNameLists([...each.map(({ formerNames }) => formerNames), remembered, ...othersNames]),
  };
}

const ROLE_OF: Record<NameKey, FileRole> = {
  ledgerFile: 'lessons',
  draftsFile: 'drafts',
  instructionsFile: 'instructions',
};

const HOLDS: Record<FileRole, string> = {
  lessons: 'lessons',
  drafts: 'drafts',
  archive: 'retired lessons',
  memory: "an agent's memory",
  instructions: 'instructions',
  note: 'a lesson',
  'possible-note': 'a lesson',
};

/**
 * Why a setting cannot take this name, or null. Files of that name must not already have another role: lessons
 * would turn into drafts, or drafts and retired lessons would be shown to agents.
 */
export function nameClash(settings: Settings, key: NameKey | 'lessonFiles', name: string): string | null {
  const role = namedRule(settings, name)?.role ?? null;
  // A further lesson file comes last among the rules, so it changes no other file's role.
  if (role === null || (key === 'lessonFiles' ? role !== 'drafts' : role === ROLE_OF[key])) return null;
  // `LESSONS_DRAFTS.md` only looks like a file of lessons on a topic.
  const isListed = [settings.ledgerFile, ...formerNamesOf(settings, 'ledgerFile'), ...settings.lessonFiles]
    .map(foldName)
    .includes(foldName(name));
  if (key === 'draftsFile' && role === 'lessons' && !isListed && /draft/i.test(name)) return null;
  return `Files named ${name} hold ${HOLDS[role]}, and the two kinds need different names.`;
}

/** Takes the names on one at a time, the older first, and leaves out each that clashes with those before it. */
function withoutClashes(wanted: Settings): { settings: Settings; clashes: string[] } {
  const { ledgerFile, draftsFile, instructionsFile } = DEFAULT_SETTINGS;
  let settings: Settings = { ...wanted, ledgerFile, draftsFile, instructionsFile, formerNames: {} };
  for (const key of NAME_KEYS) {
    for (const name of wanted.formerNames[key] ?? []) {
      if (nameClash(settings, key, name) !== null) continue;
      settings = { ...settings, formerNames: joinNameLists([settings.formerNames, { [key]: [name] }]) };
    }
  }
  const clashes: string[] = [];
  for (const key of ['ledgerFile', 'instructionsFile', 'draftsFile'] as const) {
    if (wanted[key] === settings[key]) continue;
    const clash = nameClash(settings, key, wanted[key]);
    if (clash === null) settings = { ...settings, [key]: wanted[key] };
    else clashes.push(`The setting ${key} is not valid, so its default is used. ${clash}`);
  }
  return { settings, clashes };
}
