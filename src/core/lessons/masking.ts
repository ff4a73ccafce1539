/**
 * A `Lesson` has its credentials and card numbers masked, so whatever shows one is safe as it is. Code that
 * writes a lesson's words into a file, or matches them against a file, takes them from `asWritten`.
 */
import { shortHash } from '../text/hash.ts';
import { findMasked, notSecretIn, REDACTED, replaceEach, type NotSecret } from '../text/secrets.ts';
import type { Lesson } from './lesson.ts';

/** Holds the properties that masking changed. A symbol is copied by a spread, and left out of JSON. */
const WRITTEN = Symbol('as written');
type Masked = Lesson & { [WRITTEN]?: Partial<Lesson> };

/** A letter that no one writes with. It takes the place of each masked character, so the layout reads the same. */
const FILLER = '\ua66e';
const FILLED = new RegExp(`${FILLER}(?:\\s*${FILLER})*`, 'g');

/** A shorter word of a passphrase says nothing by itself, and is part of many other words. */
const SHORTEST_PIECE = 4;

/** These follow from the file as it is, whatever is masked in it. */
const UNMASKED: readonly string[] = [
  'id',
  'entryId',
  'file',
  'workflow',
  'line',
  'endLine',
  'format',
  'section',
  'status',
];

/** The lesson with its secrets in it. Never show it. */
export function asWritten(lesson: Lesson): Lesson {
  const written = (lesson as Masked)[WRITTEN];
  return written ? { ...lesson, ...written } : lesson;
}

/** What a person has called harmless in these lessons. */
export function notSecretOf(...lessons: readonly Lesson[]): NotSecret {
  return notSecretIn(lessons.map(({ version }) => version).join('\n'));
}

/**
 * The lessons of a file, as they may be shown. A value is often known only by its label, which reading parts from
 * it. So a file with a secret is masked as a whole, and then read again with `read`.
 */
export function maskLessons(lessons: Lesson[], text: string, read: (text: string) => Lesson[]): Lesson[] {
  const secrets = lessons.length > 0 ? findMasked(text, notSecretIn(text)) : [];
  if (secrets.length === 0) return lessons;
  const filled = read(replaceEach(text, secrets, ({ value }) => value.replace(/\S/g, FILLER)));
  const byLine = new Map(filled.map((lesson) => [lesson.line, lesson]));
  return lessons.map((lesson, index) => {
    const twin = filled[index]?.line === lesson.line ? filled[index] : byLine.get(lesson.line);
    if (twin)
      return twin.version === lesson.version && twin.forbiddenBy === lesson.forbiddenBy
        ? lesson
        : masked(lesson, twin);
    // A secret's own signs shaped the layout here, so the lesson has to be masked text by text.
    const words = secrets.flatMap(({ value }) =>
      value.split(/[\s\\]+/).filter((word) => word === value || word.length >= SHORTEST_PIECE),
    );
    return masked(
      lesson,
      mapTexts(lesson, (each) => words.reduce((rest, word) => rest.replaceAll(word, FILLER), each)),
    );
  });
}

function masked(lesson: Lesson, filled: Lesson): Masked {
  const changed = (Object.keys(lesson) as (keyof Lesson)[]).filter(
    (key) => !UNMASKED.includes(key) && JSON.stringify(lesson[key]) !== JSON.stringify(filled[key]),
  );
  const pick = (from: Lesson): Partial<Lesson> => Object.fromEntries(changed.map((key) => [key, from[key]]));
  const shown = { ...lesson, ...mapTexts(pick(filled), (text) => text.replace(FILLED, REDACTED)) };
  // The version has to change when only the secret does.
  return {
    ...shown,
    version: `${shown.version}\n${shortHash(lesson.version)}`,
    [WRITTEN]: { ...pick(lesson), version: lesson.version },
  };
}

function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_key, item: unknown) =>
    typeof item === 'string' ? change(item) : item,
  ) as Data;
}
