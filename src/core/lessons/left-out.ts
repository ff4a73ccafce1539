/** Why a line of a lesson file is in no lesson. */

interface ReasonDefinition {
  /** It completes "Left out: …". */
  words: string;
  /**
   * - `frame`: it holds no text that a lesson is missing, so it is not counted as unread.
   * - `known`: text that we recognised as something other than a lesson.
   * - `unknown`: text that may well be a lesson.
   */
  kind: 'frame' | 'known' | 'unknown';
}

const TABLE = {
  heading: { words: 'a heading over other text', kind: 'frame' },
  properties: { words: "the note's properties", kind: 'frame' },
  comment: { words: 'a comment', kind: 'frame' },
  divider: { words: 'a divider', kind: 'frame' },
  'table-header': { words: "a table's header", kind: 'frame' },
  'row-notes': { words: 'our lines about a row of the table', kind: 'frame' },
  conflict: { words: 'around the lessons of a git conflict', kind: 'frame' },
  'other-section': { words: 'outside the section that is read', kind: 'frame' },
  introduction: { words: 'an introduction', kind: 'known' },
  instructions: { words: 'about the file itself', kind: 'known' },
  index: { words: 'an index', kind: 'known' },
  template: { words: 'a template or placeholder', kind: 'known' },
  checklist: { words: 'a checklist', kind: 'known' },
  timeline: { words: 'a timeline', kind: 'known' },
  facts: { words: 'facts about the project', kind: 'known' },
  'course-plan': { words: 'a course plan', kind: 'known' },
  'in-topic-file': { words: 'told in full in a topic file', kind: 'frame' },
  'other-shape': { words: 'not in the shape that was chosen', kind: 'unknown' },
  unclosed: { words: 'hidden by a block that is never closed', kind: 'unknown' },
  table: { words: 'a table whose columns name no lesson', kind: 'unknown' },
  prose: { words: 'text that belongs to no heading, bullet or label', kind: 'unknown' },
} satisfies Record<string, ReasonDefinition>;

export type Reason = keyof typeof TABLE;
export const REASONS: Record<Reason, ReasonDefinition> = TABLE;

/** Lines that are left out for one reason. */
export interface LeftOut {
  /** The first and last line, from 1. */
  line: number;
  endLine: number;
  /** How many of them are not blank. */
  count: number;
  reason: Reason;
}

export function countUnread(leftOut: readonly LeftOut[]): number {
  return leftOut.reduce((sum, { reason, count }) => sum + (REASONS[reason].kind === 'frame' ? 0 : count), 0);
}

/** Joins neighbouring lines that have one reason. `reasonAt` gives null for a line that is in a lesson. */
export function gatherLeftOut(
  lines: readonly string[],
  reasonAt: (index: number) => Reason | null,
): LeftOut[] {
  const leftOut: LeftOut[] = [];
  let open: LeftOut | undefined;
  for (const [index, text] of lines.entries()) {
    const reason = reasonAt(index);
    if (reason === null) open = undefined;
    else if (text.trim() === '') continue;
    else if (open?.reason === reason) [open.endLine, open.count] = [index + 1, open.count + 1];
    else leftOut.push((open = { line: index + 1, endLine: index + 1, count: 1, reason }));
  }
  return leftOut;
}
