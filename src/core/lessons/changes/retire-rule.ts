/** Retiring and restoring a rule in an instruction file. The words are saved before the rule is cut. */
import { joinPath, withoutMd } from '../../files/paths.ts';
import { linesIn } from '../../markdown/sections.ts';
import type { Settings } from '../../settings/settings.ts';
import { localDay } from '../../text/dates.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type Edit } from '../../vault/edits.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import { requireSources } from '../catalog/provenance.ts';
import {
  asLesson,
  readRetiredRule,
  retiredRuleLines,
  retiredRuleRecord,
  type RetiredRule,
} from '../catalog/retired-rules.ts';
import { addHistory, removeLastField } from '../entries/edit-entry.ts';
import { fieldFor } from '../entries/entry.ts';
import { DEFAULT_KIND } from '../formats/index.ts';
import { addRule } from '../formats/rule.ts';
import type { Field, Lesson } from '../lesson.ts';
import { linkToFile, linkToLesson, readLinks } from '../links.ts';
import { entryEdit, findEntry, lessonAfter, locate, misread, type Step } from './checked-change.ts';
import { insertOnce } from './insert.ts';
import { cutEntryEdit } from './move.ts';
import { writableFile } from './where-to-write.ts';

export async function retireRule(
  vault: VaultAccess,
  catalog: Catalog,
  rule: Lesson,
  reason: string,
): Promise<Lesson> {
  const { settings } = vault;
  const date = localDay(vault.now());
  const sources = requireSources(catalog, rule);
  const ledger = await writableFile(vault, joinPath(rule.workflow, settings.ledgerFile), 'file');
  const changes = await applyEdits(vault, async () => {
    const { file, entry } = locate(settings, rule, await vault.files.read(rule.file));
    const firstNested = Math.min(
      ...[...entry.fields, ...entry.prose].map(({ start }) => start).filter((start) => start > entry.start),
      entry.end,
    );
    const nested = linesIn(file.outline, { start: firstNested, end: entry.end })
      .filter((line) => line.trim() !== '')
      .map((line) => line.replace(/^(?: {1,2}|\t)/, ''));
    const retired = { date, file: rule.file, reason, words: rule.title, nested };
    const record = retiredRuleRecord(retired);
    const keep: Step = (located) =>
      located.entry.fields.some(({ value }) => value === record)
        ? located.file.outline.text
        : addHistory('ruleRetired', record)(located);
    const saves = sources.map((source) => entryEdit(settings, source, [keep], 'any-version'));
    return [
      ...(saves.length > 0 ? saves : [keepInLedger(vault, ledger, rule, retired)]),
      cutEntryEdit(settings, rule),
    ];
  });
  if (sources.length === 0) return lessonAfter(settings, changes, rule, ledger);
  return { ...rule, status: 'retired', retired: { date, note: reason } };
}

/** A rule with no source lesson that could keep its words becomes a retired entry in its workflow's ledger. */
function keepInLedger(
  vault: VaultAccess,
  path: string,
  rule: Lesson,
  { date, reason, words, nested }: RetiredRule,
): Edit {
  const values = {
    title: words,
    status: `retired ${date}: ${reason}`,
    fix: [words, ...nested].join('\n'),
    source: linkToFile(rule.file),
    id: rule.entryId,
  };
  return insertOnce(vault, { path, values, kind: DEFAULT_KIND.id });
}

function putBack(settings: Settings, rule: RetiredRule, id: string, links = ''): Edit {
  const change = (text: string | null): string | null => {
    const file = parseLessonFile(settings, rule.file, text ?? '');
    if (findEntry(file, id)) return null;
    const after = parseLessonFile(settings, rule.file, addRule(file, retiredRuleLines(rule, links)));
    if (!findEntry(after, id)) throw misread(after);
    return after.outline.text;
  };
  return { path: rule.file, change };
}

/** Undoes `keepInLedger`. Returns null if the lesson did not come from there, or has been added to since. */
export async function restoreKeptRule(vault: VaultAccess, kept: Lesson): Promise<Lesson | null> {
  const { settings } = vault;
  const [link] = readLinks(fieldFor(kept.fields, 'source')?.value ?? '');
  const [words = '', ...nested] = kept.fix?.split('\n') ?? [];
  const rule = { date: '', file: `${withoutMd(link?.path ?? '')}.md`, reason: '', words, nested };
  const isAsKept = kept.text === null && kept.fields.length === 4;
  if (!link || !isAsKept || asLesson(settings, rule)?.entryId !== kept.entryId) return null;
  const changes = await applyEdits(vault, [
    putBack(settings, rule, kept.entryId),
    cutEntryEdit(settings, kept),
  ]);
  return lessonAfter(settings, changes, kept, rule.file);
}

export async function restoreRule(vault: VaultAccess, catalog: Catalog, rule: Lesson): Promise<Lesson> {
  const { settings } = vault;
  const recordIn = ({ key, value }: Pick<Field, 'key' | 'value'>): RetiredRule | null => {
    const record = key === 'ruleRetired' ? readRetiredRule(value) : null;
    return record && asLesson(settings, record)?.entryId === rule.entryId ? record : null;
  };
  const sources = catalog.lessons.filter(({ fields }) => fields.some(recordIn));
  const record = sources.flatMap(({ fields }) => fields.flatMap((field) => recordIn(field) ?? [])).at(-1);
  if (!record) return locate(settings, rule, null).lesson;

  const links = sources
    .map((source) => linkToLesson(source, catalog.files.get(source.file)?.lessons ?? []))
    .join(', ');
  const forget = removeLastField((field) => recordIn(field) !== null);
  const forgets = sources.map((source) => entryEdit(settings, source, [forget], 'any-version'));
  return lessonAfter(
    settings,
    await applyEdits(vault, [putBack(settings, record, rule.entryId, links), ...forgets]),
    rule,
  );
}
