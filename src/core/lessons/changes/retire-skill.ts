/**
 * Agents load every SKILL.md, whatever it says. So a retired skill's file is renamed, and all else stays in its
 * folder. The files move last, so an interrupted change can be run again.
 */
import { folderOf, isHidden, joinPath } from '../../files/paths.ts';
import { distinctBy } from '../../maps.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { followMoves, type Move } from '../../vault/follow-moves.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { placesOf } from '../catalog/linked-files.ts';
import { linkedSources, requireSources } from '../catalog/provenance.ts';
import { retiredRuleRecord, standsInFile } from '../catalog/retired-rules.ts';
import { hiddenLessonsAndSkills } from '../catalog/skill-files.ts';
import { addHistory, removeLastField } from '../entries/edit-entry.ts';
import type { EntryField } from '../entries/entry.ts';
import { isRetiredSkillFile, isSkillFile, retiredSkillName, SKILL_MD } from '../formats/file-names.ts';
import type { Lesson } from '../lesson.ts';
import { readLinks } from '../links.ts';
import { asWritten } from '../masking.ts';
import { entryEdit, locate, storeId, type Step } from './checked-change.ts';
import type { MovePlan } from './move.ts';

export async function planSkillRetirement(
  vault: VaultAccess,
  catalog: Catalog,
  skill: Lesson,
  reason: string,
): Promise<MovePlan> {
  const { settings } = vault;
  const date = localDay(vault.now());
  const sources = requireSources(catalog, skill).filter(standsInFile);
  const { entry } = locate(settings, skill, await vault.files.read(skill.file));
  const moves: Move[] = [];
  for (const from of filesOf(skill).filter(isSkillFile))
    moves.push({ from, to: await freeRetiredPath(vault, folderOf(from)) });

  const moved = afterMoves(skill, moves);
  const [file = moved.file] = filesOf(moved).sort();
  const record = retiredRuleRecord({
    id: skill.id,
    date,
    file,
    reason,
    words: asWritten(skill).title,
    nested: [],
  });
  // An interrupted run may have left its record.
  const keep = [forgetRecord(skill), addHistory('ruleRetired', record)];
  const edits = [
    ...sources.map((source) => entryEdit(settings, source, keep, 'any-version')),
    ...(await moveEdits(vault, skill, moves, entry.format.retirement.mark(entry, date, reason))),
  ];
  return { edits, moved: { ...moved, status: 'retired', retired: { date, note: reason } } };
}

export async function planSkillRestore(
  vault: VaultAccess,
  catalog: Catalog,
  skill: Lesson,
): Promise<MovePlan> {
  const { settings } = vault;
  const loaded = filesOf(skill).filter(isSkillFile).map(folderOf);
  const retired = filesOf(skill).filter(
    (file) => isRetiredSkillFile(file) && !loaded.includes(folderOf(file)),
  );
  // Of two retired files in one folder, the later one has the higher number.
  const latestFirst = [...retired].sort((a, b) => numberOf(b) - numberOf(a));
  const latest = new Set(distinctBy(latestFirst, folderOf));
  const moves = retired
    .filter((from) => latest.has(from))
    .map((from) => ({ from, to: joinPath(folderOf(from), SKILL_MD) }));
  if (moves.length === 0)
    throw new Refusal(`"${skill.title}" is not retired, so there is nothing to restore.`);
  const { entry } = locate(settings, skill, await vault.files.read(skill.file), 'any-version');
  for (const { to } of moves) {
    if ((await vault.files.read(to)) === null) continue;
    throw new Refusal(`Another skill now stands in ${to}. Retire or move that one, then restore this one.`);
  }

  const edits = [
    ...linkedSources(catalog, skill)
      .filter(standsInFile)
      .map((source) => entryEdit(settings, source, [forgetRecord(skill)], 'any-version')),
    ...(await moveEdits(vault, skill, moves, entry.format.retirement.unmark)),
  ];
  return {
    edits,
    moved: { ...afterMoves(skill, moves), status: 'active', retired: null, warnings: entry.warnings },
  };
}

function filesOf(skill: Lesson): string[] {
  return placesOf(skill).map(({ file }) => file);
}

function numberOf(retiredPath: string): number {
  return Number(/(\d+)\.md$/.exec(retiredPath)?.[1] ?? 1);
}

/** An earlier skill of the same name may have been retired in this folder. */
async function freeRetiredPath({ files }: VaultAccess, folder: string): Promise<string> {
  const numbers = (await files.list(folder)).files.filter(isRetiredSkillFile).map(numberOf);
  return joinPath(folder, retiredSkillName(Math.max(0, ...numbers) + 1));
}

function forgetRecord({ id }: Lesson): Step {
  return removeLastField(
    ({ key, value }: EntryField) => key === 'ruleRetired' && readLinks(value)[0]?.id === id,
  );
}

/** Runs the steps on each of the skill's files, and renames it. */
async function moveEdits(
  vault: VaultAccess,
  skill: Lesson,
  moves: readonly Move[],
  steps: readonly Step[],
): Promise<Edit[]> {
  const { settings } = vault;
  // Nothing can link to a file in a dot folder.
  const linkable = moves.filter(({ from }) => !isHidden(from));
  const hidden = hiddenLessonsAndSkills(settings);
  return [
    ...(linkable.length > 0 ? (await followMoves(vault, linkable, { hidden })).edits : []),
    ...moves.map(({ from, to }) => ({
      ...entryEdit(settings, { ...skill, file: from }, [storeId, ...steps], 'any-version'),
      moveTo: to,
    })),
  ];
}

function afterMoves(skill: Lesson, moves: readonly Move[]): Lesson {
  const placeOf = (file: string): string => moves.find(({ from }) => from === file)?.to ?? file;
  const aliases = skill.aliases?.map((alias) => ({ ...alias, file: placeOf(alias.file) }));
  return { ...skill, file: placeOf(skill.file), aliases };
}
