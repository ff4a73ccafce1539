import { sharedFolder } from '../../core/files/paths.ts';
import { loadCatalog } from '../../core/lessons/catalog/catalog.ts';
import { workflowLabel } from '../../core/lessons/catalog/workflows.ts';
import { REASONS } from '../../core/lessons/left-out.ts';
import { Refusal } from '../../core/refusal.ts';
import { literalPath, READINGS } from '../../core/settings/sources.ts';
import {
  newlyRead,
  planSourceChange,
  type SourceChange,
  type SourcePlan,
} from '../../core/sources/change.ts';
import { checkChoices } from '../../core/sources/checks.ts';
import { entryFor, type Choices } from '../../core/sources/choices.ts';
import { lossWarning } from '../../core/sources/losses.ts';
import { previewSource, type Preview } from '../../core/sources/preview.ts';
import { skippedFiles } from '../../core/sources/skipped.ts';
import { dismissedSource, listSources, type Source } from '../../core/sources/source.ts';
import { suggestSources } from '../../core/sources/suggest.ts';
import { findFile } from '../../core/sources/target.ts';
import { countOf } from '../../core/text/sentences.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { defineVerb, type FlagValues, type VerbResult } from '../arguments/verb.mts';
import { goneDismissals } from '../settings/gone-dismissals.mts';
import { saveSources } from '../settings/save-sources.mts';
import type { Block, TableRow } from '../terminal/text.mts';
import { problemLine, sourceCommand } from '../terminal/wording.mts';

const MOST_NAMED = 3;
const CHOICE_FLAGS = {
  section: {
    value: 'HEADING',
    help: 'Read only what stands under this heading. "" goes back to the default',
  },
  as: { value: 'READING', choices: ['auto', ...READINGS], help: 'What one lesson is' },
  workflow: {
    value: 'DIR',
    help: 'The folder that its lessons apply to. "." is the whole vault, and "auto" the folder that owns the file',
  },
} as const;
const DRY_RUN = { 'dry-run': { help: 'Say what would change, and write nothing' } } as const;

const list = defineVerb({
  name: 'sources',
  summary: 'List the files that lessons are read from, and suggest others',
  example: 'sources',
  async run({ vault }) {
    const catalog = await loadCatalog(vault);
    const known = await listSources(vault, catalog);
    const suggested = await suggestSources(vault, catalog);
    const withState = (wanted: Source['state']): Source[] => known.filter(({ state }) => state === wanted);
    const sources = [...withState('read'), ...suggested, ...withState('dismissed')];
    const skipped = await skippedFiles(vault, catalog);
    const [first] = suggested;
    const hint =
      first &&
      `\nNothing suggested is briefed until you add it, as in:\n  ${sourceCommand('add', first.file)}`;
    return {
      json: sources,
      text:
        sources.length > 0 ? [sources.map(rowOf), ...(hint ? [hint] : [])] : ['No file holds lessons yet.'],
      messages: [
        ...[...catalog.problems, ...(await goneDismissals(vault))].map(problemLine),
        ...(skipped.length > 0
          ? [
              `Skipped in a library, a build or a worktree: ${named(skipped)}. To read one, add it by its path.`,
            ]
          : []),
      ],
    };
  },
});

const show = defineVerb({
  name: 'sources show',
  positionals: ['FILE'],
  flags: CHOICE_FLAGS,
  summary:
    'Print a file with its lessons marked, and why other lines are left out. Flags try another reading',
  example: 'sources show LESSONS.md --as headings',
  async run({ vault, args: [typed = ''], flags }) {
    const target = await findFile(vault, typed);
    const preview = await previewSource(
      vault,
      target.path,
      await checkChoices(vault, target, choicesOf(flags)),
    );
    const { source, lines, lessons, leftOut, headings, counts, losses, problems } = preview;
    const entries = lessons.map(({ id, title, status, line, endLine }) => ({
      id,
      title,
      status,
      line,
      endLine,
    }));
    return {
      json: { ...source, lines, entries, leftOut, headings, counts, losses },
      text: previewText(preview),
      messages: problems.map(problemLine),
    };
  },
});

const add = defineVerb({
  name: 'sources add',
  positionals: ['PATH'],
  flags: {
    ...CHOICE_FLAGS,
    checked: { help: 'It is read correctly, so stop asking for a look' },
    ...DRY_RUN,
  },
  summary: 'Read lessons from a file, a folder or a quoted glob, or change how one is read',
  example: 'sources add "Notes/Launch review.md" --section "What we learned" --workflow Site',
  run: ({ vault, root, args: [path = ''], flags }) =>
    change(vault, root, { path, ...choicesOf(flags), checked: flags.checked || undefined }, flags['dry-run']),
});

const remove = defineVerb({
  name: 'sources remove',
  positionals: ['PATH'],
  flags: DRY_RUN,
  summary: 'Stop reading or suggesting a file, a folder or a quoted glob. No note is changed',
  example: 'sources remove Teaching/lessons.md',
  run: ({ vault, root, args: [path = ''], flags }) =>
    change(vault, root, { path, remove: true }, flags['dry-run']),
});

/** A permission covers every command that starts with its words, so `sources list` can be permitted and `sources` cannot. */
export const sourceVerbs = [
  list,
  { ...list, name: 'sources list', summary: 'The same as "sources"', example: 'sources list' },
  show,
  add,
  remove,
];

function choicesOf({ section, as, workflow }: FlagValues<typeof CHOICE_FLAGS>): Choices {
  // An empty value is most likely an unset variable, and would widen the lessons to the whole vault.
  if (workflow?.trim() === '')
    throw new Refusal(
      '--workflow is empty. Name a folder, or give . for the whole vault, or auto for the default.',
    );
  return { section, as: as === 'auto' ? null : as, workflow: workflow === 'auto' ? null : workflow };
}

function rowOf(source: Source): TableRow {
  const { file, state, lessons, unreadLines, workflow, doubt } = source;
  return [
    { text: state, tone: ({ read: 'added', suggested: 'notice', dismissed: 'faint' } as const)[state] },
    countOf(lessons, 'lesson'),
    unreadLines > 0 ? countOf(unreadLines, 'unread line') : '',
    workflowLabel(workflow),
    `${file}${readingOf(source)}${doubt !== null && state === 'read' ? `\n${doubt}` : ''}`,
  ];
}

function readingOf({ section, as }: Pick<Source, 'section' | 'as'>): string {
  const parts = [section !== null && `section "${section}"`, as !== null && `as ${as}`].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

function previewText({ source, lines, lessons, leftOut, counts, losses }: Preview): Block[] {
  const marks = new Map<number, TableRow[number]>();
  for (const { line, endLine, reason } of leftOut) {
    const tone = REASONS[reason].kind === 'unknown' ? 'notice' : 'faint';
    for (let at = line; at <= endLine; at++)
      marks.set(at, { text: at === line ? `left out: ${REASONS[reason].words}` : ':', tone });
  }
  lessons.forEach((lesson, index) => {
    const label = `lesson ${index + 1}${lesson.status === 'active' ? '' : `, ${lesson.status}`}`;
    for (let at = lesson.line; at <= lesson.endLine; at++)
      marks.set(at, { text: at === lesson.line ? label : '|', tone: 'added' });
  });
  const lost = lossWarning(losses);
  return [
    lines.map((text, index): TableRow => [String(index + 1), marks.get(index + 1) ?? '', text]),
    '',
    [rowOf(source)],
    `Lessons with --as: ${Object.entries(counts)
      .map(([as, count]) => `${as} ${count}`)
      .join(', ')}.`,
    ...(lost ? [lost] : []),
  ];
}

async function change(
  vault: VaultAccess,
  root: string,
  asked: SourceChange,
  dryRun: boolean,
): Promise<VerbResult> {
  const planned = await planSourceChange(vault, asked);
  const { plan, messages } =
    dryRun || !planned.isChanged
      ? { plan: planned, messages: [] }
      : await saveSources(vault, root, asked, planned);
  const { after, isChanged, losses } = plan;
  const lost = lossWarning(losses, !dryRun);
  const source = await summaryOf(vault, plan, asked.remove ? 'dismissed' : 'read');
  const doubts = after.flatMap(({ file, doubt }) =>
    doubt === null ? [] : `${file}: ${doubt} To see how it is read, run: ${sourceCommand('show', file)}`,
  );
  return {
    json: { ...source, files: after, changed: isChanged, losses, dryRun },
    text: [
      ...(asked.remove ? removedText(plan, dryRun) : addedText(plan, source, dryRun)),
      ...(lost ? [lost] : []),
      ...(dryRun ? ['A dry run: nothing was written.'] : []),
    ],
    messages: [...(asked.remove ? [] : doubts), ...messages],
  };
}

/** A folder or glob comes with its own choices, and the sums of its files. */
async function summaryOf(vault: VaultAccess, plan: SourcePlan, state: Source['state']): Promise<Source> {
  const { path, kind, sources, before, after } = plan;
  const files = state === 'read' ? after : before;
  if (kind === 'file' && files[0]) return { ...files[0], state };
  const settings = { ...vault.settings, sources };
  const entry = entryFor(settings, kind === 'glob' ? path : literalPath(path));
  const unread = kind === 'file' && entry && (await dismissedSource({ ...vault, settings }, entry));
  if (unread) return unread;
  return {
    file: path,
    section: entry?.section ?? null,
    state,
    as: entry?.as ?? null,
    workflow: entry?.workflow ?? sharedFolder(files.map(({ workflow }) => workflow)),
    lessons: sumOf(files, 'lessons'),
    unreadLines: sumOf(files, 'unreadLines'),
    doubt: null,
  };
}

function sumOf(files: readonly Source[], key: 'lessons' | 'unreadLines'): number {
  return files.reduce((sum, file) => sum + file[key], 0);
}

/** Such as "7 lessons in 2 files, for Site". */
function amountIn({ kind }: SourcePlan, files: readonly Source[]): string {
  const lessons = countOf(sumOf(files, 'lessons'), 'lesson');
  const workflows = [...new Set(files.map(({ workflow }) => workflow || 'the whole vault'))];
  const where =
    workflows.length > MOST_NAMED ? countOf(workflows.length, 'workflow') : workflows.join(' and ');
  return `${lessons}${kind === 'file' ? '' : ` in ${countOf(files.length, 'file')}`}${where && `, for ${where}`}`;
}

function named(files: readonly string[]): string {
  const more = files.length - MOST_NAMED;
  return files.slice(0, MOST_NAMED).join(', ') + (more > 0 ? `, and ${more} more` : '');
}

function addedText(plan: SourcePlan, source: Source, dryRun: boolean): string[] {
  const { path, kind, before, after, dismissed, isChanged } = plan;
  const verb = !isChanged ? 'Already reading' : dryRun ? 'Would read' : 'Now reading';
  const [was, now] = [amountIn(plan, before), amountIn(plan, after)];
  const lines = [`${verb} ${path}${readingOf(source)}: ${now}.`];
  if (sumOf(before, 'lessons') > 0 && was !== now) lines.push(`Before: ${was}.`);
  const fresh = kind === 'file' ? [] : newlyRead(plan);
  if (fresh.length > 0) lines.push(`Not read before: ${countOf(fresh.length, 'file')} (${named(fresh)}).`);
  if (dismissed.length > 0) lines.push(`Still dismissed: ${named(dismissed)}.`);
  if (kind === 'file' && source.lessons === 0 && source.doubt === null)
    lines.push(`To see why, and what other readings give, run: ${sourceCommand('show', path)}`);
  return lines;
}

function removedText(plan: SourcePlan, dryRun: boolean): string[] {
  const { path, before, after, isChanged, otherNames } = plan;
  if (!isChanged) return [`${path} is already dismissed.`];
  const kept = new Set(after.map(({ file }) => file));
  const gone = before.filter(({ file }) => !kept.has(file));
  const lines =
    kept.size > 0 ? [`Still read, by default or through another source: ${named([...kept])}.`] : [];
  if (otherNames.length > 0)
    lines.push(
      `The same lessons are still read through a link: ${named(otherNames)}. Remove that too to stop them.`,
    );
  if (gone.length > 0)
    return [`${dryRun ? 'Would stop' : 'Stopped'} reading ${path}: ${amountIn(plan, gone)}.`, ...lines];
  if (kept.size > 0 || plan.dismissed.length === 0)
    return [`${dryRun ? 'Would take' : 'Took'} ${path} out of the sources.`, ...lines];
  return [
    `${dryRun ? 'Would dismiss' : 'Dismissed'} ${path}, which was not read. It is not suggested either.`,
  ];
}
