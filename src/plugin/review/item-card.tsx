import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { WarningBadge } from '../components/badge.tsx';
import { IconButton } from '../components/button.tsx';
import { useRegionName } from '../components/region-name.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { DayAndWorkflow } from '../lessons/cards/lesson-card.tsx';
import { LessonDetails } from '../lessons/cards/lesson-details.tsx';
import { plainLine } from '../wording.ts';
import { ITEM_KINDS } from './kinds.ts';
import type { Row } from './use-selection.ts';

/** A larger group is paged, so that it costs no more to draw. */
const MOST_SHOWN = 3;

/** Whether the reviewer steps through the item's lessons. */
export function isStepped({ kind, lessons }: ReviewItem): boolean {
  return lessons.length > (ITEM_KINDS[kind].actsOnChosenLesson ? 1 : MOST_SHOWN);
}

interface ItemCardProps {
  row: Row;
  /** Which of the item's lessons is chosen. */
  chosen: number;
  onStep: (by: number) => void;
  /** Its remedies. */
  children: ComponentChildren;
}

/** The selected item: why it is here and what can be done, above its lessons. */
export function ItemCard({ row: { key, item }, chosen, onStep, children }: ItemCardProps): VNode {
  const { lessons, reason, place } = item;
  const { name, icon, actsOnChosenLesson } = ITEM_KINDS[item.kind];
  const [nameId, hiddenName] = useRegionName(`${name}. ${reason}`);
  const element = useRef<HTMLDivElement>(null);
  // Only the lesson that the keys act on is shown, so that no other can be taken for it.
  const count = actsOnChosenLesson ? 1 : MOST_SHOWN;
  const first = chosen - (chosen % count);
  useLayoutEffect(() => element.current?.scrollTo(0, 0), [key]);

  return (
    <div ref={element} class="ml-review-item" role="group" aria-labelledby={nameId} tabIndex={0}>
      {hiddenName}
      <p class="ml-review-reason">
        <WarningBadge icon={icon}>{name}</WarningBadge> {reason}
      </p>
      {children}
      {isStepped(item) && (
        <div class="ml-review-steps">
          <IconButton icon="arrow-left" label="Previous lesson" onClick={() => onStep(-1)} />
          <span role="status">{`Lesson ${chosen + 1} of ${lessons.length}`}</span>
          <IconButton icon="arrow-right" label="Next lesson" onClick={() => onStep(1)} />
        </div>
      )}
      {place && lessons.length === 0 && <SourceLink at={place} />}
      <div class="ml-review-lessons">
        {lessons.slice(first, first + count).map((lesson, at) => (
          <article key={lesson.id} class="ml-review-lesson">
            <div class="ml-card-title">
              {count > 1 && lessons.length > 1 && <span class="ml-review-number">{first + at + 1}</span>}
              {plainLine(lesson.title)}
            </div>
            <div class="ml-card-marks">
              <DayAndWorkflow lesson={lesson} showWorkflow />
            </div>
            <LessonDetails lesson={lesson} />
          </article>
        ))}
      </div>
    </div>
  );
}
