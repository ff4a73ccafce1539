/** Copies old daily memory into monthly files and old months into yearly files, then archives the originals. */
import { foldPath, isNotePath, joinPath, withoutMd } from '../../files/paths.ts';
import { scan } from '../../markdown/scan.ts';
import { Refusal } from '../../refusal.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, previewEdits, type Edit } from '../../vault/edits.ts';
import { withLock } from '../../vault/lock.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { memoryFolder } from '../log-files.ts';
import { DAILY_TIER_SIZE, dailyFiles, dayOfFile, tierFiles } from './days.ts';
import { followMoves, type Move } from './follow-moves.ts';
import { withDay, withMonth } from './tier-text.ts';

const MONTHLY_TIER_SIZE = 3;

interface Rollup {
  written: string[];
  moved: Move[];
}

/** Every write comes before any move, so that a second run finishes an interrupted one. */
export async function rollUp(vault: VaultAccess, dryRun = false): Promise<Rollup> {
  let moved: Move[] = [];
  const edits = async (): Promise<Edit[]> => {
    const planned = await plan(vault);
    moved = planned.moved;
    return planned.edits;
  };
  const changes = await (dryRun ? previewEdits(vault, await edits()) : applyEdits(vault, edits));
  if (!dryRun && moved.length > 0) {
    await withLock(vault, async (confirm) => {
      for (const { from, to } of moved) {
        await confirm();
        // Another rollup may have got there first.
        if ((await vault.files.read(from)) !== null) await vault.files.move(from, to);
      }
    });
  }
  return { written: changes.map(({ file }) => file), moved };
}

async function plan(vault: VaultAccess): Promise<{ edits: Edit[]; moved: Move[] }> {
  const { files } = vault;
  const folder = await existingSpelling(files, memoryFolder(vault.settings));
  const archive = await existingSpelling(files, joinPath(folder, 'archive'));
  const archived = (await files.list(archive)).files.filter(isNotePath);
  const taken = new Set(archived.map(foldPath));
  const [days, tiers] = [await dailyFiles(vault), await tierFiles(vault)];
  const edits: Edit[] = [];
  const moved: Move[] = [];

  /** Plans to copy a day into its month, or a month into its year, and to archive it. Returns the file copied into. */
  const moveUpOneTier = async (from: string, add: typeof withDay): Promise<string> => {
    const name = dayOfFile(from);
    let to = `${archive}/${name}.md`;
    for (let copy = 2; taken.has(foldPath(to)); copy++) to = `${archive}/${name} (${copy}).md`;
    const text =
      edits.reduce((now, edit) => (edit.path === from ? edit.change(now) : now), await files.read(from)) ??
      '';

    const path = `${folder}/${name.slice(0, -3)}.md`;
    const change = (tier: string | null): string => {
      const { unclosed } = scan(tier ?? '');
      if (unclosed)
        throw new Refusal(
          `${path}:${unclosed.index + 1} opens a ${unclosed.kind} that is never closed. Close it.`,
        );
      return add(
        tier && followMoves(moved, path, tier),
        name,
        followMoves(moved, from, text),
        `[[${withoutMd(to)}]]`,
      );
    };
    moved.push({ from, to });
    edits.push({ path, change });
    await vault.yieldToUi();
    return path;
  };

  const months = new Set(tiers.filter((path) => dayOfFile(path).includes('-')));
  for (const day of days.slice(0, -DAILY_TIER_SIZE)) months.add(await moveUpOneTier(day, withDay));
  for (const month of [...months].sort().slice(0, -MONTHLY_TIER_SIZE)) await moveUpOneTier(month, withMonth);
  for (const path of moved.length > 0 ? [...tiers, ...days, ...archived] : []) {
    // Skip archived files that mention no moved file, so that one damaged old file cannot stop every later rollup.
    if (taken.has(foldPath(path))) {
      await vault.yieldToUi();
      const text = await files.read(path).catch(() => null);
      if (!moved.some(({ from }) => text?.includes(`/${dayOfFile(from)}`))) continue;
    }
    edits.push({ path, change: (text) => text && followMoves(moved, path, text) });
  }
  return { edits, moved };
}
