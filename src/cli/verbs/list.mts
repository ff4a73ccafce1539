import { foldPath, isWithin } from '../../core/files/paths.ts';
import { loadCatalog, loadFiles } from '../../core/lessons/catalog/catalog.ts';
import { placesOf } from '../../core/lessons/catalog/linked-files.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { STATUSES, type Lesson } from '../../core/lessons/lesson.ts';
import { createLessonSearch, filterLessons } from '../../core/search/search.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { existingFolder } from '../../core/vault/walk.ts';
import { defineVerb } from '../arguments/verb.mts';
import type { TableRow } from '../terminal/text.mts';
import { fileAndLine, problemLine, titleOf } from '../terminal/wording.mts';

export const list = defineVerb({
  name: 'list',
  positionals: ['[FILE...]'],
  flags: {
    workflow: { value: 'DIR', help: 'Only the lessons kept in this folder and below' },
    status: { value: 'STATUS', choices: [...STATUSES, 'all'], help: 'Active unless given' },
    tag: { value: 'TAG', help: 'Only the lessons with this tag' },
    search: { value: 'TEXT', help: 'Only the lessons with all of these words, best first' },
  },
  summary: 'List the lessons of the vault, or of the named files',
  example: 'list --workflow 02.Newsletter --search "dead links"',
  async run({ vault, args, flags: { workflow, status = 'active', tag, search = '' } }) {
    const folder = foldPath(await existingFolder(vault, workflow ?? ''));
    const catalog = await (args.length > 0 ? loadFiles(vault, args) : loadCatalog(vault));
    const kept = filterLessons(catalog.lessons, { status, tag }).filter(
      (lesson) => folder === '' || placesOf(lesson).some(({ file }) => isWithin(foldPath(file), folder)),
    );
    const lessons = search.trim() === '' ? kept : await bestMatches(vault, kept, search);
    const empty =
      catalog.unread.length > 0 ? 'No lesson could be read.' : 'No lessons yet. Record one with "add".';
    const none = catalog.lessons.length === 0 ? empty : 'No lesson matches.';
    return {
      // Getters, because only one of the two is printed and the list may be long.
      get json() {
        return lessons.map(lessonJson);
      },
      get text() {
        return [lessons.map((lesson) => rowOf(lesson, status === 'all'))];
      },
      messages: [...catalog.problems.map(problemLine), ...(lessons.length === 0 ? [none] : [])],
    };
  },
});

async function bestMatches(vault: VaultAccess, lessons: readonly Lesson[], words: string): Promise<Lesson[]> {
  const index = createLessonSearch();
  await index.sync(lessons, vault.yieldToUi);
  const byId = new Map(lessons.map((lesson) => [lesson.id, lesson]));
  return index.search(words).flatMap((id) => byId.get(id) ?? []);
}

function rowOf(lesson: Lesson, withStatus: boolean): TableRow {
  return [
    { text: lesson.id, tone: 'notice' },
    lesson.date ?? lesson.month ?? 'no date',
    ...(withStatus ? [lesson.status] : []),
    { text: fileAndLine(lesson), tone: 'faint' },
    titleOf(lesson),
  ];
}
