import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { Refusal } from '../../core/refusal.ts';
import { similarityIndex, type SimilarLesson } from '../../core/search/similarity-index.ts';
import { wholeNumber } from '../arguments/flag-values.mts';
import { defineVerb } from '../arguments/verb.mts';
import type { TableRow } from '../terminal/text.mts';
import { lessonLine } from '../terminal/wording.mts';

function matchesJson(matches: readonly SimilarLesson[]): { id: string; score: number }[] {
  return matches.map(({ lesson, score }) => ({ id: lesson.id, score: Number(score.toFixed(4)) }));
}

function matchRows(matches: readonly SimilarLesson[]): TableRow[] {
  return matches.map(({ lesson, score }) => [
    { text: score.toFixed(2), tone: 'notice' },
    lessonLine(lesson) + (lesson.status === 'active' ? '' : `, ${lesson.status}`),
  ]);
}

export const similar = defineVerb({
  name: 'similar',
  positionals: ['[ID]'],
  flags: {
    text: { value: 'TEXT', help: 'Compare these words instead of a lesson' },
    all: { help: 'Compare every lesson' },
    top: { value: 'N', help: 'How many to list. 5 unless given' },
  },
  summary: 'List the lessons nearest to one, nearest first, retired ones too',
  example: 'similar --text "the issue went out with old links"',
  async run({ vault, args: [id], flags }) {
    if ([id !== undefined, flags.text !== undefined, flags.all].filter(Boolean).length !== 1) {
      throw new Refusal('Give exactly one of: an ID, --text TEXT, --all.');
    }
    const top = wholeNumber('top', flags.top) ?? 5;
    const catalog = await loadCatalog(vault);
    const index = await similarityIndex(vault, catalog);
    if (flags.all) {
      const all = catalog.lessons.map((lesson) => ({ lesson, matches: index.nearLesson(lesson, top) }));
      return {
        json: Object.fromEntries(all.map(({ lesson, matches }) => [lesson.id, matchesJson(matches)])),
        text: all.flatMap(({ lesson, matches }) => [lessonLine(lesson), matchRows(matches), '']),
      };
    }
    const matches =
      id === undefined
        ? index.nearText({ text: flags.text }, top)
        : index.nearLesson(findLesson(catalog, id), top);
    return {
      json: matchesJson(matches),
      text: [matchRows(matches)],
      messages: matches.length > 0 ? [] : ['No lesson shares a word with it.'],
    };
  },
});
