/**
 * A sync tool keeps no common version, so an entry that only one side has looks new, even if the other side took it
 * out. Two operations do that, and each leaves a trace elsewhere: retiring a rule, and finishing a draft.
 */
import { foldPath, nameOf, withoutMd } from '../files/paths.ts';
import type { Catalog } from '../lessons/catalog/catalog.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { linkedSources } from '../lessons/catalog/provenance.ts';
import { storedId } from '../lessons/entries/ids.ts';
import type { Field, Lesson } from '../lessons/lesson.ts';
import { asWritten } from '../lessons/masking.ts';
import type { Problem } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import { excerpt } from '../text/secrets.ts';
import { oneLine } from '../text/sentences.ts';
import { withoutBlocks } from './blocks.ts';
import { splitFile } from './file-kinds.ts';
import { SIDES, type SideName, type Versions } from './match.ts';
import type { Note } from './references.ts';

/** Where an entry's words went, and what stands there now. */
interface Trace {
  file: string;
  text: string;
  /** The entry may have been written again since. */
  isInDoubt?: boolean;
}

function tracesOf(catalog: Catalog, lesson: Lesson, side: SideName): Trace[] {
  const movedTo = (isPlace: (each: Lesson) => boolean): Trace[] =>
    catalog.lessons
      .filter((each) => each.entryId === lesson.id && isPlace(each))
      .map((each) => ({ file: each.file, text: asWritten(each).version }));
  if (lesson.status === 'draft') return movedTo(({ status }) => status !== 'draft').slice(0, 1);
  if (!lesson.isInstruction) return [];
  const sources = linkedSources(catalog, lesson);
  // A rule with no source is retired into a ledger. One with no id may have been typed again, so if it is in force,
  // it stays so.
  const kept = movedTo(({ status, isInstruction }) => status === 'retired' && !isInstruction);
  const isInDoubt = sources.length > 0 || (side === 'ours' && storedId(lesson) === undefined);
  return kept.length > 0
    ? kept.map((trace) => ({ ...trace, isInDoubt }))
    : recordsOf(catalog, lesson, sources);
}

/** Retiring a rule writes to each of its sources. If one has no such line, or was promoted since, the rule is newer. */
function recordsOf({ lessons }: Catalog, rule: Lesson, sources: readonly Lesson[]): Trace[] {
  const isRecord = ({ key, value }: Field): boolean =>
    key === 'ruleRetired' && value.includes(`lesson ${rule.id}`);
  const lastRecordIn = (source: Lesson): Field | undefined =>
    asWritten(source).fields.filter(isRecord).at(-1);
  const isLastWord = (source: Lesson): boolean => {
    const record = lastRecordIn(source);
    const isLater = ({ key, value, line }: Field): boolean =>
      key === 'promoted' &&
      line > (record?.line ?? 0) &&
      foldPath(value).includes(foldPath(withoutMd(nameOf(rule.file))));
    return record !== undefined && !source.fields.some(isLater);
  };
  const isInDoubt = sources.length === 0 || !sources.every(isLastWord);
  return (isInDoubt ? lessons : sources).flatMap((source) => {
    const record = lastRecordIn(source);
    return record ? { file: source.file, text: record.value, isInDoubt } : [];
  });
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
      const traces = tracesOf(catalog, lesson, side);
      const [trace] = traces;
      if (!trace) continue;
      const event = `One side ${lesson.isInstruction ? 'retired' : 'finished'} "${excerpt(lesson.title, 80)}"`;
      if (traces.every((each) => !each.isInDoubt && holdsAllOf(each, lesson) && !unsettled.has(each.file))) {
        gone.add(lesson.id);
        result.notes.push(`${event}, so it stays out of ${path}. Its words are in ${trace.file}.`);
      } else {
        const doubt = trace.isInDoubt
          ? `"${excerpt(lesson.title, 80)}" was retired once, but one side may have added it again`
          : `${event}, and the other still has it here`;
        const message = `${doubt}, so it is kept. Check that you want it.`;
        result.problems.push({ file: path, line: null, message });
      }
    }
    if (gone.size > 0)
      result.versions[side] = withoutBlocks(splitFile(kind, versions[side]), ({ id }) => gone.has(id));
  }
  return result;
}
