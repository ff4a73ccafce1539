import { parse } from './lessons.ts';

export const INTRODUCTIONS = [
  'Scripts, quoting, exit codes, runners, caches and the pinning of versions.',
  'Older ones were archived.',
  'These came up while the importer was rebuilt:',
  'Use this checklist:',
  'Context: these came from the March outage.',
  '> Collected over the spring.',
];

/** What a reader of a lesson would notice, without its place in the file. */
export const readings = (path, text) =>
  parse(path, text).lessons.map(({ title, date, fix, text: prose, status }) => ({
    title,
    date,
    fix,
    prose,
    status,
  }));

/** The file once for each heading over lessons, with the sentence below that heading. */
export function withIntroductions(path, text, sentence) {
  const { outline, lessons } = parse(path, text);
  const isInLesson = (line) => lessons.some((lesson) => lesson.line <= line && line <= lesson.endLine);
  return outline.lines.flatMap(({ kind, text: heading }, index) => {
    const next = outline.lines.slice(index + 1).find((line) => line.kind !== 'blank');
    const isOverLesson = lessons.some(({ line }) => outline.lines[line - 1] === next);
    if (kind !== 'heading' || !heading.startsWith('#') || isInLesson(index + 1) || !isOverLesson) return [];
    const lines = outline.lines.map((line) => line.text);
    lines.splice(index + 1, 0, '', sentence, '');
    return [lines.join('\n')];
  });
}

/** The file once for each lesson, with a copy of that lesson below it. */
export function withCopies(path, text) {
  const { outline, lessons } = parse(path, text);
  return lessons.map(({ line, endLine, format }, index) => {
    const lines = outline.lines.map((each) => each.text);
    lines.splice(endLine, 0, ...(format === 'table' ? [] : ['']), ...lines.slice(line - 1, endLine));
    return { text: lines.join('\n'), added: index + 1 };
  });
}

/** The lines that are not blank, and are in no lesson and have no reason, or have both. */
export function unaccounted({ outline, lessons, leftOut }) {
  const covers = (ranges, index) => ranges.some(({ line, endLine }) => line <= index + 1 && index < endLine);
  return outline.lines
    .filter(({ text }, index) => text.trim() !== '' && covers(lessons, index) === covers(leftOut, index))
    .map(({ text }) => text);
}
