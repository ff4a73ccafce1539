import type { LintFinding } from '../logs/finding.ts';
import type { Steps } from '../steps.ts';
import type { Resolve } from '../vault/resolve-link.ts';
import type { Note } from './note.ts';
import { suggestAnchors } from './suggest-anchor.ts';
import { indexFiles, suggestFiles, type Suggestion } from './suggest-file.ts';

/** What a broken link may have meant. Several targets are a choice for a person to make. */
export type Suggest = (finding: LintFinding) => Suggestion[];

/** It indexes the files' names and aliases once, so make a new one when those change. */
export function* createSuggester(
  files: readonly string[],
  notes: ReadonlyMap<string, Note>,
  resolve: Resolve,
): Steps<Suggest> {
  const index = yield* indexFiles(files, notes, resolve);
  return ({ type, file, target }) => {
    if (target === null) return [];
    const [path = ''] = target.split('#', 1);
    const subpath = target.slice(path.length);
    if (type === 'broken-wikilink') return suggestFiles(index, { path, subpath, from: file });
    const anchors = notes.get(path === '' ? file : (resolve(path, file) ?? ''))?.anchors;
    if (!anchors) return [];
    return suggestAnchors(anchors, subpath).map((replacement) => ({ kind: 'subpath', replacement }));
  };
}
