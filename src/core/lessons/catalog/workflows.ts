import { ancestry, folderOf, isWithin, nameOf } from '../../files/paths.ts';
import type { Lesson } from '../lesson.ts';
import type { Catalog } from './catalog.ts';
import { placesOf } from './linked-files.ts';

export interface WorkflowNode {
  path: string;
  name: string;
  /** 0 for the whole vault. */
  depth: number;
  own: number;
  /** With the lessons of every folder below. */
  total: number;
}

export function workflowLabel(workflow: string): string {
  return workflow === '' ? 'Whole vault' : workflow;
}

/** The narrowest workflow around a note. Only a note in the vault root belongs to the whole vault. */
export function nearestWorkflow({ workflows }: Catalog, notePath: string): string | null {
  const folder = folderOf(notePath);
  return folder === ''
    ? ''
    : (ancestry(folder).find((each) => each !== '' && workflows.includes(each)) ?? null);
}

/** The workflow that the log form starts with. It is never the whole vault, which has to be chosen on purpose. */
export function defaultWorkflow(catalog: Catalog, notePath: string | null): string | null {
  return notePath === null ? null : (nearestWorkflow(catalog, notePath) ?? folderOf(notePath)) || null;
}

/** The workflows and the folders that lead to them, parents before children, counting the given lessons. */
export function workflowTree({ workflows }: Catalog, lessons: readonly Lesson[]): WorkflowNode[] {
  const own = new Map<string, number>();
  for (const { workflow } of lessons) own.set(workflow, (own.get(workflow) ?? 0) + 1);
  const children = new Map<string, string[]>();
  for (const path of new Set([...workflows, ...own.keys()].flatMap(ancestry))) {
    if (path === '') continue;
    const siblings = children.get(folderOf(path)) ?? [];
    children.set(folderOf(path), siblings);
    siblings.push(path);
  }
  const byName = new Intl.Collator(undefined, { numeric: true });
  const nodes: WorkflowNode[] = [];
  const visit = (path: string, depth: number): number => {
    const count = own.get(path) ?? 0;
    const node = { path, name: workflowLabel(nameOf(path)), depth, own: count, total: count };
    nodes.push(node);
    for (const child of (children.get(path) ?? []).sort(byName.compare))
      node.total += visit(child, depth + 1);
    return node.total;
  };
  visit('', 0);
  return nodes;
}

/** The lessons that reach a workflow from the folders above it. */
export function inheritedLessons(lessons: readonly Lesson[], workflow: string): Lesson[] {
  return lessons.filter((lesson) => lesson.workflow !== workflow && isWithin(workflow, lesson.workflow));
}

export function lessonAt({ lessons }: Catalog, path: string, line: number): Lesson | null {
  return (
    lessons.find(
      (lesson) =>
        lesson.line <= line && line <= lesson.endLine && placesOf(lesson).some(({ file }) => file === path),
    ) ?? null
  );
}
