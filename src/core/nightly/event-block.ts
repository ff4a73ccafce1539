/** Writes a lint run as a block of the event log: what appeared, what went, and a count of what lasts. */
import { outsideConflict } from '../files/conflicts.ts';
import { isWithin } from '../files/paths.ts';
import { CHECKS } from '../lint/checks/index.ts';
import { inScope, scopeOf } from '../lint/scope.ts';
import { LINT_EVENT, LINT_TAG } from '../logs/events/event.ts';
import type { OpenFindings } from '../logs/events/open-findings.ts';
import { readBlockHeading } from '../logs/events/read.ts';
import { findingKey, type LintFinding } from '../logs/finding.ts';
import { eventLogFile } from '../logs/log-files.ts';
import { contentOf, scan } from '../markdown/scan.ts';
import { appendBlock, replaceLines } from '../markdown/splice.ts';
import { Refusal } from '../refusal.ts';
import { isLintType, settingOfCheck } from '../settings/lint-checks.ts';
import type { Settings } from '../settings/settings.ts';
import { localDay } from '../text/dates.ts';
import { countOf } from '../text/sentences.ts';
import type { VaultAccess } from '../vault/access.ts';
import type { Edit } from '../vault/edits.ts';
import { existingSpelling, isIgnored } from '../vault/walk.ts';
import { byCheck, listedFindings, type CheckFindings } from './listed-findings.ts';

/** The rest wait for the next run, so that one bad night cannot fill the log. */
const MOST_NEW_PER_CHECK = 1000;

const item = (text: string): string => `- [${LINT_TAG}] ${text}`;

function category(title: string, texts: readonly string[]): string[] {
  return texts.length === 0 ? [] : [`### ${title}`, ...texts.map(item)];
}

function freshLines({ type, fresh }: CheckFindings): string[] {
  const more = fresh.length - MOST_NEW_PER_CHECK;
  return category(CHECKS.find((check) => check.type === type)?.title ?? type, [
    ...fresh.slice(0, MOST_NEW_PER_CHECK),
    ...(more > 0 ? [`and ${more} more of type ${type}`] : []),
  ]);
}

/** `- [LINT] 12 lasting findings: 9 broken-wikilink, 3 empty-file` */
function lastingLine(checks: readonly CheckFindings[]): string {
  const total = checks.reduce((sum, { lasting }) => sum + lasting.length, 0);
  const parts = checks.flatMap(({ type, lasting }) =>
    lasting.length > 0 ? `${lasting.length} ${type}` : [],
  );
  return item(countOf(total, 'lasting finding') + (total > 0 ? `: ${parts.join(', ')}` : ''));
}

/** The open findings that this run did not find. One is called fixed only if the run looked for it. */
function closedLines(
  settings: Settings,
  open: OpenFindings,
  findings: readonly LintFinding[],
  checks: readonly CheckFindings[],
): string[] {
  const found = new Set(checks.flatMap(({ fresh, lasting }) => [...fresh, ...lasting].map(findingKey)));
  const scope = scopeOf(settings, [], { all: true });
  const unread = findings.filter(({ type }) => type === 'unreadable-note');
  const [fixed, unchecked]: [string[], string[]] = [[], []];
  for (const [key, { type, file, text }] of open) {
    if (found.has(key) || !isLintType(type)) continue;
    const wasChecked =
      settingOfCheck(settings.lintChecks, type).state !== 'off' &&
      inScope(scope, type, file) &&
      !isIgnored(settings, file) &&
      !unread.some((place) => isWithin(file, place.file));
    if (wasChecked) fixed.push(`fixed: ${text}`);
    else unchecked.push(`unchecked: ${text}`);
  }
  return [...category('Fixed or gone', fixed), ...category('No longer checked', unchecked)];
}

/** Each year's first run lists every finding again, so that a year's log can be read alone. */
async function blockBody(vault: VaultAccess, findings: readonly LintFinding[]): Promise<string[]> {
  const listed = await listedFindings(vault);
  const open = listed ?? (await listedFindings(vault, 1));
  const checks = byCheck(findings, listed);
  const closed = open ? closedLines(vault.settings, open, findings, checks) : [];
  const isComparison = closed.length > 0 || (listed !== null && findings.length > 0);
  return [...(isComparison ? [lastingLine(checks)] : []), ...checks.flatMap(freshLines), ...closed];
}

/** Inserts the block so that the log stays newest first: above the first block of the same or an earlier day. */
function withBlock(path: string, text: string, day: string, block: readonly string[]): string {
  const outline = scan(text);
  const index = outline.lines.findIndex((line) => {
    const heading = line.kind === 'heading' && line.depth === 0 ? readBlockHeading(contentOf(line)) : null;
    return heading !== null && (heading.day ?? day) <= day;
  });
  if (index >= 0) {
    const at = outsideConflict(text, index);
    return replaceLines(outline, at, at, [...block, '']);
  }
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
  const block = [
    `## [${day}] ${LINT_EVENT}`,
    ...(await blockBody(vault, findings)),
    `- ${LINT_EVENT} complete: ${day}`,
  ];
  return { path, change: (text) => withBlock(path, text ?? '', day, block), handlesConflict: true };
}
