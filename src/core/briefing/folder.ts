import { loadPaths } from '../lessons/catalog/catalog.ts';
import { lessonFilesAbove } from '../lessons/catalog/files-above.ts';
import { listWorkflows } from '../lessons/catalog/workflows.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Briefing, BriefingRequest } from './briefing.ts';
import { briefRole } from './role.ts';

/**
 * Briefs on one folder, reading only the lesson files that apply to it. An agent at the vault root is also
 * told which workflows there are.
 */
export async function briefFolder(
  vault: VaultAccess,
  request: Omit<BriefingRequest, 'workflows'>,
): Promise<Briefing> {
  const catalog = await loadPaths(vault, await lessonFilesAbove(vault, [request.workflow]));
  return briefRole(vault, catalog, {
    ...request,
    workflows: request.workflow === '' ? await listWorkflows(vault) : [],
  });
}
