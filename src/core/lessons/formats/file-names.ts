/** Which files hold each format. A hook needs this before every action, so it stands apart from the formats' code. */
import { folderOf, foldPath, joinPath } from '../../files/paths.ts';
import type { Settings } from '../../settings/settings.ts';
import type { FileRule } from '../entries/format.ts';

export const AGENT_FILES = ['AGENTS.md', 'CLAUDE.md'] as const;
export const LESSONS_MD = 'LESSONS.md';
export const MEMORY_MD = 'MEMORY.md';
/** Only in capitals: a note called "Lessons from Lisbon" is not meant for agents. */
const SPLIT_BY_TOPIC = /^LESSONS[-_][^.(]+\.md$/;

export function fleetFile({ fleetFolder }: Settings): string {
  return joinPath(fleetFolder, 'lessons.md');
}

/** Where two rules name the same file, one with a `folder` gets it, and then the earlier one. */
export function fileRules(settings: Settings): FileRule[] {
  const { draftsFile, ledgerFile, instructionsFile, lessonFiles, fleetFolder } = settings;
  return [
    {
      format: 'learnings',
      names: ['LEARNINGS.md', 'ERRORS.md'],
      folder: '.learnings',
      role: 'lessons',
      isExclusive: true,
    },
    { format: 'ledger', names: [draftsFile], role: 'drafts', isExclusive: true },
    { format: 'ledger', names: [ledgerFile], role: 'lessons', isExclusive: true },
    { format: 'rule', names: [...AGENT_FILES, instructionsFile], role: 'instructions' },
    { format: 'lessons-md', names: ['LESSONS_ARCHIVE.md'], role: 'archive', restoresTo: LESSONS_MD },
    // In lower case the name is too common to promise this format, and the fleet's file holds rows.
    {
      format: 'lessons-md',
      names: [/^LESSONS\.md$/],
      when: (path) => foldPath(folderOf(path)) !== foldPath(fleetFolder),
      role: 'lessons',
    },
    { format: 'hard-won', names: [MEMORY_MD], role: 'memory' },
    {
      format: 'row',
      names: ['lessons.md'],
      when: (path) => foldPath(path) === foldPath(fleetFile(settings)),
      role: 'lessons',
    },
    { format: 'free-form', names: ['lessons.md', ...lessonFiles, SPLIT_BY_TOPIC], role: 'lessons' },
  ];
}
