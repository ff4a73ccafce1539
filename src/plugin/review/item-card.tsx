import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { WarningBadge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { useRegionName } from '../components/region-name.tsx';
import { SourceLink } from '../components/source-link.tsx';
import { useOneAtATime } from '../components/use-one-at-a-time.ts';
import { usePlugin } from '../context.ts';
import { DayAndWorkflow } from '../lessons/cards/lesson-card.tsx';
import { LessonDetails } from '../lessons/cards/lesson-details.tsx';
import { plainLine } from '../wording.ts';
import { ITEM_KINDS, remediesFor, type Remedy } from './remedies.ts';

/** A larger group is paged, so that it costs no more to draw. */
const SIDE_BY_SIDE = 3;

export function ItemCard({ item }: { item: ReviewItem }): VNode {
  const context = usePlugin();
  const { lessons, reason, place } = item;
  const { name, icon, actsOnChosenLesson } = ITEM_KINDS[item.kind];
  const [nameId, hiddenName] = useRegionName(`${name}. ${reason}`);
  const element = useRef<HTMLDivElement>(null);
  const runAlone = useOneAtATime();
  const [wanted, setWanted] = useState(0);
  const chosen = Math.min(wanted, lessons.length - 1);
  const first = chosen - (chosen % SIDE_BY_SIDE);
  const remedies = remediesFor(context, item, lessons[chosen]);
  const canStep = lessons.length > (actsOnChosenLesson ? 1 : SIDE_BY_SIDE);
  const step = (by: number): void => setWanted((chosen + by + lessons.length) % lessons.length);

  function apply({ run, settles }: Remedy): void {
    runAlone(async () => {
      // A dialog gives the focus back to where it was, and the list moves it on from there.
      element.current?.focus({ preventScroll: true });
      await run();
      if (settles) context.review.settle(item);
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const remedy = remedies.find(({ key }) => key === event.key.toLowerCase());
    const by = canStep && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (remedy || by) event.preventDefault();
    // A key that is held down must not decide the next item too.
    if (remedy && !event.repeat) apply(remedy);
    if (by) {
      element.current?.focus({ preventScroll: true });
      step(by);
    }
  }

  return (
    <div
      ref={element}
      class={`ml-review-item${canStep ? ' is-stepped' : ''}`}
      role="group"
      aria-labelledby={nameId}
      tabIndex={0}
      data-row-focus
      onKeyDown={onKeyDown}
    >
      {hiddenName}
      <p class="ml-review-reason">
        <WarningBadge icon={icon}>{name}</WarningBadge> {reason}
      </p>
      <div class="ml-review-remedies">
        {remedies.map((remedy) => (
          // The second half of a double click would land on the next item.
          <Button
            key={remedy.key}
            aria-keyshortcuts={remedy.key}
            onClick={({ detail }) => detail < 2 && apply(remedy)}
          >
            {remedy.label}
            <kbd aria-hidden="true">{remedy.key}</kbd>
          </Button>
        ))}
        {canStep && (
          <span class="ml-review-steps">
            <IconButton icon="arrow-left" label="Previous lesson" onClick={() => step(-1)} />
            <span role="status">{`Lesson ${chosen + 1} of ${lessons.length}`}</span>
            <IconButton icon="arrow-right" label="Next lesson" onClick={() => step(1)} />
          </span>
        )}
      </div>
      {place && lessons.length === 0 && <SourceLink at={place} />}
      <div class="ml-review-lessons">
        {lessons.slice(first, first + SIDE_BY_SIDE).map((lesson, at) => (
          <article
            key={lesson.id}
            class="ml-review-lesson"
            aria-current={canStep && first + at === chosen}
            onClick={() => setWanted(first + at)}
          >
            <div class="ml-card-title">
              {lessons.length > 1 && <span class="ml-review-number">{first + at + 1}</span>}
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
