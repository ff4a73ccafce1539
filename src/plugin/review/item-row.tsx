import type { VNode } from 'preact';
import type { ReviewItem } from '../../core/review/checks/item.ts';
import { Button } from '../components/button.tsx';
import { Icon } from '../components/icon.tsx';
import { ITEM_KINDS } from './kinds.ts';
import { titleOf, whereOf } from './wording.ts';

interface ItemRowProps {
  item: ReviewItem;
  isSelected: boolean;
  isTicked: boolean;
  onSelect: () => void;
  onOpen: (byKeyboard: boolean) => void;
  /** `asRange` asks for the rows from the one that was ticked last. */
  onTick: (asRange: boolean) => void;
}

export function ItemRow({ item, isSelected, isTicked, onSelect, onOpen, onTick }: ItemRowProps): VNode {
  const { name, icon } = ITEM_KINDS[item.kind];
  const [title, others] = [titleOf(item), item.lessons.length - 1];
  const tabIndex = isSelected ? 0 : -1;
  return (
    <div class={`ml-queue-row${isSelected ? ' is-selected' : ''}`}>
      <label class="ml-queue-tick">
        <input
          type="checkbox"
          tabIndex={tabIndex}
          checked={isTicked}
          onClick={({ shiftKey }) => onTick(shiftKey)}
        />
        <span class="ml-visually-hidden">{`Tick ${name}: ${title}`}</span>
      </label>
      <Button
        class="ml-queue-main ml-plain"
        data-row-focus
        tabIndex={tabIndex}
        aria-current={isSelected}
        onFocus={onSelect}
        onClick={({ detail }) => onOpen(detail === 0)}
      >
        <span class="ml-queue-title">{title}</span>
        {others > 0 && <span class="ml-count">+{others.toLocaleString()}</span>}
        <span class="ml-queue-about">
          <Icon name={icon} />
          <span>{`${name} · ${whereOf(item)}`}</span>
        </span>
      </Button>
    </div>
  );
}
