/** The files that a link to a missing file may have meant. */
import { folderOf, foldPath, isNotePath, isWithin, nameOf, resolveDots, withoutMd } from '../files/paths.ts';
import { addTo, getOrCreate } from '../maps.ts';
import { hasAnchor } from '../markdown/anchors.ts';
import type { NewTarget } from '../markdown/retarget-link.ts';
import type { Steps } from '../steps.ts';
import type { Resolve } from '../vault/resolve-link.ts';
import { cheapest, nameDistance, toName, type Name } from './names.ts';
import type { Note } from './note.ts';

export interface Suggestion extends NewTarget {
  /** The file is not in the folder that the link names, so a person must choose it, even if it is the only one. */
  elsewhere?: true;
}

interface BrokenLink {
  path: string;
  subpath: string;
  from: string;
}

interface Guess {
  kind: 'note' | 'alias';
  file: string;
  /** From the name in the link to the file's. */
  distance: number;
}

interface FileIndex {
  notes: ReadonlyMap<string, Note>;
  resolve: Resolve;
  /** By extension, so that a missing picture is never answered with a note. */
  names: Map<string, { file: string; name: Name }[]>;
  aliasOwners: Map<string, string[]>;
  /** The folded name of every folder that holds a file. */
  folderNames: Set<string>;
  /** What `similarNames` has found so far. */
  similar: Map<string, Guess[]>;
}

const UNLINKABLE = /[[\]|#^]/;
const FROM_FIXED_START = /^\.{0,2}\//;
/** The number that puts a folder in order, as in `03.Invoices`. */
const ORDINAL = /^\d{1,3}[.\-_ ]+(?=\p{L})/u;

/** How a file's folder agrees with the one in the link, from best to worst. */
const FIT = { whole: 0, ending: 1, changed: 2, gone: 3, none: Infinity };

export function* indexFiles(
  files: readonly string[],
  notes: ReadonlyMap<string, Note>,
  resolve: Resolve,
): Steps<FileIndex> {
  const index: FileIndex = {
    notes,
    resolve,
    names: new Map(),
    aliasOwners: new Map(),
    folderNames: new Set(),
    similar: new Map(),
  };
  for (const file of files.filter((each) => !UNLINKABLE.test(each))) {
    const extension = extensionOf(file);
    const name = toName(nameOf(file.slice(0, file.length - extension.length)));
    addTo(index.names, extension, { file, name });
    for (const alias of new Set(notes.get(file)?.aliases.map((each) => foldPath(each).trim())))
      addTo(index.aliasOwners, alias, file);
    for (const folder of partsOf(foldedFolder(file))) index.folderNames.add(folder);
    yield;
  }
  return index;
}

/** The folder in the link counts most, then its heading or block, and then the name and the note's own folder alike. */
export function suggestFiles(index: FileIndex, link: BrokenLink): Suggestion[] {
  const folder = writtenFolder(link);
  const guesses = guessFiles(index, link.path, folder);
  const withAnchor = guesses.filter(({ file }) => {
    const anchors = index.notes.get(file)?.anchors;
    return anchors && hasAnchor(anchors, link.subpath);
  });
  const left = link.subpath !== '' && withAnchor.length > 0 ? withAnchor : guesses;
  const remoteness = ({ file }: Guess): number => -nearness(file, link.from, folder ?? '');
  // When the nearest name and the nearest file are not the same, either may be meant.
  const best = new Set([
    ...cheapest(
      cheapest(left, ({ distance }) => distance),
      remoteness,
    ),
    ...cheapest(cheapest(left, remoteness), ({ distance }) => distance),
  ]);
  const isElsewhere = ({ kind, file }: Guess): boolean =>
    kind === 'note' && folder !== null && !isInFolder(file, folder, FROM_FIXED_START.test(link.path));
  // Nearness to the note says nothing about which folder a link meant, if it names another.
  return [...(left.every(isElsewhere) ? left : best)]
    .sort((a, b) => a.distance - b.distance || a.file.localeCompare(b.file))
    .map((guess) => ({
      kind: guess.kind,
      replacement: pathTo(index, guess.file, link),
      ...(isElsewhere(guess) && { elsewhere: true }),
    }));
}

/** Whether the file is in the written folder or below it. A path with no fixed start may also be a folder's ending. */
function isInFolder(file: string, written: string, hasFixedStart: boolean): boolean {
  const [parts, wanted] = [partsOf(foldedFolder(file)), partsOf(written)];
  if (wanted.length === 0) return parts.length === 0;
  return [0, ...(hasFixedStart ? [] : [parts.length - wanted.length])].some((start) =>
    wanted.every((part, at) => isSameFolder(part, parts[start + at] ?? '')),
  );
}

/**
 * A folder is still itself with a new number, or with a typo after its old number. A typo alone is not enough:
 * `Mark` and `Mary` may be two clients.
 */
function isSameFolder(written: string, folder: string): boolean {
  if (written.replace(ORDINAL, '') === folder.replace(ORDINAL, '')) return true;
  const ordinal = ORDINAL.exec(written)?.[0];
  return ordinal !== undefined && folder.startsWith(ordinal) && isRespelled(written, folder);
}

/** The folded folder that a link names, with any `./` and `../` followed. Null for a bare name. */
function writtenFolder({ path, from }: BrokenLink): string | null {
  if (!path.includes('/')) return null;
  const start = /^\.\.?\//.test(path) ? folderOf(from) : '';
  return foldPath(resolveDots(start, folderOf(path)) ?? folderOf(path));
}

function guessFiles(index: FileIndex, path: string, folder: string | null): Guess[] {
  const owners = index.aliasOwners.get(foldPath(path));
  if (owners) return owners.map((file) => ({ kind: 'alias', file, distance: 0 }));
  const similar = getOrCreate(index.similar, nameOf(path), () => similarNames(index, nameOf(path)));
  return folder === null ? similar : cheapest(similar, (guess) => folderFit(index, folder, guess));
}

function similarNames({ names }: FileIndex, written: string): Guess[] {
  // A long ending that no file has, as in `03.output`, is part of a note's name and not an extension.
  const ending = extensionOf(written);
  const extension = ending.length <= 5 || names.has(ending) ? ending : '';
  const wanted = toName(written.slice(0, written.length - extension.length));
  const guesses: Guess[] = [];
  for (const { file, name } of names.get(extension || '.md') ?? []) {
    const distance = nameDistance(wanted, name);
    if (distance < Infinity) guesses.push({ kind: 'note', file, distance });
  }
  return guesses;
}

function folderFit({ folderNames }: FileIndex, written: string, { file, distance }: Guess): number {
  const folder = foldedFolder(file);
  if (folder === written) return FIT.whole;
  if (folder.endsWith(`/${written}`)) return FIT.ending;
  const parts = partsOf(folder);
  const missing = partsOf(written).filter((part) => !parts.includes(part));
  // The link names a folder that exists, and the file is not in it.
  if (missing.some((part) => folderNames.has(part))) return FIT.none;
  const unlike = missing.filter((part) => !parts.some((each) => isRespelled(part, each)));
  if (unlike.length === 0 && written !== '') return FIT.changed;
  // A folder may have been renamed outright. But `2025/Plan` is not `2026/Plan`, and a typo as well is one doubt too many.
  return distance === 0 && !unlike.some((part) => /\d/.test(part)) ? FIT.gone : FIT.none;
}

function isRespelled(written: string, folder: string): boolean {
  return nameDistance(toName(written.replace(ORDINAL, '')), toName(folder.replace(ORDINAL, ''))) < Infinity;
}

/**
 * Highest when the link would reach the file from the note's own folder, and less for each folder above that.
 * It is 0 anywhere else, and for the note itself.
 */
function nearness(file: string, from: string, written: string): number {
  const [own, folder] = [foldedFolder(from), foldedFolder(file)];
  const start = folder.endsWith(`/${written}`) ? folder.slice(0, -written.length - 1) : folder;
  if (file === from || !isWithin(own, start)) return 0;
  return partsOf(start).length + (start === own ? 1 : 0);
}

/** The link's own path with the name corrected, if that is sure to lead to the file, or else the file's whole path. */
function pathTo({ resolve, similar }: FileIndex, file: string, { path, from }: BrokenLink): string {
  const whole = isNotePath(path) ? file : withoutMd(file);
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const corrected = folder + nameOf(whole);
  const ending = foldPath(`/${folder}${nameOf(file)}`);
  const isAmbiguous = similar
    .get(nameOf(path))
    ?.some((other) => other.file !== file && foldPath(`/${other.file}`).endsWith(ending));
  return !isAmbiguous && resolve(corrected, from) === file ? corrected : whole;
}

function extensionOf(path: string): string {
  return /\.[a-z][a-z\d]{1,9}$/i.exec(path)?.[0].toLowerCase() ?? '';
}

function foldedFolder(path: string): string {
  return foldPath(folderOf(path));
}

function partsOf(folder: string): string[] {
  return folder === '' ? [] : folder.split('/');
}
