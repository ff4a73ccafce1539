import type { App } from 'obsidian';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import type { Reading } from '../../core/settings/sources.ts';
import type { SelectOption } from '../components/filter-controls.tsx';
import { folderChoices } from '../forms/path-field.tsx';
import { WHOLE_VAULT } from '../lessons/forms/workflow-field.tsx';

export const READING_NAMES: Record<Reading | 'auto', string> = {
  auto: 'Automatic',
  bullets: 'Bullets',
  headings: 'Headings',
  table: 'Table rows',
  note: 'Whole note',
};

/** In a dropdown, the empty value is the default, so the whole vault needs another. */
export function workflowOption(workflow: string | null | undefined): string {
  return workflow === '' ? WHOLE_VAULT : (workflow ?? '');
}

export function workflowChosen(option: string): string | null {
  return option === WHOLE_VAULT ? '' : option || null;
}

/** `stored` stays on offer even if its folder is gone. */
export function workflowOptions(app: App, stored: string | undefined): SelectOption[] {
  const folders = new Set(['', ...folderChoices(app).map(({ path }) => path), stored ?? '']);
  return [...folders].map((folder) => [workflowOption(folder), workflowLabel(folder)]);
}
