/** Every lesson format. Where two claim the same heading, the earlier one gets it. */
import type { Kind, LessonFormat } from '../entries/format.ts';
import { tableFormat } from '../entries/table-rows.ts';
import { INPUTS } from '../input.ts';
import type { Lesson } from '../lesson.ts';
import { freeForm } from './free-form.ts';
import { hardWon } from './hard-won.ts';
import { learnings } from './learnings.ts';
import { ledger } from './ledger.ts';
import { lessonsMd } from './lessons-md.ts';
import { note } from './note.ts';
import { row } from './row.ts';
import { rule } from './rule.ts';
import { skill } from './skill.ts';

export const FORMATS: readonly LessonFormat[] = [
  learnings,
  ledger,
  rule,
  skill,
  lessonsMd,
  hardWon,
  row,
  tableFormat,
  note,
  freeForm,
];

/** What we write, and keep drafts in, unless a file or a writer asks for another. */
export const DEFAULT_FORMAT = ledger;
/** What an entry is when no other format claims it. */
export const FALLBACK_FORMAT = freeForm;

export const KINDS = FORMATS.flatMap((format) => format.kinds.map((kind) => ({ ...kind, format })));
export const DEFAULT_KIND = kindNamed(DEFAULT_FORMAT.name);

/** What an entry needs in a format that has no kinds. */
export const LEAST_FIELDS = [INPUTS.title, INPUTS.wentWrong, INPUTS.fix];

export function formatOf({ format }: Pick<Lesson, 'format'>): LessonFormat {
  return FORMATS.find(({ name }) => name === format) ?? FALLBACK_FORMAT;
}

/** Whether hooks and briefings tell agents of this lesson. */
export function isBriefed(lesson: Pick<Lesson, 'format' | 'status'>): boolean {
  return lesson.status === 'active' && !formatOf(lesson).isLoadedOnDemand;
}

export function kindNamed(id: string): Kind & { format: LessonFormat } {
  const kind = KINDS.find((each) => each.id === id);
  if (!kind) throw new RangeError(`There is no kind of lesson "${id}".`);
  return kind;
}

/** The kind whose fields the lesson has one by one, if there is such a kind. */
export function kindOf({ section, format }: { section?: unknown; format?: unknown }): Kind | undefined {
  return KINDS.find(({ id, joinsFields }) => id === (section ?? format) && !joinsFields);
}
