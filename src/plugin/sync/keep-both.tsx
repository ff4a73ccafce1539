import { Notice } from 'obsidian';
import type { VNode } from 'preact';
import { isChoice } from '../../core/files/other-version.ts';
import { previewResolution, resolveConflicts, type Resolution } from '../../core/sync/resolve.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { ChangePreview, type Preview } from '../forms/change-preview.tsx';
import { Form } from '../forms/form.tsx';
import { openModal } from '../forms/modal.tsx';
import { useForm } from '../forms/use-form.ts';
import { notifyWithAction } from '../notices.ts';
import { openSource } from '../open-source.ts';
import { openChoice } from './choose-version.tsx';

const NO_CONFLICT = 'This file has no conflict any more.';

export function openKeepBoth(context: PluginContext, file: string): void {
  openModal(context, 'Keep both sides', <KeepBothForm file={file} />);
}

function KeepBothForm({ file }: { file: string }): VNode {
  const context = usePlugin();
  const { app, vault } = context;
  const form = useForm({ name: `keep-both:${file}`, initial: {} });
  const announce = ({ resolved, problems: [first] }: Resolution): void => {
    const done = resolved.length === 0 ? NO_CONFLICT : `Kept both sides in ${resolved.join(', ')}.`;
    if (!first) new Notice(done);
    else if (isChoice(first))
      notifyWithAction(`${done} Both changed the same text.`, 'Choose', () => openChoice(context, first));
    else
      notifyWithAction(`${done} ${first.file}: ${first.message}`, 'Open', () =>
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

function asPreview({ changes, removed, notes, problems }: Resolution): Preview {
  const warnings = [
    ...notes,
    ...problems.map(({ file, message }) => `${file}: ${message}`),
    ...removed.map((copy) => `${copy} is deleted once all of it is in the original.`),
  ];
  return { changes, warnings: [...new Set(warnings)] };
}
