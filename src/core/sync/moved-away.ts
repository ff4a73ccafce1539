/**
 * A sync tool keeps no common version, so an entry that only one side has looks new, even if the other side took it
 * out. Two operations do that, and each leaves a trace elsewhere: retiring a rule, and finishing a draft.
 */
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { asWritten } from '../lessons/masking.ts';
import type { Problem } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { excerpt } from '../text/secrets.ts';
import { oneLine } from '../text/sentences.ts';
import { withoutBlocks } from './blocks.ts';
import { splitFile } from './file-kinds.ts';
import { SIDES, type Versions } from './match.ts';
import type { Note } from './references.ts';

/** Where an entry's words went, and what stands there now. */
interface Trace {
  file: string;
  text: string;
}

function traceOf({ lessons }: Catalog, { id, isInstruction, status }: Lesson): Trace | undefined {
  if (status === 'draft') {
    const finished = lessons.find((each) => each.entryId === id && each.status !== 'draft');
    return finished && { file: finished.file, text: asWritten(finished).version };
  }
  if (!isInstruction) return undefined;
  return lessons.flatMap((source) =>
    asWritten(source)
      .fields.filter(({ key, value }) => key === 'ruleRetired' && value.includes(`lesson ${id}`))
      .map(({ value }) => ({ file: source.file, text: value })),
  )[0];
}

function holdsAllOf({ text }: Trace, lesson: Lesson): boolean {
  const { title, text: prose, fields } = asWritten(lesson);
  const values = fields.filter(({ key }) => key !== 'from' && key !== 'id').map(({ value }) => value);
  return [title, prose ?? '', ...values].every((words) => oneLine(text).includes(oneLine(words)));
}

/**
 * The sides without the entries that one of them moved away, as long as no word goes with them. A trace in one of
 * the `unsettled` files proves nothing, since the other side may have undone it.
 */
export function withoutMovedEntries(
  settings: Settings,
  catalog: Catalog,
  unsettled: ReadonlySet<string>,
  { path, kind }: Note,
  versions: Versions<string>,
): { versions: Versions<string>; notes: string[]; problems: Problem[] } {
  const result = { versions: { ...versions }, notes: [] as string[], problems: [] as Problem[] };
  const lessonsOn = (side: 'ours' | 'theirs'): Lesson[] =>
    parseLessonFile(settings, path, versions[side]).lessons;
  for (const side of SIDES) {
    const shared = new Set(lessonsOn(side === 'ours' ? 'theirs' : 'ours').map(({ id }) => id));
    const gone = new Set<string | undefined>();
    for (const lesson of lessonsOn(side).filter(({ id }) => !shared.has(id))) {
      const trace = traceOf(catalog, lesson);
      if (!trace) continue;
      const event = `One side ${lesson.isInstruction ? 'retired' : 'finished'} "${excerpt(lesson.title, 80)}"`;
      if (holdsAllOf(trace, lesson) && !unsettled.has(trace.file)) {
        gone.add(lesson.id);
        result.notes.push(`${event}, so it stays out of ${path}. Its words are in ${trace.file}.`);
      } else {
        const message = `${event}, and the other still has it here, so it is kept. Check that you want it.`;
        result.problems.push({ file: path, line: null, message });
      }
    }
    if (gone.size > 0)
      result.versions[side] = withoutBlocks(splitFile(kind, versions[side]), ({ id }) => gone.has(id));
  }
  return result;
}
