/** Words the few lessons that a prompt brings. */
import { isInWorkflows } from '../guards/action.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { workflowsOf } from '../lessons/catalog/linked-files.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import { briefingItem, type Item } from './item.ts';
import { lessonMarks, notSecretInCatalog } from './marks.ts';
import { isHardBlock } from './order.ts';

/** Each lesson gets this much before any gets more. */
const FIRST_ROOM = 450;

/** `lessons` has the best match first, and that one's advice is the last to be cut. */
export async function recalledText(
  vault: VaultAccess,
  catalog: Catalog,
  request: { heading: string; workflow: string; lessons: readonly Lesson[]; budget: number },
): Promise<string> {
  const { heading, workflow, lessons, budget } = request;
  if (lessons.length === 0) return '';
  const marksOf = lessonMarks(vault, catalog);
  const items: Item[] = [];
  for (const lesson of lessons) {
    const isGuest = !isInWorkflows(workflow, workflowsOf(lesson));
    items.push(briefingItem(lesson, await marksOf(lesson, { isHard: isHardBlock(lesson), isGuest })));
  }

  let spare = budget - heading.length - items.length;
  const lines = items.map((item) => ({ item, room: 0 }));
  const wishes = [() => FIRST_ROOM, ({ leastRoom }: Item) => leastRoom, () => Infinity];
  for (const wish of wishes) {
    for (const line of lines) {
      const more = Math.max(0, Math.min(wish(line.item), line.item.text.length) - line.room);
      line.room += Math.min(more, spare);
      spare -= Math.min(more, spare);
    }
  }
  const notSecret = notSecretInCatalog(catalog);
  const texts = lines.map(({ item, room }) => (room < item.text.length ? item.within(room) : item.text));
  return [heading, ...texts.map((text) => redact(text, notSecret))].join('\n');
}
