import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { survivorOf } from '../../core/lessons/catalog/provenance.ts';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { confirmLessons, recordRecurrence } from '../../core/lessons/changes/history.ts';
import { mergeLessons, reachesAsFar } from '../../core/lessons/changes/merge.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb } from '../arguments/verb.mts';
import { lessonLine } from '../terminal/wording.mts';

export const again = defineVerb({
  name: 'again',
  positionals: ['ID'],
  flags: { note: { value: 'TEXT', help: 'What happened this time' } },
  summary: 'Record that a mistake happened again, instead of adding a duplicate',
  example: 'again k3v7q2m5xa --note "The footer links were old too"',
  async run({ vault, args: [id = ''], flags }) {
    const catalog = await loadCatalog(vault);
    const lesson = await recordRecurrence(vault, survivorOf(catalog, findLesson(catalog, id)), flags.note);
    return { json: lessonJson(lesson), text: [`Recorded a recurrence of ${lessonLine(lesson)}`] };
  },
});

export const confirm = defineVerb({
  name: 'confirm',
  positionals: ['ID'],
  flags: {},
  summary: 'Record that a person checked a lesson today, and that it holds',
  example: 'confirm k3v7q2m5xa',
  async run({ vault, args: [id = ''] }) {
    const lesson = findLesson(await loadCatalog(vault), id);
    const [confirmed = lesson] = await confirmLessons(vault, [lesson]);
    return { json: lessonJson(confirmed), text: [`Confirmed ${lessonLine(confirmed)}`] };
  },
});

export const merge = defineVerb({
  name: 'merge',
  positionals: ['ID'],
  flags: {
    into: { value: 'ID', required: true, help: 'The lesson that stays' },
    'take-wording': { help: "Give the lesson that stays this one's words" },
  },
  summary: 'Retire a duplicate, with a link to the lesson that stays',
  example: 'merge p4d6w2n7cd --into k3v7q2m5xa',
  async run({ vault, args: [id = ''], flags }) {
    const catalog = await loadCatalog(vault);
    const [duplicate, survivor] = [findLesson(catalog, id), findLesson(catalog, flags.into)];
    const wording = flags['take-wording'] ? 'duplicate' : 'survivor';
    const merged = await mergeLessons(vault, catalog, { duplicate, survivor, wording });
    const warning =
      `${workflowLabel(duplicate.workflow)} no longer gets this lesson, because ${merged.id} is read only in ${merged.workflow}. ` +
      `Promote it to a folder that both share, or run: ${PROGRAM} restore ${duplicate.id}`;
    return {
      json: lessonJson(merged),
      text: [`Merged ${duplicate.id} into ${lessonLine(merged)}`],
      messages: reachesAsFar(merged, duplicate) ? [] : [warning],
    };
  },
});
