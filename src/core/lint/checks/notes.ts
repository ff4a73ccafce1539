import { eventProblems } from '../../logs/events/read.ts';
import { readHeartbeat } from '../../logs/heartbeat/read.ts';
import { logRoleOf } from '../../logs/log-files.ts';
import { readDaily } from '../../logs/memory/read.ts';
import type { Problem } from '../../refusal.ts';
import type { Steps } from '../../steps.ts';
import { isTutorialPath, tutorialFaults } from '../../tutorials/tutorial.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { NoteCheck, ParsedNote } from './check.ts';

/** Matches `Related`, `Related notes` and `🔗 Related:`. */
const RELATED_HEADING = /^[^a-z]*related\b/i;

export function isEmpty(text: string): boolean {
  return !/\S/.test(text);
}

export const NOTE_CHECKS: readonly NoteCheck[] = [
  {
    type: 'missing-frontmatter',
    title: 'Missing frontmatter',
    houseRule: true,
    faults: ({ frontmatter }) =>
      frontmatter.state === 'absent' ? [{ line: 1, message: 'The note has no frontmatter.' }] : [],
  },
  {
    type: 'invalid-frontmatter',
    title: 'Invalid frontmatter',
    faults: ({ frontmatter }) => (frontmatter.state === 'invalid' ? [frontmatter] : []),
  },
  {
    type: 'empty-file',
    title: 'Empty files',
    faults: ({ text }) => (isEmpty(text) ? [{ line: 1, message: 'The note is empty.' }] : []),
  },
  {
    type: 'missing-related',
    title: 'Missing Related sections',
    houseRule: true,
    faults({ text, anchors, frontmatter }) {
      // Frontmatter that cannot be read may well hold the property.
      if (frontmatter.state === 'invalid') return [];
      const properties = frontmatter.state === 'valid' ? Object.keys(frontmatter.data) : [];
      if (properties.some((name) => /^related$/i.test(name))) return [];
      if (/related/i.test(text) && anchors().headings.some(({ title }) => RELATED_HEADING.test(title)))
        return [];
      return [{ line: 1, message: 'The note has no Related heading or property.' }];
    },
  },
  {
    type: 'invalid-log',
    logFormat: true,
    title: 'Faults in the logs',
    *faults(note, vault) {
      return (yield* logProblems(note, vault)).map(({ line, message }) => ({ line: line ?? 1, message }));
    },
  },
  {
    type: 'invalid-tutorial',
    title: 'Faults in tutorials',
    readsValues: true,
    // YAML that does not parse has a check of its own.
    faults: ({ path, text, frontmatter }) =>
      isTutorialPath(path) && frontmatter.state !== 'invalid' ? tutorialFaults(text, frontmatter) : [],
  },
];

function* logProblems({ path, text }: ParsedNote, vault: VaultAccess): Steps<Problem[]> {
  if (!/(?:\d|heartbeat)\.md$/i.test(path)) return [];
  switch (logRoleOf(vault.settings, path)) {
    case 'heartbeat':
      return readHeartbeat(path, text, vault.now(), vault.settings.jobs).problems;
    case 'events':
      return yield* eventProblems(path, text);
    case 'daily':
      return readDaily(path, text, vault.parseYaml).problems;
    case null:
      return [];
  }
}
