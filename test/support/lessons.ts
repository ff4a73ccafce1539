import { loadCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { parseLessonFile } from '../../src/core/lessons/catalog/parse.ts';
import { DEFAULT_SETTINGS } from '../../src/core/settings/settings.ts';

export const SEVEN_FIELDS = {
  title: 'Sent with stale links',
  date: '2026-03-14',
  task: 'Assemble the issue.',
  wentWrong: 'The link block was a week old.',
  cause: 'The draft was copied from the last output.',
  fix: 'Build the link block from the input file.',
  applies: 'Every issue.',
  recheck: 'When the template changes.',
};

const LABELS = {
  task: 'Task',
  wentWrong: 'What went wrong',
  cause: 'Confirmed cause',
  fix: 'Verified fix',
  applies: 'When this applies',
  recheck: 'Recheck or retire',
};

/** A ledger entry as Markdown. `lines` are further fields, written out. */
export function ledgerEntry({ lines = [], ...values } = {}) {
  const all = { ...SEVEN_FIELDS, ...values };
  const fields = Object.entries(LABELS).flatMap(([key, label]) =>
    all[key] ? `**${label}:** ${all[key]}` : [],
  );
  return `${[`## ${all.date}: ${all.title}`, ...fields, ...lines].join('\n\n')}\n`;
}

export function ledger(...entries) {
  return ['# Mistake Ledger\n', ...entries.map(ledgerEntry)].join('\n');
}

export const parse = (path, text) => parseLessonFile(DEFAULT_SETTINGS, path, text);

/** The vault's catalog as it is now, and the one lesson whose title holds these words. */
export async function look(vault, words) {
  const catalog = await loadCatalog(vault);
  const found = catalog.lessons.filter(({ title }) => title.includes(words));
  if (found.length !== 1) throw new Error(`${found.length} lessons have "${words}" in their title.`);
  return [catalog, found[0]] as const;
}

/** One file of each shape, with a lesson about paths between two others. */
export const SHAPES = {
  'News/MISTAKE_LEDGER.md': ledger(
    { title: 'First', date: '2026-01-05' },
    { title: 'Quote paths', date: '2026-02-01' },
    { title: 'Last', date: '2026-03-01' },
  ),
  'Tight/MISTAKE_LEDGER.md':
    '## 2026-01-05: First\n**Task:** One.\n**Verified fix:** Two.\n## 2026-02-01: Quote paths\n**Task:** Copy\nthe files.\n**Verified fix:** Quote them.\n<!-- kept -->\n## 2026-03-01: Last\n**Task:** One.\n',
  'LESSONS.md':
    '---\nlessons_version: "1.0"\n---\n\n# Lessons Learned\n\n## DO NOT\n\n### DO NOT guess\n\n- **Why:** It fails.\n- **First seen:** 2026-01-05 (agent: editor)\n\n### DO NOT skip Quote paths\n\n- **Why:** Spaces split them.\n- **Use instead:** Quotes.\n- **First seen:** 2026-02-01\n- **Tags:** #shell\n\n## PITFALLS\n\n### Last\n\n- **What happens:** Little.\n\n## SUCCESS PATTERNS\n',
  'MEMORY.md':
    '# Memory\n\n- Not a lesson.\n\n## Hard-Won Lessons\n\n1. **First** — Text.\n7. **Quote paths** — On 2026-02-01 a space split\n   the argument.\n9. **Last.** Text.\n\n## People\n\n- Not one either.\n',
  'CLAUDE.md':
    '### HARD-WON LESSONS (keep)\n\n**Lesson #1 — First.** Text.\n\n**Lesson #7 — Quote paths.**\nA space split the argument.\n\n**Lesson #8 — Last.** Text.\n',
  'Fleet/lessons.md':
    '# Rows\n\nLESSON\nid: lesson-0001\nrule: First\nstatus: active\n\n```\nLESSON\nid: lesson-0004\ndate: 2026-02-01\nscope: editor\nrule: Quote paths\nwhy: A space splits\n  the argument.\nstatus: active\n```\n\nLESSON\nid: lesson-0002\nrule: Last\nstatus: active\n',
  'App/.learnings/LEARNINGS.md': ['First', 'Quote paths', 'Last']
    .map(
      (title, index) =>
        `## [LRN-20260201-00${index}] correction\n\n**Logged**: 2026-02-01T08:00:00Z\n**Status**: pending\n\n### Summary\n${title}\n\n### Details\nA space split it.\n\n### Suggested Action\nQuote.\n\n### Metadata\n- Tags: shell, paths\n- Pattern-Key: shell.quote\n\n---\n`,
    )
    .join('\n'),
  'App/tasks/lessons.md':
    '# Lessons\n\n- First thing.\n- Quote paths in every command; a space splits them.\n- Last thing.\n',
  'Prose/lessons.md':
    '# Lessons\n\n## 2026-02-01\n\n### First\nText.\n\n### Quote paths\nA space split the argument.\n\n### Last\nText.\n',
  'Plain/MISTAKES.md':
    '## [2026-03-01] Last\n- Mistake: One.\n- Rule: Two.\n\n## [2026-02-01] Quote paths\n- Mistake: A space split it.\n- Rule: Quote.\n\n## [2026-01-05] First\n- Mistake: One.\n- Rule: Two.\n',
  'Runs/lessons.md':
    '## 2026-02-01\n\n- Mistake: First\n- Rule: One.\n- Mistake: Quote paths were missing\n- Rule: Quote.\n- Mistake: Last\n- Rule: Two.\n',
};

/** The same text as other editors save it. */
export const SAVED_AS = {
  'as it is': (text) => text,
  'with CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with no final newline': (text) => text.trimEnd(),
};

/** A guard as a ledger has it. By default it blocks a forced push. */
export function guardLines(
  line = 'block command `git\\s+push\\b.*--force(\\s|$)`',
  stops = 'git push --force',
  allows = 'git push',
) {
  return `**Guard:** ${line}\n- stops: \`${stops}\`\n- allows: \`${allows}\``;
}

/** A file's text without the id lines that we store in every entry that we write or change. */
export const withoutIds = (text) =>
  text
    .replace(/(?<=\S[^\S\r\n]*)\r?\n\r?\n(?:- )?(?:\*\*Id:\*\*|\*\*Id\*\*:|Id:) \w{10}(?=\r?\n|$)/g, '')
    .replace(/\r?\n[ \t]*(?:[-*+] )?(?:\*\*Id:\*\*|\*\*Id\*\*:|Id:|ledger_id:) \w{10}(?=\r?\n|$)/g, '');

/** A napkin's table, with a lesson about paths between two others. */
export const TABLE = `# Napkin

## Corrections
| Date | Source | What Went Wrong | What To Do Instead |
|---|---|---|---|
| 2026-01-05 | self | First slip of the year | Count to ten |
| 2026-02-01 | user | Quote paths was forgotten, so a space split one | Put double quotes around every argument |
| 2026-03-01 | self | Last week's links went out | Build them anew |
`;

/** Notes that are one lesson each, about paths. */
export const NOTES = {
  'docs/solutions/shell/paths.md':
    '---\ntitle: "Quote paths"\ndate: 2026-02-01\nroot_cause: word_splitting\ntags: [shell, paths]\n---\n\n# Paths\n\n## Problem\n\nA space split the argument.\n\n## Root Cause\n\nThe shell splits words.\n\n## Solution\n\nQuote it.\n\n## Related\n\n- The shell guide for new people\n',
  'docs/solutions/2026-02-01-Quote-paths.md': '## Problem\nA space split it.\n## Solution\nQuote it.\n',
  '.claude/memory/feedback_paths.md':
    '---\nname: Quote paths\ndescription: How to pass a path\nmetadata:\n  type: feedback\n---\nQuote every path.\n\n**Why:** A space split one.\n\n**How to apply:** In any command.\n',
  'Lessons/paths.md':
    '---\ntitle: Quote paths # short\ndate: \'2026-02-01\'\nsymptoms:\n  - A space split it\n  - "Error: no file"\nfix: >-\n  Quote\n  it.\n---\n',
};
