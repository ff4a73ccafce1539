/** Keeps the vault's files and the settings that name them in step. */
import { Notice, TFolder, type Plugin, type SettingDefinition, type TAbstractFile } from 'obsidian';
import { foldPath, isHidden, isWithin } from '../../core/files/paths.ts';
import { FOLDER_KEYS, leftBehind, pendingRenames } from '../../core/lessons/catalog/pending-moves.ts';
import { moveFiles } from '../../core/lessons/changes/move-files.ts';
import { forgetNames, rememberNames } from '../../core/lessons/changes/remember-names.ts';
import { ignoredAfterRename } from '../../core/settings/ignored-paths.ts';
import { sourcesAfterRename } from '../../core/settings/renamed-sources.ts';
import { DEFAULT_SETTINGS, NAME_KEYS, type Settings } from '../../core/settings/settings.ts';
import type { SourceSetting } from '../../core/settings/sources.ts';
import { withInherited } from '../../core/sources/inherited.ts';
import type { Move } from '../../core/vault/follow-moves.ts';
import type { PluginContext } from '../context.ts';
import { askToConfirm } from '../forms/confirm.ts';
import { followInUnsent } from '../forms/unsent.ts';
import { LOG_FORM } from '../lessons/forms/log-form.tsx';
import { runOrNotify } from '../notices.ts';
import { formatCount } from '../wording.ts';

const MOVES_SHOWN = 5;

/** Notes the names that are in use, and lets settings and unsent text follow a folder that is renamed in Obsidian. */
export function followFiles(plugin: Plugin, context: PluginContext): void {
  const { app, vault, lessons } = context;
  const remember = (): void => {
    if (NAME_KEYS.some((key) => vault.settings[key] !== DEFAULT_SETTINGS[key]))
      void rememberNames(vault, [...lessons.catalog().files.keys()]);
  };
  plugin.register(lessons.subscribe(remember));

  // Renaming a folder raises an event for each file in it, and each change starts from the one before.
  let following = Promise.resolve();
  const onRename = ({ path }: TAbstractFile, from: string): void => {
    followInUnsent(app, LOG_FORM, from, path);
    const followed = following.then(() => followInSettings(context, from, path));
    following = followed.catch(() => undefined);
    runOrNotify(() => followed);
  };
  plugin.registerEvent(app.vault.on('rename', onRename));
}

async function followInSettings(
  { app, vault, settings }: PluginContext,
  from: string,
  to: string,
): Promise<void> {
  const hasTwin = (): boolean =>
    [...app.vault.getAllFolders(), ...app.vault.getFiles()].some(
      ({ path }) => foldPath(path) === foldPath(from),
    );
  const { ignoredPaths } = vault.settings;
  const differs = (patterns: string[]): boolean => patterns.join('\n') !== ignoredPaths.join('\n');
  // Looking for a twin lists the vault, so it waits until the rename is known to matter.
  if (differs(ignoredAfterRename(ignoredPaths, from, to, false))) {
    const ignored = ignoredAfterRename(ignoredPaths, from, to, hasTwin());
    const failure = differs(ignored) ? await settings.change('ignoredPaths', ignored) : null;
    const added = ignored.slice(ignoredPaths.length);
    if (!failure && added.length > 0)
      new Notice(
        `Mistake Ledger: added ${added.join(' and ')} to the ignored paths, so that it stays ignored.`,
      );
  }
  const { sources } = vault.settings;
  const isChanged = (after: SourceSetting[]): boolean => JSON.stringify(after) !== JSON.stringify(sources);
  if (isChanged(sourcesAfterRename(sources, from, to, false))) {
    const after = sourcesAfterRename(sources, from, to, hasTwin());
    if (isChanged(after)) await settings.change('sources', withInherited(vault.settings, after, from, to));
  }
  for (const key of FOLDER_KEYS) {
    const folder = vault.settings[key];
    const isMoved = isWithin(folder, from) || (isWithin(foldPath(folder), foldPath(from)) && !hasTwin());
    if (isMoved && app.vault.getAbstractFileByPath(to) instanceof TFolder)
      await settings.change(key, [to, ...folder.split('/').slice(from.split('/').length)].join('/'));
  }
}

function notePaths({ app, lessons }: PluginContext): string[] {
  const visible = app.vault.getMarkdownFiles().map(({ path }) => path);
  return [...new Set([...visible, ...lessons.catalog().files.keys()])].sort();
}

export function filesToRename(context: PluginContext): Move[] {
  return pendingRenames(context.vault.settings, notePaths(context));
}

/** `earlier` holds the settings as they were before any change. */
export function filesToMove(context: PluginContext, earlier: readonly Settings[]): Move[] {
  const paths = notePaths(context);
  return FOLDER_KEYS.flatMap((key) => {
    const formers = new Set([DEFAULT_SETTINGS, ...earlier].map((each) => each[key]).reverse());
    const moves = [...formers].map((former) => leftBehind(context.vault.settings, key, former, paths));
    return moves.find(({ length }) => length > 0) ?? [];
  });
}

export async function offerMoves(
  context: PluginContext,
  verb: 'Rename' | 'Move',
  moves: readonly Move[],
): Promise<void> {
  const files = formatCount(moves.length, 'file');
  const more = moves.length - MOVES_SHOWN;
  const agreed = await askToConfirm(context.app, {
    title: `${verb} ${files}?`,
    paragraphs: [
      ...moves.slice(0, MOVES_SHOWN).map(({ from, to }) => `${from} → ${to}`),
      ...(more > 0 ? [`And ${more} more.`] : []),
      'Lessons keep their ids, and links follow. Update any script of your own that names these files.',
    ],
    yes: verb,
    no: 'Not now',
  });
  if (!agreed) return;
  await moveFiles(context.vault, moves);
  // Obsidian raises no event for a hidden file.
  for (const { from, to } of moves) if (isHidden(from)) await followInSettings(context, from, to);
  await context.lessons.refresh(moves.flatMap(({ from, to }) => [from, to]));
  new Notice(`${verb}d ${files}.`);
}

/** A row of the settings that is there only while there are files to rename or move. */
export function moveItem(
  context: PluginContext,
  verb: 'Rename' | 'Move',
  desc: string,
  moves: () => Move[],
  onDone: () => void,
): SettingDefinition {
  return {
    name: `${verb} the existing files`,
    desc,
    visible: () => moves().length > 0,
    searchable: false,
    action: () => runOrNotify(() => offerMoves(context, verb, moves()).finally(onDone)),
  };
}

export function forgetItem(context: PluginContext, onDone: () => void): SettingDefinition {
  const { app, vault, settings } = context;
  const names = (): string[] =>
    NAME_KEYS.flatMap(
      (key) => vault.settings.formerNames[key]?.filter((name) => name !== vault.settings[key]) ?? [],
    );
  const forget = async (): Promise<void> => {
    const agreed = await askToConfirm(app, {
      title: 'Forget the former names?',
      paragraphs: [
        `Files named ${names().join(' or ')} stay in the vault, but their lessons and guards no longer count.`,
      ],
      yes: 'Forget',
      no: 'Keep reading them',
      destructive: true,
    });
    if (!agreed) return;
    await forgetNames(vault);
    await settings.change('formerNames', {});
  };
  return {
    name: 'Forget the former names',
    desc: 'Files with a name that you set earlier are read until you do.',
    visible: () => names().length > 0,
    searchable: false,
    action: () => runOrNotify(() => forget().finally(onDone)),
  };
}
