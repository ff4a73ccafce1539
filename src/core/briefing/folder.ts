import { reachesAny } from '../files/paths.ts';
import { loadAbove } from '../lessons/catalog/catalog.ts';
import { lessonsOn } from '../recall/read-cards.ts';
import { MOST_LESSONS, recall } from '../recall/recall.ts';
import { listWorkflows } from '../recall/workflows.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Briefing, BriefingRequest } from './briefing.ts';
import { briefRole } from './role.ts';

/**
 * Briefs on one folder. Without a task or tags, it reads only the lesson files that apply there. An agent at the
 * vault root is also told which workflows there are.
 */
export async function briefFolder(
  vault: VaultAccess,
  request: Pick<BriefingRequest, 'workflow' | 'task' | 'tags' | 'role' | 'budget'>,
): Promise<Briefing> {
  const { workflow, task = '', tags, role } = request;
  const { matches } = await recall(vault, { workflow, prompt: task, tags, role });
  const cards = matches
    .filter(({ card }) => !reachesAny(card.workflow, [workflow]))
    .filter((match, at) => match.tags.length > 0 || at < MOST_LESSONS)
    .map(({ card }) => card);
  const catalog = await loadAbove(
    vault,
    [workflow],
    cards.map(({ file }) => file),
  );
  return briefRole(vault, catalog, {
    ...request,
    guests: lessonsOn(catalog, cards),
    workflows: workflow === '' ? (await listWorkflows(vault)).workflows : [],
  });
}
