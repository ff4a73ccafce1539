import { loadPaths, type Catalog } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { listWorkflows } from '../lessons/catalog/workflows.ts';
import type { VaultAccess } from '../vault/access.ts';
import { brief, type Briefing, type BriefingRequest } from './briefing.ts';

/**
 * Briefs on one folder, reading only the lesson files that apply to it. An agent at the vault root is also
 * told which workflows there are.
 */
export async function briefFolder(
  vault: VaultAccess,
  request: Omit<BriefingRequest, 'workflows'>,
  compose: (vault: VaultAccess, catalog: Catalog, request: BriefingRequest) => Promise<Briefing> = brief,
): Promise<Briefing> {
  const catalog = await loadPaths(vault, await lessonFilesAbove(vault, [request.workflow]));
  return compose(vault, catalog, {
    ...request,
    workflows: request.workflow === '' ? await listWorkflows(vault) : [],
  });
}
