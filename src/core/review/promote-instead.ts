import { joinPath, sharedFolder } from '../files/paths.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import { losingWorkflow, type Merge } from '../lessons/changes/merge.ts';
import { adviceOf } from '../lessons/lesson.ts';
import type { Promotion } from '../lessons/promotion/promote.ts';
import type { Settings } from '../settings/settings.ts';

/**
 * The promotion that takes the place of a merge by which a workflow would lose the lesson. Null for any other merge.
 * Both lessons stay, each with its guards. The rule goes into a ledger, where its advice can keep all its lines.
 */
export function promotionInstead({ ledgerFile }: Settings, merge: Merge): Promotion | null {
  const sources = [merge.survivor, merge.duplicate];
  if (!losingWorkflow(merge) || sources.some(({ status }) => status !== 'active')) return null;
  const folder = sharedFolder(sources.flatMap(workflowsOf));
  return { sources, file: joinPath(folder, ledgerFile), rule: adviceOf(merge[merge.wording]) };
}
