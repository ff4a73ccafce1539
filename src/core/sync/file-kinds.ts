/** Which files are ours to merge, and how each kind is cut into blocks. */
import { originalOfConflictCopy } from '../files/copy-names.ts';
import { asPropertyVersion } from '../files/other-version.ts';
import { foldPath, folderOf, joinPath, nameOf } from '../files/paths.ts';
import { DAY_LINE, inboxRecords, keepMarks, nameReleasedMarks } from '../fleet/inbox-text.ts';
import { isLessonPath, isPossibleNote } from '../lessons/catalog/lesson-files.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { propertiesHoldLesson } from '../lessons/formats/note.ts';
import { createEventReader } from '../logs/events/read.ts';
import { readRunLine } from '../logs/heartbeat/line.ts';
import { logRoleOf, memoryFolder } from '../logs/log-files.ts';
import type { Outline } from '../markdown/outline.ts';
import { scan } from '../markdown/scan.ts';
import type { Settings } from '../settings/settings.ts';
import { isMarkdownPath } from '../settings/sources.ts';
import { findDate } from '../text/dates.ts';
import { otherVersionClaims, splitBlocks, type Claim, type SplitText } from './blocks.ts';
import { lessonClaims, rowClaims } from './entry-claims.ts';

export interface FileKind {
  claims: (outline: Outline) => Claim[];
  /** Its lines are only ever added or dropped, so a new one is never a new version of the one in its place. */
  isLog?: true;
  /** The order of a file that has too few dated blocks to tell by. */
  isNewestFirst?: true;
  /** Rewrites, from this line on, whatever would change its meaning if the lines moved. */
  makeMovable?: (text: string, fromIndex: number) => string;
  /** Corrects whatever depends on the wording of a line, after the numbers that it mentions were changed. */
  followRewording?: (before: string, after: string) => string;
}

export const PLAIN_NOTE: FileKind = { claims: () => [] };

const HEARTBEAT: FileKind = {
  isLog: true,
  isNewestFirst: true,
  claims: ({ lines }) =>
    lines.flatMap(({ text }, start): Claim | [] => {
      const run = readRunLine(text);
      return run ? { start, end: start + 1, kind: 'item', order: run.time.toISOString() } : [];
    }),
};

const EVENTS: FileKind = { isLog: true, isNewestFirst: true, claims: eventClaims };

const INBOX: FileKind = {
  isLog: true,
  makeMovable: nameReleasedMarks,
  followRewording: keepMarks,
  claims: ({ text, lines }) => [
    ...lines.flatMap(({ text: line }, start): Claim | [] =>
      DAY_LINE.test(line) ? { start, end: start + 1, kind: 'heading', order: findDate(line)?.day ?? '' } : [],
    ),
    ...inboxRecords(text).map(({ start, end, time }): Claim => ({ start, end, kind: 'item', order: time })),
  ],
};

const FLEET_FILES = new Map<string, FileKind>([
  ['inbox.md', INBOX],
  ['incidents.md', { claims: (outline) => rowClaims(outline, 'INCIDENT') }],
  ['tasks.md', { claims: (outline) => rowClaims(outline, 'TASK') }],
]);

/**
 * Null for a file that is not ours, and for a conflict copy, which has the kind of its original. A possible note is
 * ours only if its `text` says that it is a lesson.
 */
export function kindOf(settings: Settings, path: string, text = ''): FileKind | null {
  if (!isMarkdownPath(path) || originalOfConflictCopy(path) !== null) return null;
  const [folder, fleet] = [foldPath(folderOf(path)), foldPath(settings.fleetFolder)];
  const role = logRoleOf(settings, path);
  if (role === 'heartbeat') return HEARTBEAT;
  if (role === 'events') return EVENTS;
  if (folder === foldPath(memoryFolder(settings))) return PLAIN_NOTE;
  const fleetFile = folder === fleet ? FLEET_FILES.get(foldPath(nameOf(path))) : undefined;
  if (fleetFile) return fleetFile;
  if (isLessonPath(settings, path) && (!isPossibleNote(settings, path) || propertiesHoldLesson(text)))
    return { claims: (outline) => lessonClaims(parseLessonFile(settings, path, outline.text)) };
  const isRoleText = foldPath(path) === joinPath(fleet, 'state.md') || folder === joinPath(fleet, 'rules');
  return isRoleText ? PLAIN_NOTE : null;
}

export function splitFile(kind: FileKind, text: string): SplitText {
  const outline = scan(text);
  return splitBlocks(outline, [
    ...propertyClaims(outline),
    ...otherVersionClaims(outline),
    ...kind.claims(outline),
  ]);
}

/** A run is one block. Two finished runs are two, even under the same heading. */
function eventClaims(outline: Outline): Claim[] {
  const reader = createEventReader('', outline.text);
  while (reader.readSlice());
  const runs = reader.blocks.filter(({ day }) => day !== null);
  return runs.map(({ line, day, type, finished }, index) => {
    const range = { start: line - 1, end: (runs[index + 1]?.line ?? outline.lines.length + 1) - 1 };
    return {
      ...range,
      kind: 'entry',
      name: finished ? undefined : `${day} ${type}`,
      order: day ?? undefined,
      parts: () => splitBlocks(outline, [], range).blocks,
    };
  });
}

/** A day has failed if it failed on either machine. */
const DAY_STATUSES = [/fail/i, /complete/i, /progress/i];

const PICKS = new Map<string, Claim['pick']>([
  ['created', (ours, theirs) => (ours < theirs ? ours : theirs)],
  [
    'status',
    (...both) => DAY_STATUSES.flatMap((status) => both.filter((text) => status.test(text)))[0] ?? both[0],
  ],
]);

/** Each property of the frontmatter, and the lines around them. */
function propertyClaims({ lines }: Outline): Claim[] {
  const claims: Claim[] = [];
  const isOurs = lines.some(
    ({ kind, text }) => kind === 'frontmatter' && /^(?:tier|lessons_version):/.test(text),
  );
  for (const [start, { kind, text }] of lines.entries()) {
    if (kind !== 'frontmatter') break;
    const last = claims.at(-1);
    if (last && start > 1 && /^(?:\s|- |$)/.test(text)) last.end++;
    else {
      const name = /^([\w-]+)\s*:/.exec(text)?.[1];
      const pick = isOurs ? PICKS.get(name ?? '') : undefined;
      claims.push({ start, end: start + 1, kind: 'property', name, pick, asOtherVersion: asPropertyVersion });
    }
  }
  return claims;
}
