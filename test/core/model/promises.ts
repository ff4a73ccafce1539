// What has to hold after every step, whether it succeeded, was refused or was cut short.
import { expect } from 'vitest';
import { briefFolder } from '../../../src/core/briefing/folder.ts';
import { ancestry, folderOf, isWithin } from '../../../src/core/files/paths.ts';
import { loadIncidents } from '../../../src/core/fleet/incidents.ts';
import { checkAction } from '../../../src/core/guards/check.ts';
import { guardRecords } from '../../../src/core/guards/guard.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { adviceMark, isScriptMark, marksIn } from './marks.ts';

const guardMarks = (lesson) => guardRecords(lesson).flatMap((record) => marksIn(record).slice(0, 1));
const named = ({ title, file, line }) => `"${title}" (${file}:${line})`;

/** What the vault holds, and what an agent in each of its folders is told and kept from doing. */
export async function observe(world) {
  const { vault } = world;
  const catalog = await loadCatalog(vault);
  const text = [...world.texts.values()].join('\n');
  const active = catalog.lessons.filter(({ status }) => status === 'active');
  const command = active.flatMap(guardMarks).join(' ');
  const folders = new Map();
  for (const folder of new Set([...world.texts.keys()].flatMap((path) => ancestry(folderOf(path))))) {
    if (/(^|\/)(\.|tasks|skills)/.test(folder)) continue;
    const briefing = await briefFolder(vault, { workflow: folder, budget: 1e6 });
    const verdict =
      command && (await checkAction(vault, { places: [folder], command, writes: [], tags: [] }));
    folders.set(folder, {
      told: new Set(marksIn(briefing.text)),
      blocked: new Set(verdict ? verdict.blocks.flatMap(guardMarks) : []),
    });
  }
  const { items: incidents } = await loadIncidents(vault);
  return { catalog, active, incidents, text, marks: new Set(marksIn(text)), folders };
}

/** Every sentence is still in the vault, and every script still has its lines. */
export function expectWordsKept(before, after, erased) {
  const kept = [...before.marks].filter((mark) => !erased.includes(mark));
  const lost = kept.filter((mark) => !after.marks.has(mark));
  expect(lost, 'sentences that are in no file any more').toEqual([]);
  const hasOwnLine = (mark, { text }) => new RegExp(`^[> ]*\\\\?# ${mark}\\r?$`, 'm').test(text);
  const joined = kept.filter(
    (mark) => isScriptMark(mark) && hasOwnLine(mark, before) && !hasOwnLine(mark, after),
  );
  expect(joined, 'scripts that lost their lines').toEqual([]);
}

/**
 * Each lesson that was or is active reaches every agent in its folder and below, with its guards. `standIns` holds,
 * for a mark, the marks that a person chose to say in its place: by an edit or a merge.
 */
export function expectReachKept(
  before,
  after,
  standIns,
  { withdraws = [], rewords = [], moved = (path) => path },
) {
  const owed = [
    ...before.active
      .filter((lesson) => !withdraws.some((each) => isSameLesson(each, lesson)))
      .map((lesson) => ({ ...lesson, workflow: moved(lesson.workflow) })),
    ...after.active,
  ];
  const stillActive = new Set(after.active.map(adviceMark));
  for (const lesson of owed) {
    const mark = adviceMark(lesson);
    if (mark && !rewords.includes(mark))
      expect(stillActive.has(mark), `${named(lesson)} is still active`).toBe(true);
    // An agent loads a skill by itself.
    if (lesson.file.endsWith('/SKILL.md')) continue;
    const marks = new Set([mark]);
    for (const each of marks) for (const other of standIns.get(each) ?? []) marks.add(other);
    for (const [folder, { told, blocked }] of after.folders) {
      if (!isWithin(folder, lesson.workflow)) continue;
      if (mark && ![...marks].some((each) => told.has(each)))
        expect.fail(`${named(lesson)}, ${mark}, does not reach an agent in "${folder}"`);
      if (!guardMarks(lesson).every((each) => blocked.has(each)))
        expect.fail(`A guard of ${named(lesson)} does not stop an agent in "${folder}"`);
    }
  }
}

/** No draft or retired lesson comes to be obeyed, unless that was asked for. */
export function expectNothingRevived(before, after, revives) {
  const allowed = new Set([...before.active.map(adviceMark), ...revives]);
  const revived = after.active.filter(
    (lesson) => before.marks.has(adviceMark(lesson)) && !allowed.has(adviceMark(lesson)),
  );
  expect(revived.map(named), 'lessons that became active by themselves').toEqual([]);
}

export function isSameLesson(one, other) {
  return one.file === other.file && (one.entryId === other.entryId || one.id === other.id);
}

/** The lessons as a person would count them, to compare two vaults by. */
export function inventory({ lessons }) {
  return lessons
    .map((lesson) => {
      const { file, status, title, seenAgain, promoted, sources } = lesson;
      const counts = [seenAgain, promoted, sources, guardRecords(lesson)].map(({ length }) => length);
      return `${file} ${status} "${title}" ${adviceMark(lesson)} ${counts}`;
    })
    .sort();
}
