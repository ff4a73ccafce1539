/** Retiring and restoring a rule in an instruction file. The words are saved before the rule is cut. */
import { folderOf, isWithin, joinPath } from '../../files/paths.ts';
import { lineIndexAt } from '../../markdown/scan.ts';
import { linesIn } from '../../markdown/sections.ts';
import { Refusal } from '../../refusal.ts';
import type { Settings } from '../../settings/settings.ts';
import { localDay } from '../../text/dates.ts';
import { sameWords } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { isSharedFile, roleOf } from '../catalog/lesson-files.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import { linkedLesson, linkedSources, requireSources } from '../catalog/provenance.ts';
import {
  asLesson,
  fileOfRule,
  readRetiredRule,
  retiredRuleLines,
  retiredRuleRecord,
  standsInFile,
  type RetiredRule,
} from '../catalog/retired-rules.ts';
import { addHistory, removeLastField } from '../entries/edit-entry.ts';
import { fieldFor } from '../entries/entry.ts';
import { freeId } from '../entries/ids.ts';
import { BULLET, fieldBlocks } from '../entries/write-entry.ts';
import { DEFAULT_KIND } from '../formats/index.ts';
import { addRule } from '../formats/rule.ts';
import type { Field, Lesson } from '../lesson.ts';
import { linkToFile, linkToSource, readLinks } from '../links.ts';
import { asWritten } from '../masking.ts';
import { entryEdit, findEntry, lessonAfter, locate, type Located, type Step } from './checked-change.ts';
import { insertEntry } from './insert.ts';
import { checkPasted, cutEntryEdit, moveLesson, placeOnce, planMove, type MovePlan } from './move.ts';
import { writableFile } from './where-to-write.ts';

export async function planRuleRetirement(
  vault: VaultAccess,
  catalog: Catalog,
  rule: Lesson,
  reason: string,
): Promise<MovePlan> {
  const { settings } = vault;
  const date = localDay(vault.now());
  const sources = requireSources(catalog, rule).filter(standsInFile);
  const located = locate(settings, rule, await vault.files.read(rule.file));
  const words = located.entry.title.value;
  const nested = [...nestedLines(located), ...otherLinkLines(catalog, rule)];

  // With no source lesson to keep its words, the rule becomes a retired entry in its workflow's ledger.
  if (sources.length === 0) {
    const path = await writableFile(vault, joinPath(rule.workflow, settings.ledgerFile), 'file');
    const values = {
      title: words,
      status: `retired ${date}: ${reason}`,
      fix: [words, ...nested].join('\n'),
      source: linkToFile(rule.file),
      id: rule.id,
    };
    return planMove(vault, rule, path, (_rule, text) =>
      insertEntry(vault, text, { path, values, kind: DEFAULT_KIND.id }),
    );
  }

  // A rule that was moved has an id from its first file, which a link without a leading slash may be taken to mean.
  const [link, paths] = [{ path: rule.file, heading: null, id: rule.id }, [...catalog.files.keys()]];
  const isPlain = sources.every((source) => fileOfRule(link, words, source.file, paths) === rule.file);
  const file = isPlain ? rule.file : `/${rule.file}`;
  const record = retiredRuleRecord({ id: rule.id, date, file, reason, words, nested });
  const keep: Step = (source) =>
    source.entry.fields.some(({ value }) => value === record)
      ? source.file.outline.text
      : addHistory('ruleRetired', record)(source);
  return {
    edits: [
      ...sources.map((source) => entryEdit(settings, source, [keep], 'any-version')),
      cutEntryEdit(settings, rule),
    ],
    moved: { ...rule, status: 'retired', retired: { date, note: reason } },
  };
}

/** Every line under the rule's own words, but for its id. */
function nestedLines({ file: { outline }, entry }: Located): string[] {
  const inBullet = entry.fields.find(({ key, start }) => key === 'from' && start === entry.start);
  const start = lineIndexAt(outline.lines, inBullet?.span.to ?? entry.title.span?.to ?? 0, entry.start) + 1;
  const idLine = fieldFor(entry.fields, 'id')?.start;
  return linesIn(outline, { start, end: entry.end })
    .filter((line, index) => line.trim() !== '' && start + index !== idLine)
    .map((line) => line.replace(/^(?: {1,2}|\t)/, ''));
}

/** Restoring links the rule to its source lessons again. A link of its to anything else has to be kept. */
function otherLinkLines(catalog: Catalog, rule: Lesson): string[] {
  const inBullet = asWritten(rule).fields.find(({ key, line }) => key === 'from' && line === rule.line);
  const others = readLinks(inBullet?.value ?? '').filter((link) => {
    const source = linkedLesson(catalog, rule, link);
    return !source || !standsInFile(source);
  });
  const source = others.map(({ path, heading }) => linkToFile(path, heading)).join(', ');
  return fieldBlocks({ source }, BULLET).flat();
}

/** Adds the rule to the text of its file, under an id that is free there. */
function putBack(settings: Settings, text: string | null, rule: RetiredRule, links = ''): Located {
  const file = parseLessonFile(settings, rule.file, text ?? '');
  const isTaken = (id: string): boolean => findEntry(file, id) !== null;
  const id = isTaken(rule.id) ? freeId(rule.file, null, rule.words, isTaken) : rule.id;
  return checkPasted(settings, file, addRule(file, retiredRuleLines({ ...rule, id }, links)), id);
}

/**
 * A deleted file is made again only in a folder that holds the rule's source, since another may have taken the name
 * of a renamed one. A bare name may be a link that Obsidian shortened, and a rule in the vault's root would reach
 * every workflow.
 */
function refuseLostFile({ files }: Catalog, file: string, keptIn: string): void {
  const folder = folderOf(file);
  const isSure = folder === '' ? folderOf(keptIn) === '' : isWithin(keptIn, folder);
  if (files.has(file) || isSure) return;
  throw new Refusal(
    `The rule came from ${file}, which no longer exists. Create that file, or correct the link to it in ${keptIn}. Then restore the rule.`,
  );
}

/** For a rule that was kept in a ledger. Returns null if the lesson is no such rule, or has been added to since. */
export async function restoreKeptRule(
  vault: VaultAccess,
  catalog: Catalog,
  kept: Lesson,
): Promise<Lesson | null> {
  const { settings } = vault;
  const { entry } = locate(settings, kept, await vault.files.read(kept.file));
  const [link] = readLinks(fieldFor(entry.fields, 'source')?.value ?? '');
  const [words = '', ...nested] = fieldFor(entry.fields, 'fix')?.value.split('\n') ?? [];
  const isAsKept =
    entry.prose.length === 0 && entry.fields.length === 4 && sameWords(entry.title.value, words);
  if (!link || !isAsKept) return null;
  const file = fileOfRule({ ...link, id: kept.id }, words, kept.file, [...catalog.files.keys()]);
  if (!isSharedFile(roleOf(settings, file))) return null;
  refuseLostFile(catalog, file, kept.file);
  const rule = { id: kept.id, date: '', file, reason: '', words, nested };
  return moveLesson(vault, kept, file, (_kept, text) => putBack(settings, text, rule));
}

export async function restoreRule(vault: VaultAccess, catalog: Catalog, rule: Lesson): Promise<Lesson> {
  const { settings } = vault;
  const paths = [...catalog.files.keys()];
  const recordIn = (source: Lesson, { key, value }: Pick<Field, 'key' | 'value'>): RetiredRule | null => {
    const record = key === 'ruleRetired' ? readRetiredRule(value, source.file, paths) : null;
    return record?.file === rule.file && asLesson(settings, record)?.title === rule.title ? record : null;
  };
  const sources = linkedSources(catalog, rule);
  const changes = await applyEdits(vault, async () => {
    const last = sources.at(-1);
    const kept = last && locate(settings, last, await vault.files.read(last.file), 'any-version');
    const record = kept?.entry.fields.flatMap((field) => recordIn(kept.lesson, field) ?? []).at(-1);
    if (!last || !record) throw new Refusal(`"${rule.title}" is no longer retired. Look it up again.`);
    refuseLostFile(catalog, rule.file, last.file);

    const links = sources.map(linkToSource).join(', ');
    const change = (text: string | null): string =>
      placeOnce(settings, text, rule, putBack(settings, text, { ...record, id: rule.id }, links)).file.outline
        .text;
    // A record with another reason or other lines, from an earlier retirement, is history and stays.
    const isUndone = (other: RetiredRule | null): boolean =>
      other?.reason === record.reason && other.nested.join('\n') === record.nested.join('\n');
    const forget = (source: Lesson): Step => removeLastField((field) => isUndone(recordIn(source, field)));
    return [
      { path: rule.file, change },
      ...sources.map((source) => entryEdit(settings, source, [forget(source)], 'any-version')),
    ];
  });
  return lessonAfter(settings, changes, rule);
}
