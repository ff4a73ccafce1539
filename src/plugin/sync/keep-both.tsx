import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { isConflict } from '../../core/files/conflicts.ts';
import type { Problem } from '../../core/refusal.ts';
import {
  previewResolution,
  renumberingNotes,
  resolveConflicts,
  type Resolution,
} from '../../core/sync/resolve.ts';
import { Button } from '../components/button.tsx';
import { usePlugin } from '../context.ts';
import { ChangePreview, type Preview } from '../forms/change-preview.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { useForm } from '../forms/use-form.ts';
import { notifyWithAction } from '../notices.ts';
import { openSource } from '../open-source.ts';

const NO_CONFLICT = 'This file has no conflict any more.';

/** The button on a git conflict or a sync tool's conflict copy. It draws nothing for any other problem. */
export function KeepBoth({ problem }: { problem: Problem }): VNode | null {
  const context = usePlugin();
  if (!isConflict(problem)) return null;
  const open = (): void => openModal(context, 'Keep both sides', <KeepBothForm file={problem.file} />);
  return (
    <Button class="ml-keep-both" onClick={open}>
      Keep both
    </Button>
  );
}

function KeepBothForm({ file }: { file: string }): VNode {
  const { app, vault } = usePlugin();
  const form = useForm({ name: `keep-both:${file}`, initial: {} });
  const announce = ({ resolved, problems: [first] }: Resolution): void => {
    const done = resolved.length === 0 ? NO_CONFLICT : `Kept both sides in ${resolved.join(', ')}.`;
    if (!first) new Notice(done);
    else
      notifyWithAction(`${done} ${first.file} needs a look.`, 'Open', () =>
        openSource(app, first.file, first.line ?? 1),
      );
  };
  return (
    <Form
      form={form}
      submitLabel="Keep both"
      onSubmit={() => form.send(() => resolveConflicts(vault, [file]), announce)}
      focus=""
    >
      <p class="ml-question">
        What either side added is kept. Where both changed the same field, both versions stay for you to
        choose from.
      </p>
      <ChangePreview
        plan={async () => asPreview(await previewResolution(vault, [file]))}
        deps={[file]}
        unchanged="No line has to change."
      />
    </Form>
  );
}

function asPreview(resolution: Resolution): Preview {
  const { changes, removed, problems } = resolution;
  const warnings = [
    ...renumberingNotes(resolution),
    ...problems.map(({ file, message }) => `${file}: ${message}`),
    ...removed.map((copy) => `${copy} is deleted once all of it is in the original.`),
  ];
  return { changes, warnings: [...new Set(warnings)] };
}
