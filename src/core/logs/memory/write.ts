import { folderOf, joinPath } from '../../files/paths.ts';
import type { Outline } from '../../markdown/outline.ts';
import { scan } from '../../markdown/scan.ts';
import { appendBlock, replaceLines } from '../../markdown/splice.ts';
import { Refusal } from '../../refusal.ts';
import { localDay } from '../../text/dates.ts';
import { redact } from '../../text/secrets.ts';
import { oneLine } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { withLinksFromRoot } from '../../vault/follow-moves.ts';
import { existingSpelling } from '../../vault/walk.ts';
import { dailyFile } from '../log-files.ts';
import { findMemorySection, lineOfKey, readItems, TASK_QUEUE, type DayStatus } from './read.ts';
import { isAgentFolder, isOurFormat } from './workspaces.ts';

export const LINT_SECTION = 'LINT-AGENT';
export const SIGNALS_SECTION = 'Procedural Signals';
export const NO_TASKS = 'No tasks are queued.';
export const NO_FINDINGS = 'Lint found nothing.';
const TASK_QUEUE_FILE = 'hermes-task-queue.md';
const [BEGIN, END] = ['<!-- mistake-ledger:begin -->', '<!-- mistake-ledger:end -->'];

/** What we write into one section of a daily file. */
export interface Contribution {
  section: string;
  type: string;
  texts: string[];
  /** Written when there are no texts, so that `validate` can tell a clean run from none. */
  whenNone?: string;
}

export function todaysFile({ files, settings, now }: VaultAccess): Promise<string> {
  return existingSpelling(files, dailyFile(settings, localDay(now())));
}

/** Creates today's file if need be, and replaces what we wrote there earlier today. An agent's file is left alone. */
export async function dailyEdit(vault: VaultAccess, contributions: readonly Contribution[]): Promise<Edit> {
  const path = await todaysFile(vault);
  const queuePath = await existingSpelling(vault.files, joinPath(vault.settings.logsFolder, TASK_QUEUE_FILE));
  const fresh = newDailyFile(
    vault.now(),
    withLinksFromRoot(queuePath, (await vault.files.read(queuePath)) ?? ''),
  );
  const isShared = await isAgentFolder(vault, folderOf(path));
  const change = (text: string | null): string | null => {
    const day = text?.trim() ? text : fresh;
    if (isShared && !isOurFormat(day)) return null;
    return contributions.reduce((result, each) => contribute(path, scan(result), each), day);
  };
  return { path, change };
}

function newDailyFile(now: Date, queue: string): string {
  const day = localDay(now);
  const sections = [
    LINT_SECTION,
    'SYNTHESIS-AGENT',
    ...(now.getDay() === 0 ? ['WEEKLY-SYNTHESIS-AGENT'] : []),
    SIGNALS_SECTION,
  ];
  const head = ['---', `date: '${day}'`, 'tier: local', 'status: in-progress', '---', `# Memory — ${day}`];
  const lines = [
    ...head,
    '',
    `## ${TASK_QUEUE}`,
    ...queueLines(queue),
    ...sections.flatMap((name) => ['', `## ${name}`]),
  ];
  return `${lines.join('\n')}\n`;
}

/**
 * The task queue's lines for a daily file. Headings are demoted and unclosed blocks indented, to protect
 * later sections.
 */
function queueLines(queue: string): string[] {
  const { lines, unclosed } = scan(redact(queue));
  const kept = lines.flatMap(({ kind, text, level, contentAt }, index) => {
    if (kind === 'frontmatter' || kind === 'underline') return [];
    if (unclosed && index >= unclosed.index) return `    ${text}`;
    return kind === 'heading' && level < 3 ? `### ${text.slice(contentAt)}` : text;
  });
  if (unclosed) kept.splice(unclosed.index - lines.length, 0, '', 'As written:', '');
  return (kept.join('\n').trim() || NO_TASKS).split('\n');
}

function contribute(path: string, outline: Outline, contribution: Contribution): string {
  const { section: name, type, texts, whenNone } = contribution;
  const notice = texts.length === 0 && whenNone ? [`- ${whenNone}`] : [];
  const section = findMemorySection(outline, name);
  if (!section) {
    if (outline.unclosed) {
      throw new Refusal(
        `${path}:${outline.unclosed.index + 1} opens a ${outline.unclosed.kind} that is never closed. Close it, then run again.`,
      );
    }
    return texts.length + notice.length === 0
      ? outline.text
      : contribute(path, scan(appendBlock(outline, [`## ${name}`])), contribution);
  }
  const own = outline.lines.slice(section.body.start, section.end).map(({ text }) => oneLine(text));
  // With half a pair of markers we cannot tell where our lines end, so we replace none.
  const close = own.lastIndexOf(END);
  const open = close < 0 ? -1 : own.lastIndexOf(BEGIN, close);
  const [start, end] = open < 0 ? [0, 0] : [open, close + 1];
  const [from, to] = [section.body.start + start, section.body.start + end];
  const theirs = new Set(
    readItems(outline, section).flatMap(({ line, text }) => (line > from && line <= to ? [] : text)),
  );
  const items = texts.filter((text) => !theirs.has(text)).map((text) => `- [type: ${type}] ${text}`);
  const lines = [...notice, ...items];
  return replaceLines(outline, from, to, lines.length === 0 ? [] : [BEGIN, ...lines, END]);
}

/** Changes the one line, so that the frontmatter's comments and layout stay. Expects valid frontmatter. */
export function setStatus(text: string, status: DayStatus): string {
  const outline = scan(text);
  const at = lineOfKey(outline, 'status');
  const line = outline.lines[at]?.text;
  if (line === undefined) return replaceLines(outline, 1, 1, [`status: ${status}`]);
  const comment = /\s#.*/.exec(line)?.[0] ?? '';
  return replaceLines(outline, at, at + 1, [`${line.slice(0, line.indexOf(':'))}: ${status}${comment}`]);
}
