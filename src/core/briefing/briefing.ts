/** Composes what an agent should read before a run in one folder, within a budget of characters. */
import { isMarkedConflict } from '../files/conflicts.ts';
import { NOT_UTF8 } from '../files/decode.ts';
import { isChoice } from '../files/other-version.ts';
import { reachesAny } from '../files/paths.ts';
import { isInWorkflows } from '../guards/action.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { workflowLabel } from '../lessons/catalog/workflows.ts';
import { isBriefed } from '../lessons/formats/index.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { isForRole } from '../recall/role.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { fit, type BriefingPart, type PartItem } from './fit.ts';
import { briefingItem } from './item.ts';
import { lessonMarks, notSecretInCatalog } from './marks.ts';
import { briefingOrder } from './order.ts';

/** The CLI, where it is installed globally. */
export const COMMAND = 'mistake-ledger';
const FOLLOW_THESE = 'Follow these. When you apply one, name it by its id.';

export interface BriefingRequest {
  workflow: string;
  task?: string;
  tags?: readonly string[];
  /** Leaves out the lessons whose scope names only other roles. */
  role?: string;
  budget?: number;
  /** For an agent at the vault root: the workflows that it may go on to work in. */
  workflows?: readonly string[];
  /** Lessons of other workflows that the task or the tags call for. */
  guests?: readonly Lesson[];
  /** Narrows the briefing, for an agent that has had a part of it. If nothing is left to say, the text is empty. */
  isDue?: (lesson: Lesson) => boolean;
  /** How the agent can run the CLI. */
  command?: string;
}

export interface Briefing {
  text: string;
  budget: number;
  /** Lesson ids. One that is given only by its title counts as omitted. */
  included: string[];
  omitted: string[];
}

/** The sections before and after the lessons in a role's briefing. */
export interface RoleParts {
  before: BriefingPart[];
  after: BriefingPart[];
}

/** `catalog` has to hold the lessons of the workflow and its parents. */
export async function brief(
  vault: VaultAccess,
  catalog: Catalog,
  request: BriefingRequest,
  { before, after }: RoleParts = { before: [], after: [] },
): Promise<Briefing> {
  const { workflow, workflows = [], isDue, command = COMMAND } = request;
  const { budget = vault.settings.briefingBudget } = request;
  const items = await lessonItems(vault, catalog, request);
  const lessonPart: BriefingPart = {
    heading: `# Lessons: ${workflowLabel(workflow)}\n${items.length > 0 ? FOLLOW_THESE : 'None is recorded.'}`,
    items,
    notSecret: notSecretInCatalog(catalog),
    titlesHeading: `Titles only. If one bears on your task, read it first: ${command} show ID`,
    rest: (count) =>
      `${countOf(count, 'more lesson')} left out. For those that bear on a task: ${command} brief --task TEXT`,
  };
  const parts: BriefingPart[] = [
    ...before,
    lessonPart,
    ...after,
    {
      heading: '# Lesson files that may not have been read whole',
      items: faultyFiles(vault, catalog, workflow).map((file) => ({ text: `- ${file}` })),
      rest: (count) => `${countOf(count, 'lesson file')} with faults: see ${command} list.`,
    },
    {
      heading: `# Workflows\nBefore you work in one, read its lessons: ${command} brief --workflow DIR`,
      items: workflows.map((each) => ({ text: `- ${each}` })),
      rest: (count) => `${countOf(count, 'more workflow')} left out.`,
    },
  ];
  const { text, kept } = fit(
    parts.filter((part) => part.items.length > 0 || (part === lessonPart && !isDue)),
    budget,
  );
  const ids = items.flatMap(({ id }) => id ?? []);
  return {
    text,
    budget,
    included: ids.filter((id) => kept.has(id)),
    omitted: ids.filter((id) => !kept.has(id)),
  };
}

async function lessonItems(
  vault: VaultAccess,
  catalog: Catalog,
  request: BriefingRequest,
): Promise<PartItem[]> {
  const { workflow, role, task = '', guests = [], isDue = () => true } = request;
  const isOwn = (lesson: Lesson): boolean => isInWorkflows(workflow, workflowsOf(lesson));
  const invited = new Set(guests);
  const lessons = catalog.lessons.filter(
    (lesson) => isBriefed(lesson) && (isOwn(lesson) || invited.has(lesson)) && isForRole(lesson, role),
  );
  const marksOf = lessonMarks(vault, catalog);
  const hasTask = task.trim() !== '';
  const items: PartItem[] = [];
  for (const { lesson, isHard, isAskedFor, hasRecurred } of briefingOrder(catalog, lessons, request)) {
    if (!isDue(lesson)) continue;
    const isGuest = !isOwn(lesson);
    const { text, leanText, titleLine } = briefingItem(lesson, await marksOf(lesson, { isHard, isGuest }));
    const isNeeded = isHard || isAskedFor || isGuest || (hasRecurred && !hasTask);
    items.push({
      id: lesson.id,
      text,
      leanText,
      titleLine,
      priority: isNeeded ? 'needed' : hasTask ? 'spare' : undefined,
    });
    await vault.yieldToUi();
  }
  return items;
}

function faultyFiles({ settings }: VaultAccess, { problems }: Catalog, workflow: string): string[] {
  const faulty = problems
    .filter((problem) => !isChoice(problem) && !isMarkedConflict(problem))
    .filter(({ file }) => reachesAny(workflowOfFile(settings, file), [workflow]))
    .map(({ file, message }) => (message.endsWith(NOT_UTF8) ? message : file));
  return [...new Set(faulty)];
}
