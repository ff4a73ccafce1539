import { findLessonFiles, marksWorkflow, workflowOfFile } from '../lessons/catalog/lesson-files.ts';
import type { VaultAccess } from '../vault/access.ts';
import { cardsOfFile } from './cards.ts';
import { readCards } from './read-cards.ts';

/** Every lesson file, and the workflows below the root. A file is read only if its name does not settle that. */
export async function listWorkflows(vault: VaultAccess): Promise<{ paths: string[]; workflows: string[] }> {
  const { settings } = vault;
  const { paths } = await findLessonFiles(vault);
  const marked = paths.filter((path) => marksWorkflow(settings, path));
  const workflows = new Set(['', ...marked.map((path) => workflowOfFile(settings, path))]);
  for (const path of paths) {
    const workflow = workflowOfFile(settings, path);
    if (!workflows.has(workflow) && (await cardsOfFile(vault, readCards, path)).hasLessons)
      workflows.add(workflow);
  }
  return { paths, workflows: [...workflows].filter((workflow) => workflow !== '').sort() };
}
