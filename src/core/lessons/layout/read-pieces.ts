/** Reads the lessons that stand side by side under one heading: list items, paragraphs, runs of fields and table rows. */
import { checkEntryCount } from '../../text/limits.ts';
import type { Entry } from '../entries/entry.ts';
import { forbiddingWords } from '../entries/prohibitions.ts';
import { fieldsEntry, itemEntry, type ReadingPlace } from '../entries/read-entry.ts';
import { tableEntries } from '../entries/table-rows.ts';
import { leadingDate } from '../entries/titles.ts';
import type { Reason } from '../left-out.ts';
import { isAboutFile, mayBeAboutFile } from './about-the-file.ts';
import { asideNamed } from './asides.ts';
import { wordsIn } from './heading-words.ts';
import { groupsOf, type Group } from './groups.ts';
import { holdsOurLine, isCheckbox, isField, isOpener, isOurLine, type Piece } from './pieces.ts';

const LINK_ONLY =
  /^(?:\[\[[^\]]*\]\]|\[[^\]]*\]\([^)]*\))$|^\[[^\]]*\]\(#|^[^:：]{1,20}[:：]\W{0,4}https?:\S+$/;

/** `isUnderTitle` is for the text under a file's title, which is where a file explains itself. */
export function readPieces(place: ReadingPlace, pieces: readonly Piece[], isUnderTitle = false): Entry[] {
  const { outline } = place;
  const groups = groupsOf(outline, pieces);
  checkEntryCount(place.path, groups.length);
  const isHowTo = isAboutFile(groups.find(({ first }) => first.kind === 'item')?.first.text ?? '');
  const explainsFile = ({ first, last, leadIn }: Group): boolean =>
    (first === last || (first.kind === 'paragraph' && !isField(first) && !isField(last))) &&
    (isAboutFile(first.text) ||
      (isHowTo && mayBeAboutFile(first.text)) ||
      (leadIn !== null && headsAside(leadIn)));

  return groups.flatMap((group) => {
    const { first, last, leadIn } = group;
    if (first.kind === 'table') return tableEntries(place, group);
    const isKnown =
      isOurLine(last) || holdsOurLine(outline, first) || isOpener(first) || leadingDate(first.text, 0);
    const reason = whyNoLesson(group) ?? (isUnderTitle && explainsFile(group) ? 'instructions' : null);
    if (reason && !isKnown) {
      place.leaveOut(group, reason);
      return [];
    }
    const here =
      leadIn === null ? place : { ...place, forbiddenBy: forbiddingWords(leadIn, place.forbiddenBy) };
    const isRun = isField(first) && (first.kind === 'paragraph' || first !== last);
    return isRun ? fieldsEntry(here, group) : itemEntry(here, group);
  });
}

/** A line such as "Statistics:" serves as a heading. A sentence such as "Use this checklist:" only introduces. */
function headsAside(leadIn: string): boolean {
  const reason = asideNamed(leadIn);
  return reason === 'instructions' || (reason !== null && wordsIn(leadIn) === 1);
}

function whyNoLesson({ first, last }: Group): Reason | null {
  if (isCheckbox(first)) return 'checklist';
  if (last.end - first.start > 1) return null;
  return LINK_ONLY.test(first.text) ? 'index' : first.label?.key === 'date' ? 'facts' : null;
}
