import { ancestry, folderOf, foldPath, joinPath, sharedFolder } from '../../files/paths.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { fileRule, workflowOfFile } from '../catalog/lesson-files.ts';
import { workflowsOf } from '../catalog/linked-files.ts';
import { AGENT_FILES, LESSONS_MD, MEMORY_MD } from '../formats/file-names.ts';
import type { Lesson } from '../lesson.ts';

export interface PromotionTarget {
  file: string;
  label: string;
  description: string;
}

/**
 * The files whose rules would reach every source lesson, and the folder `alsoReaches`. The nearest folder comes
 * first, and its existing files first.
 */
export function promotionTargets(
  catalog: Catalog,
  settings: Settings,
  sources: readonly Lesson[],
  alsoReaches?: string,
): PromotionTarget[] {
  const shared = sharedFolder(sources.flatMap(workflowsOf).concat(alsoReaches ?? []));
  const existing = new Map([...catalog.files.keys()].map((path) => [foldPath(path), path]));
  const underFormerName = (folder: string, name: string): string | undefined =>
    [...catalog.files.keys()].find((path) => {
      const key = folderOf(path) === folder ? fileRule(settings, path)?.formerly : undefined;
      return key !== undefined && settings[key] === name;
    });
  const names: [name: string, as: string][] = [
    [settings.instructionsFile, 'A rule in the instructions'],
    ...AGENT_FILES.map((name): [string, string] => [name, 'A rule that agents load']),
    [settings.ledgerFile, 'A ledger entry'],
    [MEMORY_MD, 'A Hard-Won lesson'],
    [LESSONS_MD, 'A DO NOT rule or pitfall'],
  ];
  return ancestry(shared).flatMap((folder) => {
    const targets = names.flatMap(([name, as]) => {
      const found = existing.get(foldPath(joinPath(folder, name))) ?? underFormerName(folder, name);
      const file = found ?? joinPath(folder, name);
      const isUsual =
        name === settings.ledgerFile || (name === settings.instructionsFile) === (folder !== '');
      const isOwn = name === settings.ledgerFile && sources.length === 1 && sources[0]?.file === file;
      if (isOwn || (!found && !isUsual)) return [];
      const description = `${as} for ${workflowOfFile(settings, file) || 'the whole vault'}${found ? '' : ' (new file)'}`;
      return [{ file, label: file, description }];
    });
    const exists = ({ file }: PromotionTarget): number => Number(catalog.files.has(file));
    return targets.sort((a, b) => exists(b) - exists(a));
  });
}
