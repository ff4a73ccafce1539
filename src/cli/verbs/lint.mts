import { lintVault } from '../../core/lint/lint.ts';
import type { LintFinding } from '../../core/logs/finding.ts';
import { LINT_TYPES } from '../../core/settings/lint-checks.ts';
import { countOf } from '../../core/text/sentences.ts';
import { defineVerb, EXIT } from '../arguments/verb.mts';
import type { Block } from '../terminal/text.mts';
import { fileAndLine } from '../terminal/wording.mts';

export const lint = defineVerb({
  name: 'lint',
  flags: {
    check: { value: 'TYPE', many: true, choices: LINT_TYPES, help: 'Only this check, even if it is off' },
    all: { help: 'Turn every check on' },
  },
  summary: 'Find broken links, bad frontmatter, empty notes and faults in the logs',
  example: 'lint --check broken-wikilink --check broken-heading',
  async run({ vault, flags }) {
    const findings = await lintVault(vault, { all: flags.all, only: flags.check });
    return { json: findings, text: report(findings), exit: findings.length > 0 ? EXIT.problems : EXIT.fine };
  },
});

/** Grouped by check. Paths vary too much in length to be padded into a column. */
function report(findings: readonly LintFinding[]): Block[] {
  const groups = LINT_TYPES.flatMap((type): Block[] => {
    const found = findings.filter((finding) => finding.type === type);
    if (found.length === 0) return [];
    const lines = found.map((finding) =>
      `  ${fileAndLine(finding)}  ${finding.message}`.replaceAll('\n', ' '),
    );
    // One block of text, since masking secrets line by line is slow over thousands of findings.
    return [[[{ text: `${type} (${found.length})`, tone: 'strong' }]], lines.join('\n'), ''];
  });
  return [...groups, findings.length === 0 ? 'No findings.' : `${countOf(findings.length, 'finding')}.`];
}
