/** Tells from a path guard's examples whether it was written for a name that its workflow no longer has. */
import { ancestry, folderOf, foldPath, nameOf } from '../files/paths.ts';
import { isMadeForItsPlace } from '../lessons/catalog/unique-ids.ts';
import { storedId } from '../lessons/entries/ids.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Files } from '../vault/access.ts';
import { isInWorkflows } from './action.ts';
import type { Guard } from './guard.ts';
import type { Matcher } from './match.ts';
import { isGone, wasWorkflow, type FormerFolder } from './paths.ts';

interface Candidate extends FormerFolder {
  /** The guard stops any such file in the folder, as `^sent/` does. So the folder is what it protects. */
  isWhole: boolean;
}

/** The folders of the `stops` examples that the pattern depends on, the outermost first. It reads no file. */
export async function formerFolders(
  match: Matcher,
  { on, pattern, stops }: Guard,
  lesson: Lesson,
): Promise<Candidate[]> {
  const { workflow, file } = lesson;
  const candidates: Candidate[] = [];
  if (on !== 'path' || workflow === '') return candidates;
  for (const example of stops.filter((each) => !isInWorkflows(each, [workflow]))) {
    for (const folder of ancestry(folderOf(example)).slice(0, -1).reverse()) {
      const rest = example.slice(folder.length + 1);
      const other = `${folder}/0${/\.\w+$/.exec(rest)?.[0] ?? ''}`;
      const [isStopped, isStoppedBare, isWhole = false] =
        (await match(pattern, [`${workflow}/${rest}`, rest, other])) ?? [];
      if (isStopped !== false || isStoppedBare) continue;
      const isProven = isMadeForItsPlace({ ...lesson, file: folder + file.slice(workflow.length) });
      const wasMoved = foldPath(nameOf(folder)) === foldPath(nameOf(workflow));
      const signs = wasMoved ? [''] : isWhole ? [] : rest.split('/', 1);
      candidates.push({ folder, isProven, signs, isWhole });
    }
  }
  return candidates;
}

/** Folders inside a workflow tend to have names like `sent`, and workflows names like `Invoices` or `04.Website`. */
function isLowerCase(folder: string): boolean {
  return /^[a-z._]/.test(nameOf(folder));
}

/** Reports a path guard for a folder that is gone, unless the guard follows it or it seems yet to be made. */
export async function lostFolderFault(
  files: Files,
  match: Matcher,
  guard: Guard,
  lesson: Lesson,
): Promise<string | null> {
  const { workflow } = lesson;
  const candidates = await formerFolders(match, guard, lesson);
  for (const candidate of candidates) if (await wasWorkflow(files, candidate, workflow)) return null;
  const hasStayed = storedId(lesson) === lesson.entryId && isMadeForItsPlace(lesson);
  for (const { folder, isWhole } of candidates) {
    if (!(await isGone(files, folder, workflow))) continue;
    const isYetToBeMade = isLowerCase(folder)
      ? isWhole || hasStayed || !isLowerCase(workflow)
      : isWhole && (hasStayed || !guard.pattern.startsWith('^'));
    return isYetToBeMade
      ? null
      : `It names the folder "${folder}", which is neither in the vault nor in "${workflow}". If the workflow was renamed, write the pattern and its examples from the workflow's own folder. Otherwise create that folder.`;
  }
  return null;
}
