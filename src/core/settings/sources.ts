/** The setting `sources`: what a person has said about where lessons are, and how they are read. */
import { foldPath } from '../files/paths.ts';
import { matchesPattern } from '../files/patterns.ts';
import type { Settings } from './settings.ts';

/** What one lesson is: a list item, a heading with its text, a table row, or the whole note. */
export const READINGS = ['bullets', 'headings', 'table', 'note'] as const;
export type Reading = (typeof READINGS)[number];

export interface SourceSetting {
  /** A file, a folder or a glob, from the vault root. */
  path: string;
  /** Only what stands under this heading is read. */
  section?: string;
  /** By default, the file's layout decides. */
  as?: Reading;
  /** By default, the folder that owns the file. The whole vault is `''`. */
  workflow?: string;
  /** It is neither read nor suggested. */
  dismissed?: true;
}

/** The setting that names this file, or else the last one that covers it. */
export function sourceFor({ sources }: Settings, path: string): SourceSetting | undefined {
  return (
    sources.find((source) => foldPath(source.path) === foldPath(path)) ??
    sources.filter((source) => matchesPattern(source.path, path)).at(-1)
  );
}

/** The list with this setting in place of any for the same path. */
export function withSource(sources: readonly SourceSetting[], source: SourceSetting): SourceSetting[] {
  return [...sources.filter(({ path }) => foldPath(path) !== foldPath(source.path)), source];
}
