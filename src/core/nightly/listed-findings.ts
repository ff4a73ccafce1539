/** Chooses the lint findings that the event log and daily memory list. */
import { createEventReader, listYearLogs, readToEnd } from '../logs/events/read.ts';
import { openFindings, type OpenFindings } from '../logs/events/open-findings.ts';
import { findingKey, findingText, numbered, type LintFinding } from '../logs/finding.ts';
import { LINT_TYPES, type LintType } from '../settings/lint-checks.ts';
import { localDay } from '../text/dates.ts';
import { redact } from '../text/secrets.ts';
import type { VaultAccess } from '../vault/access.ts';

/** One check's findings, each as a log has it, with secrets masked. */
export interface CheckFindings {
  type: LintType;
  /** Those that the event log has not listed yet. */
  fresh: string[];
  lasting: string[];
}

export function byCheck(findings: readonly LintFinding[], listed: OpenFindings | null): CheckFindings[] {
  return LINT_TYPES.map((type) => {
    const check: CheckFindings = { type, fresh: [], lasting: [] };
    const texts = findings.filter((each) => each.type === type).map((each) => redact(findingText(each)));
    for (const text of numbered(texts)) check[listed?.has(findingKey(text)) ? 'lasting' : 'fresh'].push(text);
    return check;
  });
}

/** The open findings in this year's log, or in that of an earlier year. Null if it has no finished run. */
export async function listedFindings(vault: VaultAccess, yearsAgo = 0): Promise<OpenFindings | null> {
  const today = localDay(vault.now());
  const wanted = vault.now().getFullYear() - yearsAgo;
  const log = (await listYearLogs(vault)).find(({ year }) => Number(year) === wanted);
  if (!log) return null;
  // Without it every finding is listed again, so a log that cannot be read need not stop tonight's run.
  const text = await vault.files.read(log.file).catch(() => null);
  return openFindings(await readToEnd(vault, createEventReader(log.file, text ?? '')), today);
}
