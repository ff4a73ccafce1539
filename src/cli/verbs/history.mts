/** The verbs that add to a lesson's history. */
import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { rulesLeftWithoutSource, survivorOf } from '../../core/lessons/catalog/provenance.ts';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { confirmLessons, recordRecurrence } from '../../core/lessons/changes/history.ts';
import { mergeLessons, reachesAsFar } from '../../core/lessons/changes/merge.ts';
import { restoreLesson, retireLesson } from '../../core/lessons/changes/retire.ts';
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

export const retire = defineVerb({
  name: 'retire',
  positionals: ['ID'],
  flags: { reason: { value: 'TEXT', required: true, help: 'Why it no longer applies' } },
  summary: 'Retire a lesson or a rule, and keep its history',
  example: 'retire k3v7q2m5xa --reason "The template no longer has a link block"',
  async run({ vault, args: [id = ''], flags }) {
    const catalog = await loadCatalog(vault);
    const lesson = findLesson(catalog, id);
    const retired = await retireLesson(vault, catalog, lesson, flags.reason);
    return {
      json: lessonJson(retired),
      text: [`Retired ${lessonLine(retired)}`],
      messages: rulesLeftWithoutSource(catalog, lesson).map(
        (rule) =>
          `The rule ${lessonLine(rule)} has no active source left. To retire it too:\n` +
          `  ${PROGRAM} retire ${rule.id} --reason "Its last source was retired"`,
      ),
    };
  },
});

export const restore = defineVerb({
  name: 'restore',
  positionals: ['ID'],
  summary: 'Make a retired lesson or rule active again',
  example: 'restore k3v7q2m5xa',
  async run({ vault, args: [id = ''] }) {
    const catalog = await loadCatalog(vault);
    const restored = await restoreLesson(vault, catalog, findLesson(catalog, id));
    return { json: lessonJson(restored), text: [`Restored ${lessonLine(restored)}`] };
  },
});
