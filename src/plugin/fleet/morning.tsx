import type { VNode } from 'preact';
import { linkToLesson } from '../../core/lessons/links.ts';
import { morningBrief, morningText } from '../../core/nightly/morning.ts';
import { reviewQueue } from '../../core/review/queue.ts';
import { Loading } from '../components/empty-state.tsx';
import { Markdown } from '../components/markdown.tsx';
import { useAsync } from '../components/use-async.ts';
import { usePlugin, type PluginContext } from '../context.ts';
import { openModal, useModal } from '../forms/modal.tsx';
import { ITEM_KINDS } from '../review/kinds.ts';

export function openMorningBrief(context: PluginContext): void {
  openModal(context, 'Morning brief', <MorningBrief />);
}

function MorningBrief(): VNode {
  const { vault, lessons } = usePlugin();
  const { close } = useModal();
  const brief = useAsync(async () => {
    const catalog = await lessons.ready();
    return morningBrief(vault, catalog, await reviewQueue(vault, catalog), {
      lesson: (lesson) => `${lesson.title} (${linkToLesson(lesson)})`,
      kind: (kind) => ITEM_KINDS[kind].name,
    });
  }, []);
  if (!brief) return <Loading label="Summing up" />;
  return (
    <div
      class="ml-form-body ml-morning"
      tabIndex={0}
      onClickCapture={({ target }) => (target as Element).closest('a') && close()}
    >
      <Markdown text={typeof brief === 'string' ? brief : morningText(brief)} sourcePath="" />
    </div>
  );
}
