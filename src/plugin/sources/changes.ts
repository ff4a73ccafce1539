/** What a person can decide about sources, each with the notice that tells the result. */
import { isSameSource, type SourceSetting } from '../../core/settings/sources.ts';
import { planSourceChange, sourcesAfter, type SourceChange } from '../../core/sources/change.ts';
import { lossWarning } from '../../core/sources/losses.ts';
import type { Source } from '../../core/sources/source.ts';
import type { PluginContext } from '../context.ts';
import { formatCount } from '../wording.ts';
import { saveSources } from './save.ts';

export function lessonsIn(sources: readonly Source[]): string {
  return formatCount(
    sources.reduce((sum, { lessons }) => sum + lessons, 0),
    'lesson',
  );
}

export function changeSource(context: PluginContext, change: SourceChange): Promise<boolean> {
  return saveSources(context, async () => {
    const plan = await planSourceChange(context.vault, change);
    const { path, kind, after, otherNames } = plan;
    const twins =
      otherNames.length > 0 ? ` The same lessons are still read from ${otherNames.join(', ')}.` : '';
    const removal =
      kind === 'file'
        ? `Dismissed ${path}.`
        : `Removed ${path}.${after.length > 0 ? ` Still read there: ${formatCount(after.length, 'file')}.` : ''}`;
    const reading = `${change.checked ? 'Still' : 'Now'} reading ${lessonsIn(after)} from ${path}.`;
    return {
      sources: plan.sources,
      warning: lossWarning(plan.losses),
      message: change.remove ? removal + twins : reading,
    };
  });
}

/** Takes back the dismissal of a folder or glob. Adding it instead would read every note in it. */
export function restoreEntry(context: PluginContext, entry: SourceSetting): Promise<boolean> {
  return saveSources(context, () => ({
    sources: context.vault.settings.sources.filter((each) => !isSameSource(each, entry)),
    message: `${entry.path} is no longer dismissed.`,
  }));
}

/** Reads or dismisses files that are not read. A suggestion keeps its section and shape either way. */
export function decideOn(
  context: PluginContext,
  sources: readonly Source[],
  isAccepted: boolean,
): Promise<boolean> {
  const changes = sources.flatMap(({ file: path, section, as, state }): SourceChange[] => [
    state === 'suggested' ? { path, section: section ?? undefined, as: as ?? undefined } : { path },
    ...(isAccepted ? [] : [{ path, remove: true } as const]),
  ]);
  const files = (sources.length === 1 && sources[0]?.file) || formatCount(sources.length, 'file');
  return saveSources(context, async () => ({
    sources: await sourcesAfter(context.vault, changes),
    message: isAccepted ? `Now reading ${files}.` : `Dismissed ${files}.`,
  }));
}
