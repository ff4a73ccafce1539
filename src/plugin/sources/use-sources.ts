import { useEffect, useMemo, useState } from 'preact/hooks';
import { isWithin } from '../../core/files/paths.ts';
import { workflowOfFile } from '../../core/lessons/catalog/lesson-files.ts';
import type { Problem } from '../../core/refusal.ts';
import { isInIgnoredPaths } from '../../core/settings/ignored-paths.ts';
import { sourcesOver } from '../../core/settings/sources.ts';
import { readSources, type Source } from '../../core/sources/source.ts';
import { usePlugin } from '../context.ts';

/** What the Sources tab shows, and the other tabs say of it. */
export interface Sources {
  read: Source[];
  /** Those of the read files that have a doubt. */
  doubted: Source[];
  suggested: Source[];
  problems: Problem[];
  /** The workflow that they all apply to, or null for any. */
  scope: string | null;
  /** How many problems there are, and doubts about files that have none. */
  count: number;
  /** The file whose preview is open. */
  chosen: string | null;
  choose: (path: string | null) => void;
}

/** With a workflow, only the sources that apply to it. */
export function useSources(scope: string | null): Sources {
  const { app, vault, lessons, suggestions } = usePlugin();
  const [catalog, { settings }] = [lessons.catalog(), vault];
  const [chosen, choose] = useState<string | null>(null);
  // Progress is left out, so that a search does not draw the whole view again and again.
  const [found, setFound] = useState(suggestions.found);
  useEffect(() => {
    const unsubscribe = suggestions.subscribe(() => setFound(suggestions.found()));
    setFound(suggestions.found());
    suggestions.start();
    const renames = app.vault.on('rename', ({ path }, oldPath) =>
      choose((old) => (old !== null && isWithin(old, oldPath) ? path + old.slice(oldPath.length) : old)),
    );
    return () => {
      unsubscribe();
      app.vault.offref(renames);
    };
  }, []);

  const lists = useMemo(() => {
    const isInScope = (workflow: string): boolean => scope === null || isWithin(scope, workflow);
    const all = readSources(settings, catalog);
    const read = all.filter(({ workflow }) => isInScope(workflow));
    const doubted = read.filter(({ doubt }) => doubt !== null);
    const problems = catalog.problems.filter(({ file }) => isInScope(workflowOfFile(settings, file)));
    const withProblem = new Set(problems.map(({ file }) => file));
    const giving = new Set(all.flatMap(({ file, lessons: count }) => (count > 0 ? file : [])));
    // What has been decided since the search is only hidden, so that an undo brings it back.
    const isOpen = (file: string): boolean =>
      !giving.has(file) && sourcesOver(settings, file).length === 0 && !isInIgnoredPaths(settings, file);
    return {
      read,
      doubted,
      suggested: found?.filter(({ file, workflow }) => isInScope(workflow) && isOpen(file)) ?? [],
      problems,
      count: problems.length + doubted.filter(({ file }) => !withProblem.has(file)).length,
    };
  }, [catalog, settings, found, scope]);
  return { ...lists, scope, chosen, choose };
}
