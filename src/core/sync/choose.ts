/** A person's choice between the two versions of a text that both machines changed. */
import { findOtherVersions, type OtherVersion } from '../files/other-version.ts';
import { isLessonPath } from '../lessons/catalog/lesson-files.ts';
import { parseLessonFile } from '../lessons/catalog/parse.ts';
import { findEntry, type Located } from '../lessons/changes/checked-change.ts';
import { followLesson } from '../lessons/changes/relink.ts';
import { scan } from '../markdown/scan.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings/settings.ts';
import type { VaultAccess } from '../vault/access.ts';
import { applyEdits, type Edit } from '../vault/edits.ts';
import { plain, rawText, type Block } from './blocks.ts';
import { kindOf, PLAIN_NOTE, splitFile } from './file-kinds.ts';

export type Kept = 'first' | 'other';

export interface Choice {
  file: string;
  /** The line of the other version's mark, from 1. */
  line: number;
  /** The title of the entry that it stands in. Empty outside any entry. */
  title: string;
  /** The version in use. Empty if someone has deleted it since. */
  first: string;
  other: string;
}

interface OpenChoice extends Choice {
  /** The first line of the entry that it stands in, from 1. */
  entryLine: number | null;
  /** The file's text once the choice is made. */
  settled: (kept: Kept) => string;
}

const CHANGED = 'These versions were changed or settled since they were shown. Look at the file again.';

function choicesIn(settings: Settings, file: string, text: string): OpenChoice[] {
  const outline = scan(text);
  const { blocks } = splitFile(kindOf(settings, file, text) ?? PLAIN_NOTE, text);
  const offsetOf = (index: number): number => outline.lines[index]?.start ?? text.length;
  return findOtherVersions(text).map((other) => {
    const holder = blocks.filter(({ start }) => start <= other.start).at(-1);
    const parts = holder?.parts?.();
    const siblings = parts ?? blocks;
    const rival = rivalOf(
      other,
      siblings.filter((each) => each.start < other.start && each.other === undefined),
    );
    const gap = siblings.find(({ start }) => start === other.start)?.gap ?? '';
    const [above, below] = [
      text.slice(0, offsetOf(other.start) - gap.length),
      text.slice(offsetOf(other.end)),
    ];
    // The mark may be the last line of a file that has no final line end.
    const isUnended = !/[\r\n]$/.test(rawText(outline, other));
    const version = /[\r\n]$/.test(other.text) ? other.text : other.text + outline.eol;
    const replaced = (): string => {
      if (!rival) return above + gap + version;
      const from = offsetOf(rival.start);
      return above.slice(0, from) + version + above.slice(from + rival.text.length);
    };
    return {
      file,
      line: other.start + 1,
      entryLine: holder?.parts ? holder.start + 1 : null,
      title: holder?.title?.() ?? '',
      first: rival?.text ?? '',
      other: version,
      settled(kept) {
        const upper = kept === 'first' ? above : replaced();
        return isUnended ? upper.replace(/\r?\n$|\r$/, '') : upper + below;
      },
    };
  });
}

/** The nearest block above that has this name, or for text with no name, the block just above. */
function rivalOf({ of: name, text: own }: OtherVersion, above: readonly Block[]): Block | undefined {
  const isHeading = scan(own).lines[0]?.kind === 'heading';
  if (name === '')
    return above.slice(-1).find(({ kind, parts }) => (isHeading || kind !== 'heading') && !parts);
  const spelling = (text = ''): string => text.toLowerCase().replace(/[\s_-]+/g, ' ');
  return above.filter((block) => spelling(block.name) === spelling(name)).at(-1);
}

/** The choice whose other version is marked on this line. */
export async function loadChoice(
  { files, settings }: VaultAccess,
  file: string,
  line: number,
): Promise<Choice> {
  const choice = choicesIn(settings, file, (await files.read(file)) ?? '').find((each) => each.line === line);
  if (!choice) throw new Refusal(CHANGED);
  return choice;
}

/** Leaves one version in the place of the first, and deletes the other. Refuses if either has changed. */
export async function choose(vault: VaultAccess, shown: Choice, kept: Kept): Promise<void> {
  const isShown = (choice: Choice): boolean =>
    (['title', 'first', 'other'] as const).every((key) => plain(choice[key]) === plain(shown[key]));
  const choiceIn = (text: string | null): OpenChoice => {
    const found = choicesIn(vault.settings, shown.file, text ?? '').filter(isShown);
    const choice = found.length === 1 ? found[0] : found.find(({ line }) => line === shown.line);
    if (!choice) throw new Refusal(CHANGED);
    return choice;
  };
  await applyEdits(vault, async () => [
    { path: shown.file, change: (text) => choiceIn(text).settled(kept) },
    ...(await linkEdits(vault, choiceIn(await vault.files.read(shown.file)), kept)),
  ]);
}

/** Each machine may have linked to a lesson by its own title. Links to the one that is dropped follow the choice. */
async function linkEdits(vault: VaultAccess, choice: OpenChoice, kept: Kept): Promise<Edit[]> {
  if (!isLessonPath(vault.settings, choice.file)) return [];
  const entryIf = (version: Kept): Located | null => {
    const file = parseLessonFile(vault.settings, choice.file, choice.settled(version));
    const lesson = file.lessons.find(({ line }) => line === choice.entryLine);
    return lesson ? findEntry(file, lesson.entryId) : null;
  };
  const [dropped, chosen] = [entryIf(kept === 'first' ? 'other' : 'first'), entryIf(kept)];
  if (!dropped || !chosen) return [];
  const isTaken = chosen.file.entries.some(({ heading }) => heading === dropped.entry.heading);
  return kept === 'first' && isTaken ? [] : followLesson(vault, dropped, chosen);
}
