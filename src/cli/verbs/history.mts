/** The verbs that add to a lesson's history. */
import { findLesson, loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { isObeyedWhole } from '../../core/lessons/catalog/obeyed-whole.ts';
import { rulesLeftWithoutSource } from '../../core/lessons/catalog/provenance.ts';
import { lessonAfter } from '../../core/lessons/changes/checked-change.ts';
import { confirmLessons } from '../../core/lessons/changes/history.ts';
import { losingWorkflow, planMerge, type Merge } from '../../core/lessons/changes/merge.ts';
import { restoreLesson, retireLesson } from '../../core/lessons/changes/retire.ts';
import { personalWarnings } from '../../core/lessons/input.ts';
import { lessonJson } from '../../core/lessons/json.ts';
import { planPromotion } from '../../core/lessons/promotion/promote.ts';
import { promotionInstead } from '../../core/review/promote-instead.ts';
import { holderOfRecurrence, reportRecurrence } from '../../core/review/report-recurrence.ts';
import { applyEdits, previewEdits, type Edit } from '../../core/vault/edits.ts';
import { PROGRAM } from '../arguments/help.mts';
import { defineVerb } from '../arguments/verb.mts';
import { changesJson, changesText } from '../terminal/changes.mts';
import { lessonLine } from '../terminal/wording.mts';

export const again = defineVerb({
  name: 'again',
  positionals: ['ID'],
  flags: {
    note: { value: 'TEXT', help: 'What happened this time' },
    workflow: { value: 'DIR', help: "Where it happened, if not in the lesson's own folder" },
    date: { value: 'DAY', help: 'When it happened. Today unless given' },
  },
  summary: 'Record that a mistake happened again, instead of adding a duplicate, and say why it did',
  example: 'again k3v7q2m5xa --note "The footer links were old too"',
  async run({ vault, args: [id = ''], flags }) {
    const catalog = await loadCatalog(vault);
    const reported = findLesson(catalog, id);
    const holder = holderOfRecurrence(vault.settings, catalog, reported);
    // An unattended agent may record, and must not get to write sentences that other agents obey.
    const note = isObeyedWhole(vault.settings, holder) ? undefined : flags.note;
    const { lesson, diagnosis, why } = await reportRecurrence(vault, catalog, reported, { ...flags, note });
    const remarks = [
      reported.status === 'active' &&
        holder.id !== reported.id &&
        `That is a source of "${reported.title}". ${reported.file} stays as it is.`,
      flags.note && !note && `The note is left out, because agents obey every line of ${holder.file}.`,
    ];
    return {
      json: { ...lessonJson(lesson), diagnosis },
      text: [`Recorded a recurrence of ${lessonLine(lesson)}`],
      messages: [why, ...remarks.flatMap((each) => each || []), ...personalWarnings('The note', note)],
    };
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
    'dry-run': { help: 'Print the change and write nothing' },
  },
  summary: 'Retire a duplicate into the lesson that stays, or promote both if a workflow would lose it',
  example: 'merge p4d6w2n7cd --into k3v7q2m5xa',
  async run({ vault, args: [id = ''], flags: { into, 'take-wording': takesWording, 'dry-run': dryRun } }) {
    const catalog = await loadCatalog(vault);
    const [duplicate, survivor] = [findLesson(catalog, id), findLesson(catalog, into)];
    const asked: Merge = { duplicate, survivor, wording: takesWording ? 'duplicate' : 'survivor' };
    const promotion = promotionInstead(vault.settings, asked);
    const plan = (): Promise<Edit[]> =>
      promotion ? planPromotion(vault, promotion) : planMerge(vault, catalog, asked);
    const changes = dryRun ? await previewEdits(vault, await plan()) : await applyEdits(vault, plan);

    const kept = lessonAfter(vault.settings, changes, survivor);
    const done = promotion
      ? `Promoted both to ${promotion.file}.`
      : `Merged ${duplicate.id} into ${lessonLine(kept)}`;
    const result = dryRun ? 'A dry run: nothing was written.' : done;
    const whyPromoted =
      `A merge would take the lesson away from ${losingWorkflow(asked)}, so this promotes the two instead. ` +
      'Both stay, with their guards, under one rule in the folder that holds them both.';
    return {
      json: {
        ...lessonJson(kept),
        dryRun,
        changes: changesJson(changes),
        promotedTo: promotion?.file ?? null,
      },
      text: [
        ...(dryRun || promotion ? changesText(changes) : []),
        changes.length > 0 ? result : 'This was done already: nothing to add.',
      ],
      messages: promotion ? [whyPromoted] : [],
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
