import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { rulesLeftWithoutSource } from '../../core/lessons/catalog/provenance.ts';
import { restoreLesson, retireLesson } from '../../core/lessons/changes/retire.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb } from '../arguments/verb.mts';
import { lessonLine } from '../terminal/wording.mts';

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
  flags: {},
  summary: 'Make a retired lesson or rule active again',
  example: 'restore k3v7q2m5xa',
  async run({ vault, args: [id = ''] }) {
    const catalog = await loadCatalog(vault);
    const restored = await restoreLesson(vault, catalog, findLesson(catalog, id));
    return { json: lessonJson(restored), text: [`Restored ${lessonLine(restored)}`] };
  },
});
