/** Copies old daily memory into monthly files and old months into yearly files, then archives the originals. */
import { foldPath, isHidden, isNotePath, joinPath, withoutMd } from '../../files/paths.ts';
import { DOT_FOLDERS } from '../../lessons/catalog/lesson-files.ts';
import { scan } from '../../markdown/scan.ts';
import { Refusal } from '../../refusal.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, previewEdits, type Edit } from '../../vault/edits.ts';
import { findLinkingNotes } from '../../vault/linking-notes.ts';
import { withLock } from '../../vault/lock.ts';
import { existingSpelling, isIgnored } from '../../vault/walk.ts';
import { memoryFolder } from '../log-files.ts';
import { DAILY_TIER_SIZE, dailyFiles, dayOfFile, tierFiles } from './days.ts';
import { canvasAfter, moveFollower, type Move } from './follow-moves.ts';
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
  // This reads the whole vault, which is too slow to do while other writers wait for the lock.
  const links = await linksTo(vault, due);
  let moved: Move[] = [];
  const edits = async (): Promise<Edit[]> => {
    // Another rollup may have got there first.
    moved = (await dueMoves(vault)).filter(({ from }) => due.some((move) => move.from === from));
    const follow = moveFollower(moved, links.targets);
    const relink = (path: string): Edit => ({
      path,
      change: (text) => text && (isNotePath(path) ? follow(path, text) : canvasAfter(moved, text)),
    });
    return [
      ...(await copyEdits(vault, moved, follow)),
      // A file in conflict cannot be summarised, so this refuses to move one. Any other only has its links changed.
      ...moved.map(({ from }) => relink(from)),
      ...links.files.map((path): Edit => ({ ...relink(path), handlesConflict: true })),
    ];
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
  const days = (await dailyFiles(vault)).slice(0, -DAILY_TIER_SIZE);
  const months = new Set([...(await tierFiles(vault)).filter(isMonth), ...days.map(tierAbove)]);
  return [...days, ...[...months].sort().slice(0, -MONTHLY_TIER_SIZE)].map((from) => {
    const name = dayOfFile(from);
    let to = `${archive}/${name}.md`;
    for (let copy = 2; taken.has(foldPath(to)); copy++) to = `${archive}/${name} (${copy}).md`;
    return { from, to };
  });
}

function archiveFolder({ files, settings }: VaultAccess): Promise<string> {
  return existingSpelling(files, joinPath(memoryFolder(settings), 'archive'));
}

/** Copies each day into its month, and then each month, with what it has just gained, into its year. */
async function copyEdits(
  vault: VaultAccess,
  moves: readonly Move[],
  follow: (note: string, text: string) => string,
): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const { from, to } of moves) {
    const text = edits.reduce(
      (now, edit) => (edit.path === from ? edit.change(now) : now),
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
    edits.push({ path, change });
    await vault.yieldToUi();
  }
  return edits;
}

/** The notes and canvases that may link to the moving files, and everything that a link can lead to. */
async function linksTo(
  vault: VaultAccess,
  moves: readonly Move[],
): Promise<{ files: string[]; targets: string[] }> {
  const names = moves.map(({ from }) => dayOfFile(from));
  const mayLink = (text: string): boolean => text.includes('[') && names.some((name) => text.includes(name));
  const { notes, targets } = await findLinkingNotes(vault, mayLink, DOT_FOLDERS);

  // The memory files are read even if their folder is hidden or ignored.
  const archived = (await vault.files.list(await archiveFolder(vault))).files.filter(isNotePath);
  const memory = [...(await tierFiles(vault)), ...(await dailyFiles(vault)), ...archived];
  const isPassedOver = (path: string): boolean => isHidden(path) || isIgnored(vault.settings, path);
  const canvases = targets.filter((path) => /\.canvas$/i.test(path) && !isPassedOver(path));
  for (const path of [...memory.filter(isPassedOver), ...canvases]) {
    await vault.yieldToUi();
    if (mayLink((await vault.files.read(path).catch(() => null)) ?? '')) notes.push(path);
  }
  return { files: notes, targets: [...targets, ...memory] };
}
