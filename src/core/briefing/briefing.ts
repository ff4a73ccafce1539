/** Composes what an agent should read before a run, within a budget of characters. */
import { isMarkedConflict } from '../files/conflicts.ts';
import { NOT_UTF8 } from '../files/decode.ts';
import { isChoice } from '../files/other-version.ts';
import { foldPath, isWithin } from '../files/paths.ts';
import { namesRole } from '../fleet/files.ts';
import { guardRecords, readGuard } from '../guards/guard.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { linkedSources } from '../lessons/catalog/provenance.ts';
import { workflowLabel } from '../lessons/catalog/workflows.ts';
import { adviceOf, type Lesson } from '../lessons/lesson.ts';
import { Refusal } from '../refusal.ts';
import { filterLessons } from '../search/search.ts';
import { buildIndex } from '../search/similarity-index.ts';
import { notSecretIn, redact, type NotSecret } from '../text/secrets.ts';
import { countOf, sameWords } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import { briefingItem } from './item.ts';

export interface BriefingRequest {
  workflow: string;
  task?: string;
  tags?: readonly string[];
  /** Leaves out the lessons whose scope names only other roles. */
  role?: string;
  budget?: number;
  /** For an agent at the vault root: the workflows that it may go on to work in. */
  workflows?: readonly string[];
  /** Leaves out the lessons of the whole vault, for an agent that has had them already. */
  withoutVaultWide?: boolean;
}

export interface Briefing {
  text: string;
  budget: number;
  /** Lesson ids. */
  included: string[];
  omitted: string[];
}

/** A section of a briefing. Each of its items is included whole or left out. */
export interface BriefingPart {
  heading: string;
  items: { text: string; id?: string }[];
  /**
   * In prose an item may depend on the one before, so everything after the first item that does not fit is
   * left out.
   */
  isProse?: boolean;
  /** What a person has called harmless in the items. */
  notSecret?: NotSecret;
  /** Says what was left out, and how to get it. */
  rest: (count: number) => string;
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
  const {
    workflow,
    role,
    workflows = [],
    withoutVaultWide,
    budget = vault.settings.briefingBudget,
  } = request;
  const reaches = (...folders: string[]): boolean =>
    folders.some((folder) => isWithin(foldPath(workflow), foldPath(folder))) &&
    !(withoutVaultWide && folders.includes(''));
  const isForRole = (scope: string | null): boolean => !role || !scope || namesRole(scope, role);
  const lessons = catalog.lessons.filter(
    (lesson) => lesson.status === 'active' && reaches(...workflowsOf(lesson)) && isForRole(lesson.scope),
  );
  const ordered = await briefingOrder(vault, catalog, lessons, request);
  const faultyFiles = new Set(
    catalog.problems
      .filter((problem) => !isChoice(problem) && !isMarkedConflict(problem))
      .filter(({ file }) => reaches(workflowOfFile(vault.settings, file)))
      .map(({ file, message }) => (message.endsWith(NOT_UTF8) ? message : file)),
  );

  const lessonPart: BriefingPart = {
    heading: `# Lessons: ${workflowLabel(workflow)}\n${lessons.length > 0 ? 'Follow these. When you apply one, name it by its id.' : 'None is recorded.'}`,
    items: ordered.map(({ lesson, hard }) => ({
      id: lesson.id,
      text: briefingItem(lesson) + (hard ? ' | Hard rule.' : ''),
    })),
    notSecret: notSecretIn(catalog.lessons.map(({ version }) => version).join('\n')),
    rest: (count) =>
      `${countOf(count, 'more lesson')} left out. Get them with a larger --budget on mistake-ledger brief, or in the lesson files.`,
  };
  const parts: BriefingPart[] = [
    ...before,
    lessonPart,
    ...after,
    {
      heading: '# Lesson files that may not have been read whole',
      items: [...faultyFiles].map((file) => ({ text: `- ${file}` })),
      rest: (count) => `${countOf(count, 'lesson file')} with faults: see mistake-ledger list.`,
    },
    {
      heading: '# Workflows\nBefore you work in one, read its lessons: mistake-ledger brief --workflow DIR',
      items: workflows.map((each) => ({ text: `- ${each}` })),
      rest: (count) => `${countOf(count, 'more workflow')} left out.`,
    },
  ];
  const { text, kept } = fit(
    parts.filter((part) => part === lessonPart || part.items.length > 0).map(masked),
    budget,
  );
  const ids = ordered.map(({ lesson }) => lesson.id);
  return {
    text,
    budget,
    included: ids.filter((id) => kept.has(id)),
    omitted: ids.filter((id) => !kept.has(id)),
  };
}

/** An item's words were masked as they were read. Put on one line, more of them may stand next to a label. */
function masked(part: BriefingPart): BriefingPart {
  return { ...part, items: part.items.map((item) => ({ ...item, text: redact(item.text, part.notSecret) })) };
}

/**
 * Cuts the parts to fit the budget. Half of it is shared equally, so that each part gets some. The rest goes
 * to earlier parts first.
 */
function fit(
  parts: readonly BriefingPart[],
  budget: number,
): { text: string; kept: Set<string | undefined> } {
  const whole = ({ heading, items }: BriefingPart): string =>
    [heading, ...items.map(({ text }) => text)].join('\n');
  const least = (part: BriefingPart): number =>
    Math.min(
      Math.max(part.rest(part.items.length).length, Math.floor(budget / 2 / parts.length)),
      whole(part).length,
    ) + 2;
  let spare = budget - parts.reduce((sum, part) => sum + least(part), 0);
  if (spare < 0)
    throw new Refusal(
      `A budget of ${budget} characters is too small to say what is left out. Give at least ${budget - spare}.`,
    );

  const kept = new Set<string | undefined>();
  const texts = parts.map((part) => {
    const room = spare + least(part) - 2;
    let [items, text] = [part.items, whole(part)];
    if (text.length > room) {
      let used = part.heading.length + part.rest(items.length).length + 1;
      items = items.filter(({ text: { length } }) => {
        const fits = used + length < room;
        if (fits || part.isProse) used += length + 1;
        return fits;
      });
      const rest = part.rest(part.items.length - items.length);
      text = items.length > 0 ? `${whole({ ...part, items })}\n${rest}` : rest;
    }
    for (const { id } of items) kept.add(id);
    spare = room - text.length;
    return text;
  });
  return { text: texts.join('\n\n'), kept };
}

function isHardBlock(lesson: Lesson): boolean {
  return (
    lesson.section === 'do-not' ||
    guardRecords(lesson).some((record) => readGuard(record)?.action === 'block')
  );
}

/** The lessons whose advice a rule repeats. Any other source still has something to say in its own workflow. */
function replacedByRules(sources: ReadonlyMap<Lesson, readonly Lesson[]>): Set<Lesson> {
  // Rules that come from each other in a circle all stay.
  const comesFrom = (lesson: Lesson, rule: Lesson): boolean => {
    const origins = new Set(sources.get(lesson));
    for (const origin of origins) for (const further of sources.get(origin) ?? []) origins.add(further);
    return origins.has(rule);
  };
  return new Set(
    [...sources].flatMap(([rule, own]) =>
      own.filter((each) => sameWords(adviceOf(each), adviceOf(rule)) && !comesFrom(each, rule)),
    ),
  );
}

/**
 * Sorts lessons for a briefing: hard rules first, then by the tags asked for, relevance to the task, recurrences,
 * and newest first. A promoted rule ranks as high as the lessons that it came from.
 */
async function briefingOrder(
  vault: VaultAccess,
  catalog: Catalog,
  lessons: readonly Lesson[],
  { task = '', tags = [] }: { task?: string; tags?: readonly string[] },
): Promise<{ lesson: Lesson; hard: boolean }[]> {
  const matches =
    task.trim() === ''
      ? []
      : (await buildIndex(lessons, vault.yieldToUi)).nearText({ text: task }, lessons.length);
  const relevance = new Map(matches.map(({ lesson, score }) => [lesson, score]));
  const sources = new Map(
    lessons.map((rule) => [rule, rule.sources.length > 0 ? linkedSources(catalog, rule) : []]),
  );
  const replaced = replacedByRules(sources);

  const ranked = lessons
    .filter((lesson) => !replaced.has(lesson))
    .map((lesson) => {
      const family = [lesson, ...(sources.get(lesson) ?? []).filter(({ status }) => status === 'active')];
      const hard = family.some(isHardBlock);
      const rank = [
        Number(hard),
        tags.filter((tag) => filterLessons(family, { tag }).length > 0).length,
        Math.max(...family.map((each) => relevance.get(each) ?? 0)),
        family.reduce((sum, { seenAgain }) => sum + seenAgain.length, 0),
        Math.max(...family.map(({ date }) => Date.parse(date ?? '') || 0)),
        lesson.line,
      ];
      return { lesson, hard, rank };
    });
  return ranked.sort((a, b) => b.rank.map((value, at) => value - (a.rank[at] ?? 0)).find(Boolean) ?? 0);
}
