/** The choices that a person makes about a source, and how they change the setting `sources`. */
import type { Settings } from '../settings/settings.ts';
import { isSameSource, withSource, type Reading, type SourceSetting } from '../settings/sources.ts';

/** A choice that is absent stays as it is. Null takes it back, so that a wider source or the default decides. */
export interface Choices {
  section?: string | null;
  as?: Reading | null;
  /** The whole vault is `''`. */
  workflow?: string | null;
  checked?: true;
}

/** The settings with this path read by these choices. A real file's path has to come through `literalPath`. */
export function withChoices(settings: Settings, path: string, choices: Choices): Settings {
  const source = { path, ...entryFor(settings, path) };
  // What a person has checked is one way of reading the file.
  if (choices.as !== undefined || choices.section !== undefined) delete source.checked;
  for (const key of ['section', 'as', 'workflow', 'checked'] as const) {
    if (choices[key] === null) delete source[key];
    else if (choices[key] !== undefined) Object.assign(source, { [key]: choices[key] });
  }
  delete source.dismissed;
  delete source.withFolder;
  return withEntry(settings, source);
}

/** The entry that names this very path. */
export function entryFor({ sources }: Settings, path: string): SourceSetting | undefined {
  const wanted = { path };
  return sources.filter((source) => isSameSource(source, wanted)).at(-1);
}

/** An entry keeps its place, because the order decides between two globs that cover one file. */
export function withEntry(settings: Settings, source: SourceSetting): Settings {
  const sources = entryFor(settings, source.path)
    ? settings.sources.map((each) => (isSameSource(each, source) ? source : each))
    : withSource(settings.sources, source);
  return { ...settings, sources };
}

export function withoutEntries(settings: Settings, isDropped: (source: SourceSetting) => boolean): Settings {
  return { ...settings, sources: settings.sources.filter((each) => !isDropped(each)) };
}
