/** A source that moves out of a wider one takes along the choices that it had from there. */
import { isWithin, vaultPath } from '../files/paths.ts';
import { readingOf, workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import type { Settings } from '../settings/settings.ts';
import { baseOf, sourceFor, type SourceSetting } from '../settings/sources.ts';

/** `sources` have followed the rename already, and `before` has not. */
export function withInherited(
  before: Settings,
  sources: readonly SourceSetting[],
  from: string,
  to: string,
): SourceSetting[] {
  return sources.map((source) => {
    const base = baseOf(source);
    if (source.dismissed || !isWithin(base, to)) return source;
    const old = from + base.slice(to.length);
    const [given, workflow] = [sourceFor(before, old)?.workflow, workflowOfFile(before, old)];
    // A folder's workflow is not that of a ledger in it.
    const isGiven = given !== undefined && vaultPath(given) === workflow;
    const moved = isWithin(workflow, from) ? to + workflow.slice(from.length) : workflow;
    const had = { ...readingOf(before, old), workflow: isGiven ? moved : undefined };
    const has = { ...sourceFor({ sources }, base), ...source };
    const lost = Object.entries(had).filter(([key, value]) => value !== undefined && !(key in has));
    return { ...source, ...Object.fromEntries(lost) };
  });
}
