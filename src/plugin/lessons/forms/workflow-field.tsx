import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { isWithin, vaultPath } from '../../../core/files/paths.ts';
import { workflowLabel } from '../../../core/lessons/catalog/workflows.ts';
import { Refusal } from '../../../core/refusal.ts';
import type { PluginContext } from '../../context.ts';
import { folderChoices, PathField, type PathChoice } from '../../forms/path-field.tsx';
import type { FormState } from '../../forms/use-form.ts';

/** An empty field means "not chosen", so the root needs a spelling of its own. */
export const WHOLE_VAULT = '/';

/** Null while the field is empty, or holds a path that saving will refuse. */
export function typedWorkflow(form: FormState): string | null {
  const typed = form.value('workflow');
  try {
    return typed.trim() === '' ? null : vaultPath(typed);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function workflowChoices({ app, lessons }: PluginContext): PathChoice[] {
  const workflows = new Set(lessons.catalog().workflows.filter((path) => path !== ''));
  return [
    ...Array.from(workflows, (path) => ({ path })),
    ...folderChoices(app).filter(({ path }) => !workflows.has(path)),
    { path: WHOLE_VAULT, label: workflowLabel('') },
  ];
}

function reachOf({ app }: PluginContext, workflow: string | null): string {
  if (workflow === '') return 'It will apply to the whole vault.';
  if (workflow !== null && !app.vault.getFolderByPath(workflow)) return 'A new folder will be made.';
  return 'It applies to this folder and below.';
}

export function WorkflowField({ context, form }: { context: PluginContext; form: FormState }): VNode {
  const { vault } = context.app;
  const workflow = typedWorkflow(form);
  useEffect(() => {
    const renames = vault.on('rename', ({ path }, oldPath) => {
      if (workflow && isWithin(workflow, oldPath))
        form.set('workflow', path + workflow.slice(oldPath.length));
    });
    return () => vault.offref(renames);
  }, [workflow]);
  return (
    <PathField
      form={form}
      name="workflow"
      label="Workflow"
      hint={reachOf(context, workflow)}
      placeholder="Choose a folder"
      choices={() => workflowChoices(context)}
    />
  );
}
