/** Cuts the sections of a briefing to a budget of characters. */
import { Refusal } from '../refusal.ts';
import { redact, type NotSecret } from '../text/secrets.ts';

export interface PartItem {
  text: string;
  id?: string;
  /** Its text with less of the story, which is used if all items then fit. */
  leanText?: () => string;
  /** What stands for it when there is no room for its text. */
  titleLine?: string;
  /** When not all fit, an item that is `needed` goes before any title, and a `spare` one is left out. */
  priority?: 'needed' | 'spare';
}

/** A section of a briefing. An item is never cut. */
export interface BriefingPart {
  heading: string;
  items: PartItem[];
  /** In prose an item may depend on the one before, so all after the first that does not fit are left out. */
  isProse?: boolean;
  /** What a person has called harmless in the items. */
  notSecret?: NotSecret;
  /** Stands above the items that are given by their titles. */
  titlesHeading?: string;
  /** Says what was left out, and how to get it. */
  rest: (count: number) => string;
}

/** How much of a crowded section goes to whole items, before the others are given by their titles. */
const WHOLE_SHARE = 0.6;

/**
 * Half of the budget is shared equally, so that each part gets some. The rest goes to earlier parts first.
 * `kept` has the ids of the items that are there whole.
 */
export function fit(
  unmasked: readonly BriefingPart[],
  budget: number,
): { text: string; kept: Set<string | undefined> } {
  const parts = unmasked.map(masked);
  const least = (part: BriefingPart): number =>
    Math.min(
      Math.max(part.rest(part.items.length).length, Math.floor(budget / 2 / parts.length)),
      whole(part).length,
    ) + 2;
  let spare = budget - parts.reduce((sum, part) => sum + least(part), 0);
  if (spare < 0)
    throw new Refusal(
      `A budget of ${budget} characters is too small to say what is left out. Give at least ${budget - spare}.`,
    );

  const kept = new Set<string | undefined>();
  const texts = parts.map((part) => {
    const room = spare + least(part) - 2;
    const { text, items } =
      whole(part).length > room
        ? (lean(part, room) ?? cut(part, room))
        : { text: whole(part), items: part.items };
    for (const { id } of items) kept.add(id);
    spare = room - text.length;
    return text;
  });
  return { text: texts.join('\n\n'), kept };
}

function whole({ heading, items }: BriefingPart): string {
  return [heading, ...items.map(({ text }) => text)].join('\n');
}

/** An item's words were masked as they were read. Put on one line, more of them may stand next to a label. */
function masked(part: BriefingPart): BriefingPart {
  return { ...part, items: part.items.map((item) => ({ ...item, text: redact(item.text, part.notSecret) })) };
}

function lean(part: BriefingPart, room: number): { text: string; items: PartItem[] } | null {
  let text = part.heading;
  for (const item of part.items) {
    text += `\n${item.leanText ? redact(item.leanText(), part.notSecret) : item.text}`;
    if (text.length > room) return null;
  }
  return { text, items: part.items };
}

function cut(part: BriefingPart, room: number): { text: string; items: PartItem[] } {
  const { heading, isProse, titlesHeading = '', rest } = part;
  const offered = part.items.filter(({ priority }) => priority !== 'spare');
  const titleSize = ({ titleLine }: PartItem): number => (titleLine ? titleLine.length + 1 : 0);
  let laterTitles = offered.reduce((sum, item) => sum + titleSize(item), 0);
  let used = heading.length + rest(part.items.length).length + 1 + (laterTitles && titlesHeading.length + 1);

  const items: PartItem[] = [];
  let isShareSpent = false;
  for (const item of offered) {
    const end = used + item.text.length + 1;
    // A short lesson must not jump the queue, unless it is hardly more than its title.
    isShareSpent ||= end > room * WHOLE_SHARE && items.length > 0;
    const isCheap = item.text.length <= titleSize(item) || end + laterTitles - titleSize(item) <= room;
    const fits = end <= room && (isCheap || item.priority === 'needed' || !isShareSpent);
    if (fits || isProse) used = end;
    if (!fits) continue;
    laterTitles -= titleSize(item);
    items.push(item);
  }
  const titles = offered.flatMap((item) => {
    if (!item.titleLine || used + titleSize(item) > room || items.includes(item)) return [];
    used += titleSize(item);
    return item.titleLine;
  });

  const missing = part.items.length - items.length - titles.length;
  if (missing === part.items.length) return { text: rest(missing), items };
  const lines = [
    whole({ ...part, items }),
    ...(titles.length > 0 ? [titlesHeading, ...titles] : []),
    ...(missing > 0 ? [rest(missing)] : []),
  ];
  return { text: lines.join('\n'), items };
}
