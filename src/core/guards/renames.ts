/** Tells from a path guard's examples whether it was written for a name that its workflow no longer has. */
import { ancestry, folderOf, foldPath, joinPath, nameOf } from '../files/paths.ts';
import { isMadeForItsPlace } from '../lessons/catalog/unique-ids.ts';
import { storedId } from '../lessons/entries/ids.ts';
import type { Lesson } from '../lessons/lesson.ts';
import type { Files } from '../vault/access.ts';
import { isInWorkflows } from './action.ts';
import type { Guard } from './guard.ts';
import type { Matcher } from './match.ts';
import { exists, isGone, wasWorkflow, type FormerFolder } from './paths.ts';

interface Candidate extends FormerFolder {
  /** The guard stops any such file in the folder, as `^sent/` does. So the folder is what it protects. */
  isWhole: boolean;
  /** The path of the example from that folder. */
  rest: string;
}

/** The folders of the `stops` examples that the pattern depends on, the outermost first. It reads no file. */
export async function formerFolders(
  match: Matcher,
  { on, pattern, stops, allows }: Guard,
  lesson: Lesson,
): Promise<Candidate[]> {
  const { workflow, file } = lesson;
  const candidates: Candidate[] = [];
  if (on !== 'path') return candidates;
  for (const example of stops.filter((each) => workflow === '' || !isInWorkflows(each, [workflow]))) {
    for (const folder of ancestry(folderOf(example)).slice(0, -1).reverse()) {
      const rest = example.slice(folder.length + 1);
      const other = `${folder}/0${/\.\w+$/.exec(rest)?.[0] ?? ''}`;
      const [isStopped, isStoppedBare, isWhole = false, ...stopsAllowed] =
        (await match(pattern, [
          joinPath(workflow, rest),
          rest,
          other,
          ...allows.map((each) => joinPath(folder, each)),
        ])) ?? [];
      if (isStopped !== false || isStoppedBare) continue;
      const isProven =
        workflow !== '' && isMadeForItsPlace({ ...lesson, file: folder + file.slice(workflow.length) });
      const wasMoved = foldPath(nameOf(folder)) === foldPath(nameOf(workflow));
      // One file with the example's name is too little for `^sent/` to start blocking a whole workflow.
      const mayFollow =
        workflow !== '' &&
        !(
          isWhole &&
          (hasStayed(lesson) ||
            stopsAllowed.some((isMatch, at) => isMatch && !isInWorkflows(allows[at] ?? '', [folder])))
        );
      const signs = wasMoved ? [''] : !mayFollow ? [] : isWhole ? [rest] : rest.split('/', 1);
      candidates.push({ folder, isProven, signs, isWhole, rest });
    }
  }
  return candidates;
}

/** Whether the lesson's stored id was made where the lesson is now. */
function hasStayed(lesson: Lesson): boolean {
  return storedId(lesson) === lesson.entryId && isMadeForItsPlace(lesson);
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
  for (const candidate of candidates) {
    const { folder } = candidate;
    if (!(await isGone(files, folder, workflow)) || !(await onceExisted(files, candidate, guard, lesson)))
      continue;
    return workflow === ''
      ? `It names the folder "${folder}", which is not in the vault. If it was renamed, put the new name in the pattern and its examples. Otherwise create that folder.`
      : `It names the folder "${folder}", which is neither in the vault nor in "${workflow}". If the workflow was renamed, write the pattern and its examples from the workflow's own folder. Otherwise create that folder.`;
  }
  return null;
}

/** Tells a folder that is gone from one that is yet to be made, by the strongest sign that there is. */
async function onceExisted(
  files: Files,
  { folder, rest, isWhole }: Candidate,
  { pattern, allows }: Guard,
  lesson: Lesson,
): Promise<boolean> {
  const { workflow } = lesson;
  // The guard tells the folder's files apart, so work went on in there.
  if (allows.some((each) => isInWorkflows(each, [folder]))) return true;
  if (workflow === '') return false;
  if (hasStayed(lesson)) return !isWhole && !isLowerCase(folder);
  // To stop `sent/a.md` and allow `a.md` is to speak of a folder inside the workflow.
  if (allows.includes(rest)) return false;
  if (await exists(files, joinPath(workflow, rest))) return true;
  for (const example of allows) {
    const top = example.split('/', 1)[0] ?? '';
    if (await exists(files, joinPath(workflow, top))) continue;
    // The examples start at the vault's root, so the folder was there too.
    if (top !== example && (await exists(files, top))) return true;
  }
  // Only the names are left to go by. `Archive/` is about such a folder at any depth.
  if (isLowerCase(folder)) return !isWhole && isLowerCase(workflow);
  return pattern.startsWith('^') || !pattern.endsWith('/');
}

/** Folders inside a workflow tend to have names like `sent`, and workflows names like `Invoices` or `04.Website`. */
function isLowerCase(folder: string): boolean {
  return /^[a-z._]/.test(nameOf(folder));
}
