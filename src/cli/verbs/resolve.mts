import fs from 'node:fs';
import { relative } from 'node:path';
import { decodeFile } from '../../core/files/decode.ts';
import { Refusal } from '../../core/refusal.ts';
import { driveMerge } from '../../core/sync/driver.ts';
import { newNumbers, renumberingNote } from '../../core/sync/renumber.ts';
import { previewResolution, resolveConflicts } from '../../core/sync/resolve.ts';
import { checkLimits } from '../../core/text/limits.ts';
import { withSlashes } from '../agents/shell-quote.mts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb } from '../arguments/verb.mts';
import { explainFileErrors } from '../disk/file-errors.mts';
import { commitsBeingMerged, stoppedMerge } from '../git/history.mts';
import { findRepository } from '../git/repository.mts';
import { changesJson, changesText } from '../terminal/changes.mts';
import type { TableRow } from '../terminal/text.mts';
import { problemLine } from '../terminal/wording.mts';

export const resolve = defineVerb({
  name: 'resolve',
  positionals: ['[FILE...]'],
  flags: { 'dry-run': { help: 'Print the changes and write nothing' } },
  summary: "Settle git conflicts and sync tools' conflict copies, keeping both sides",
  example: 'resolve 02.Newsletter/MISTAKE_LEDGER.md',
  async run({ vault, root, args, flags: { 'dry-run': dryRun } }) {
    const repository = findRepository(root);
    const history = repository && stoppedMerge(repository);
    const resolution = await (dryRun ? previewResolution : resolveConflicts)(vault, args, history);
    const { resolved, changes, removed, notes, problems } = resolution;
    const rowsOf = (action: string, files: string[]): TableRow[] =>
      files.map((file) => [{ text: action, tone: 'faint' }, file]);
    const mentioning = changes.map(({ file }) => file).filter((file) => !resolved.includes(file));
    const waiting = history?.unmerged?.filter((file) => !resolved.includes(file)) ?? [];
    const nextStep = history?.unmerged?.some((file) => resolved.includes(file))
      ? ` Stage these files with "git add"${waiting.length === 0 ? ', then let git continue' : ''}.`
      : '';
    const closing = dryRun ? 'A dry run: nothing was written.' : `Kept both sides.${nextStep}`;
    const left =
      waiting.length > 0
        ? [`Git is still waiting for these to be settled and staged: ${waiting.join(', ')}`]
        : [];
    return {
      json: { dryRun, ...resolution, changes: changesJson(changes) },
      text:
        resolved.length === 0
          ? [
              `No conflict to settle in ${args.join(', ') || 'a lesson file, a log or a fleet file'}.`,
              ...left,
            ]
          : [
              ...(dryRun ? changesText(changes) : []),
              [...rowsOf('merge', resolved), ...rowsOf('update', mentioning), ...rowsOf('remove', removed)],
              ...notes,
              closing,
              ...left,
            ],
      messages: problems.map(problemLine),
    };
  },
});

/** It refuses without touching OURS, and the command that `connect git` installed then runs git's own merge. */
export const mergeDriver = defineVerb({
  name: 'merge-driver',
  positionals: ['BASE', 'OURS', 'THEIRS', 'PATH'],
  summary: 'Merge three versions of a file into OURS. Git calls this after "connect git"',
  example: 'merge-driver base.md ours.md theirs.md MISTAKE_LEDGER.md',
  async run({ vault, root, args: [baseFile = '', oursFile = '', theirsFile = '', named = ''] }) {
    const path = withSlashes(relative(root, named));
    const read = (file: string): Promise<string> =>
      explainFileErrors('read', file, () => decodeFile(path, fs.readFileSync(file)));
    const write = (file: string, text: string): Promise<void> =>
      explainFileErrors('write', file, () => fs.writeFileSync(file, text));
    const versions = {
      base: await read(baseFile),
      ours: await read(oursFile),
      theirs: await read(theirsFile),
    };
    // Git runs a driver at the top of the working tree.
    const folder = withSlashes(relative('', root));
    const commits = commitsBeingMerged(
      { top: process.cwd(), prefix: folder && `${folder}/` },
      path,
      versions,
    );
    const result = driveMerge(vault.settings, path, versions, commits);
    if ('stuck' in result) {
      // With no base, git's own merge stops at every difference, even if the two entries stand far apart.
      await write(baseFile, '');
      throw new Refusal(
        `Both sides added ${result.stuck} to ${path}, and other files may mention it. Run "${PROGRAM} resolve".`,
      );
    }
    checkLimits(path, result.text);
    await write(oursFile, result.text);
    const [renumbered, { problems }] = [newNumbers(result.renumbered), result];
    return {
      json: { file: path, renumbered, problems },
      text: renumbered.map(renumberingNote),
      messages: problems.map(problemLine),
    };
  },
});
