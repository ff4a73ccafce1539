import { Notice } from 'obsidian';
import { Refusal } from '../../core/refusal.ts';
import { isSameSource, type SourceSetting } from '../../core/settings/sources.ts';

import { withLock } from '../../core/vault/lock.ts';
import type { PluginContext } from '../context.ts';
import { askToConfirm } from '../forms/confirm.ts';
import { notifyWithAction } from '../notices.ts';

type Entries = readonly SourceSetting[];

interface Planned {
  /** The new value of the setting. */
  sources: Entries;
  /** What a person has to agree to first. */
  warning?: string | null;
  /** What the notice says once it is saved. */
  message: string;
}

function only(one: Entries, other: Entries): SourceSetting[] {
  const shared = new Set(other.map((entry) => JSON.stringify(entry)));
  return one.filter((entry) => !shared.has(JSON.stringify(entry)));
}

function twinIn(list: Entries, entry: SourceSetting): SourceSetting | undefined {
  return list.find((other) => isSameSource(other, entry));
}

/** Makes in `current` the changes that lead from `from` to `to`, and keeps whatever else has changed there. */
function replayed(current: Entries, from: Entries, to: Entries): SourceSetting[] {
  const [removed, added] = [only(from, to), only(to, from)];
  return [
    ...current.flatMap((entry) => twinIn(added, entry) ?? (twinIn(removed, entry) ? [] : entry)),
    ...added.filter((entry) => !twinIn(current, entry)),
  ];
}

/** The command line writes this setting too, so it is read again under the lock. False if saving failed. */
async function store({ vault, settings }: PluginContext, from: Entries, to: Entries): Promise<boolean> {
  const failure = await withLock(vault, async () => {
    await settings.load();
    // An entry that is not valid is missing from the list, and would be lost.
    const doubt = settings.doubt();
    if (doubt !== null) throw new Refusal(`Nothing was changed. ${doubt}`);
    if (only(from, to).some((entry) => !twinIn(vault.settings.sources, entry)))
      throw new Refusal(
        'Nothing was changed: the source has been renamed or removed since. Change it in Sources.',
      );
    return settings.change('sources', replayed(vault.settings.sources, from, to));
  });
  return failure === null;
}

/** Saves what `plan` works out, after asking if something would be lost, and offers to undo it. Says if it saved. */
export async function saveSources(
  context: PluginContext,
  plan: () => Planned | Promise<Planned>,
): Promise<boolean> {
  await context.settings.load();
  const before = context.vault.settings.sources;
  const { sources, warning, message } = await plan();
  if (JSON.stringify(sources) === JSON.stringify(before)) {
    new Notice('Nothing was changed: the settings already say so.');
    return true;
  }

  const question = { title: 'Change what is read?', yes: 'Change', no: 'Cancel', destructive: true };
  if (warning && !(await askToConfirm(context.app, { ...question, paragraphs: [warning] }))) return false;
  if (!(await store(context, before, sources))) return false;
  notifyWithAction(message, 'Undo', async () => {
    if (await store(context, sources, before)) new Notice('Undone.');
  });
  await context.lessons.ready();
  return true;
}
