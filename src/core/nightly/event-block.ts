/** Chooses the lint findings that the logs get, and writes them as a block of the event log. */
import { CHECKS } from '../lint/checks/index.ts';
import { LINT_EVENT, LINT_TAG, newestFirst } from '../logs/events/event.ts';
import { createEventReader, listYearLogs, readBlockHeading, readToEnd } from '../logs/events/read.ts';
import { findingText, type LintFinding, type LoggedFinding } from '../logs/finding.ts';
import { eventLogFile } from '../logs/log-files.ts';
import { contentOf, scan } from '../markdown/scan.ts';
import { appendBlock, replaceLines } from '../markdown/splice.ts';
import { Refusal } from '../refusal.ts';
import { LINT_TYPES, type LintType } from '../settings/lint-checks.ts';
import { localDay } from '../text/dates.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Edit } from '../vault/edits.ts';
import { existingSpelling } from '../vault/walk.ts';

const MOST_PER_CHECK = 100;

interface CappedFindings {
  type: LintType;
  /** Each as a log has it, with secrets masked. */
  shown: string[];
  /** How many are left out. */
  more: number;
}

/**
 * Chooses up to 100 findings of each check for a log. Those that the previous run did not list come first. A log
 * keeps no line numbers, so a link that is broken twice in one note is listed once.
 */
export function chooseForLog(
  findings: readonly LintFinding[],
  previous: readonly LoggedFinding[],
): CappedFindings[] {
  const known = new Set(previous.map(findingText));
  return LINT_TYPES.flatMap((type) => {
    const all = new Set(
      findings.filter((each) => each.type === type).map((each) => redact(findingText(each))),
    );
    const shown = [...all]
      .sort((a, b) => Number(known.has(a)) - Number(known.has(b)))
      .slice(0, MOST_PER_CHECK);
    return shown.length === 0 ? [] : [{ type, shown, more: all.size - shown.length }];
  });
}

/** What the latest lint run up to today listed, in this year's log or the one before it. */
export async function previousFindings(vault: VaultAccess): Promise<LoggedFinding[]> {
  const today = localDay(vault.now());
  const logs = (await listYearLogs(vault)).filter(({ year }) => year <= today);
  for (const { file } of logs.slice(0, 2)) {
    // This only decides an order, so a log that cannot be read must not stop tonight's run.
    const text = await vault.files.read(file).catch(() => null);
    const run = newestFirst(await readToEnd(vault, createEventReader(file, text ?? ''))).find(
      ({ day, type }) => day !== null && day <= today && type.toLowerCase() === LINT_EVENT.toLowerCase(),
    );
    if (run) return run.lines.flatMap(({ finding }) => finding ?? []);
  }
  return [];
}

function blockLines(day: string, checks: readonly CappedFindings[]): string[] {
  return [
    `## [${day}] ${LINT_EVENT}`,
    ...checks.flatMap(({ type, shown, more }) => [
      `### ${CHECKS.find((check) => check.type === type)?.title ?? type}`,
      ...shown.map((text) => `- [${LINT_TAG}] ${text}`),
      ...(more > 0 ? [`- [${LINT_TAG}] and ${more} more of type ${type}`] : []),
    ]),
    `- ${LINT_EVENT} complete: ${day}`,
  ];
}

/** Inserts the block so that the log stays newest first: above the first block of the same or an earlier day. */
function withBlock(path: string, text: string, day: string, block: readonly string[]): string {
  const outline = scan(text);
  const index = outline.lines.findIndex((line) => {
    const heading = line.kind === 'heading' && line.depth === 0 ? readBlockHeading(contentOf(line)) : null;
    return heading !== null && (heading.day ?? day) <= day;
  });
  if (index >= 0) return replaceLines(outline, index, index, [...block, '']);
  if (outline.unclosed) {
    const { kind, index: opener } = outline.unclosed;
    throw new Refusal(
      `${path}:${opener + 1} opens a ${kind} block that never ends. Close it, then try again.`,
    );
  }
  return appendBlock(outline, block);
}

/** Adds today's block to this year's log. */
export async function eventBlockEdit(vault: VaultAccess, findings: readonly LintFinding[]): Promise<Edit> {
  const day = localDay(vault.now());
  const path = await existingSpelling(vault.files, eventLogFile(vault.settings, day.slice(0, 4)));
  const block = blockLines(day, chooseForLog(findings, await previousFindings(vault)));
  return { path, change: (text) => withBlock(path, text ?? '', day, block) };
}
