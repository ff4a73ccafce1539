/** Copies old daily memory into monthly files and old months into yearly files, then archives the originals. */
import { foldPath, isNotePath, joinPath, withoutMd } from '../../files/paths.ts';
import { hiddenLessons } from '../../lessons/catalog/lesson-files.ts';
import { scan } from '../../markdown/scan.ts';
import { Refusal } from '../../refusal.ts';
import { ownSource } from '../../settings/sources.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, previewEdits, type Edit } from '../../vault/edits.ts';
import { followMoves, type Follow, type Move } from '../../vault/follow-moves.ts';
import { withLock } from '../../vault/lock.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { memoryFolder } from '../log-files.ts';
import { DAILY_TIER_SIZE, dailyFiles, dayOfFile, tierFiles } from './days.ts';
import { withDay, withMonth } from './tier-text.ts';

const MONTHLY_TIER_SIZE = 3;

interface Rollup {
  written: string[];
  moved: Move[];
}

/** Every write comes before any move, so that a second run finishes an interrupted one. */
export async function rollUp(vault: VaultAccess, dryRun = false): Promise<Rollup> {
  const due = await dueMoves(vault);
  if (due.length === 0) return { written: [], moved: [] };
  const movable = [...(await memoryNotes(vault)), ...due.map(({ from }) => tierAbove(from))];
  const links = await followMoves(vault, due, { hidden: hiddenLessons(vault.settings), movable });
  let moved: Move[] = [];
  const edits = async (): Promise<Edit[]> => {
    // Another rollup may have got there first.
    const stillDue = await dueMoves(vault);
    moved = due.filter(({ from, to }) => stillDue.some((move) => move.from === from && move.to === to));
    return [...(await copyEdits(vault, moved, links.follow)), ...links.edits];
  };
  const changes = await (dryRun ? previewEdits(vault, await edits()) : applyEdits(vault, edits));
  if (!dryRun) {
    await withLock(vault, async (confirm) => {
      for (const { from, to } of moved) {
        await confirm();
        if ((await vault.files.read(from)) !== null) await vault.files.move(from, to);
      }
    });
  }
  return { written: changes.map(({ file }) => file), moved };
}

/** The monthly file of a day, or the yearly file of a month. */
function tierAbove(path: string): string {
  return `${withoutMd(path).slice(0, -3)}.md`;
}

function isMonth(path: string): boolean {
  return dayOfFile(path).length === 'YYYY-MM'.length;
}

/** The days and then the months that their tier has no room for, each with a free name in the archive. */
async function dueMoves(vault: VaultAccess): Promise<Move[]> {
  const archive = await archiveFolder(vault);
  const taken = new Set((await vault.files.list(archive)).files.map(foldPath));
  // A file that the setting `sources` names stays, since a rollup cannot change the settings.
  const mayMove = (path: string): boolean => !ownSource(vault.settings, path);
  const days = (await dailyFiles(vault)).slice(0, -DAILY_TIER_SIZE).filter(mayMove);
  const months = new Set([...(await tierFiles(vault)).filter(isMonth), ...days.map(tierAbove)]);
  return [...days, ...[...months].sort().slice(0, -MONTHLY_TIER_SIZE).filter(mayMove)].map((from) => {
    const name = dayOfFile(from);
    let to = `${archive}/${name}.md`;
    for (let copy = 2; taken.has(foldPath(to)); copy++) to = `${archive}/${name} (${copy}).md`;
    return { from, to };
  });
}

function archiveFolder({ files, settings }: VaultAccess): Promise<string> {
  return existingSpelling(files, joinPath(memoryFolder(settings), 'archive'));
}

async function memoryNotes(vault: VaultAccess): Promise<string[]> {
  const archived = (await vault.files.list(await archiveFolder(vault))).files.filter(isNotePath);
  return [...(await tierFiles(vault)), ...(await dailyFiles(vault)), ...archived];
}

/** Copies each day into its month, and then each month, with what it has just gained, into its year. */
async function copyEdits(vault: VaultAccess, moves: readonly Move[], follow: Follow): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const { from, to } of moves) {
    const text = edits.reduce(
      (now, edit) => (edit.path === from ? (edit.change(now) ?? now) : now),
      await vault.files.read(from),
    );
    const copy = follow(from, text ?? '');
    const path = tierAbove(from);
    const add = isMonth(from) ? withMonth : withDay;
    const change = (tier: string | null): string => {
      const { unclosed } = scan(tier ?? '');
      if (unclosed)
        throw new Refusal(
          `${path}:${unclosed.index + 1} opens a ${unclosed.kind} that is never closed. Close it.`,
        );
      return add(tier && follow(path, tier), dayOfFile(from), copy, `[[${withoutMd(to)}]]`);
    };
    // The second edit changes nothing. It is refused if the file is in conflict, which no summary could show.
    edits.push({ path, change }, { path: from, change: () => null });
    await vault.yieldToUi();
  }
  return edits;
}
