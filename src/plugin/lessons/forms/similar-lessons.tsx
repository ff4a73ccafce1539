import type { VNode } from 'preact';
import { workflowLabel } from '../../../core/lessons/catalog/workflows.ts';
import type { LessonValues } from '../../../core/lessons/input.ts';
import { adviceOf, type Lesson } from '../../../core/lessons/lesson.ts';
import { nearMatches } from '../../../core/search/similarity-index.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { textOf } from '../../components/stored-state.ts';
import { useAsync } from '../../components/use-async.ts';
import type { PluginContext } from '../../context.ts';
import { formatCount, plainLine } from '../../wording.ts';

const TYPING_PAUSE_MS = 250;

interface SimilarLessonsProps {
  context: PluginContext;
  /** Only the fields that have text. */
  values: LessonValues;
  onRepeat: (lesson: Lesson) => void;
}

/** The lessons that the writer may be repeating, in a strip whose height never changes. */
export function SimilarLessons({
  context: { vault, lessons },
  values,
  onRepeat,
}: SimilarLessonsProps): VNode {
  const answer = useAsync(
    async () => Object.keys(values).length > 0 && nearMatches(vault, await lessons.ready(), values),
    [JSON.stringify(values)],
    TYPING_PAUSE_MS,
  );
  const near = Array.isArray(answer) ? answer : null;
  return (
    <section class={near?.length ? 'ml-near mod-found' : 'ml-near'} aria-label="Similar lessons">
      <div role="status" class={near?.length ? 'ml-visually-hidden' : undefined}>
        {near
          ? `${near.length ? formatCount(near.length, 'similar lesson') : 'No similar lesson'} so far.`
          : textOf(answer) || 'Similar lessons appear here as you type.'}
      </div>
      {near?.map(({ lesson }) => {
        const title = plainLine(lesson.title);
        const about = `${workflowLabel(lesson.workflow)} · ${plainLine(adviceOf(lesson))}`;
        return (
          <div key={lesson.id} class="ml-near-row" role="group" aria-label={title}>
            <div title={`${title}\n${about}`}>
              <b>{title}</b> {lesson.status === 'retired' && <Badge>Retired</Badge>} {about}
            </div>
            <Button onClick={() => onRepeat(lesson)}>It happened again</Button>
          </div>
        );
      })}
    </section>
  );
}
