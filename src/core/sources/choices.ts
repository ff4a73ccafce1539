/** The choices that a person makes about a source, and how they change the setting `sources`. */
import { foldPath } from '../files/paths.ts';
import type { Settings } from '../settings/settings.ts';
import { sourceFor, withSource, type Reading, type SourceSetting } from '../settings/sources.ts';

/** A choice that is absent stays as it is. Null goes back to the default. */
export interface Choices {
  section?: string | null;
  as?: Reading | null;
  /** The whole vault is `''`. */
  workflow?: string | null;
}

/** The settings with this path read by these choices. A file starts from the choices of the folder that covers it. */
export function withChoices(settings: Settings, path: string, choices: Choices): Settings {
  const before = sourceFor(settings, path);
  const { section = before?.section, as = before?.as, workflow = before?.workflow } = choices;
  const source: SourceSetting = { path };
  if (section) source.section = section;
  if (as) source.as = as;
  if (typeof workflow === 'string') source.workflow = workflow;
  return withEntry(settings, source);
}

/** The entry that names this very path. */
export function entryFor({ sources }: Settings, path: string): SourceSetting | undefined {
  return sources.find((source) => foldPath(source.path) === foldPath(path));
}

/** An entry keeps its place, because the order decides between two folders that cover one file. */
export function withEntry(settings: Settings, source: SourceSetting): Settings {
  const old = entryFor(settings, source.path);
  const sources = old
    ? settings.sources.map((each) => (each === old ? source : each))
    : withSource(settings.sources, source);
  return { ...settings, sources };
}

export function withoutEntry(settings: Settings, path: string): Settings {
  return { ...settings, sources: settings.sources.filter((each) => foldPath(each.path) !== foldPath(path)) };
}
