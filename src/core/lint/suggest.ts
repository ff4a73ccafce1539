import { foldPath, isNotePath, nameOf, withoutMd } from '../files/paths.ts';
import type { LintFinding } from '../logs/finding.ts';
import { addTo, getOrCreate } from '../maps.ts';
import { headingAnchor } from '../markdown/links.ts';
import type { NewTarget } from '../markdown/retarget-link.ts';
import type { Steps } from '../steps.ts';
import { typos, wordsOf } from '../text/words.ts';
import type { Resolve } from '../vault/resolve-link.ts';
import type { Note } from './note.ts';

export type Suggest = (finding: LintFinding) => NewTarget | null;

const UNLINKABLE = /[[\]|#^]/;

/** Makes a function that suggests a target for a broken link. It caches its answers, so make a new one when files change. */
export function* createSuggester(
  files: readonly string[],
  notes: ReadonlyMap<string, Note>,
  resolve: Resolve,
): Steps<Suggest> {
  const index = yield* indexFiles(files, notes);
  const guesses = new Map<string, Guess | null>();

  const suggestFile = (path: string, from: string): NewTarget | null => {
    const guess = getOrCreate(guesses, path, () => guessFile(path, index));
    if (!guess) return null;
    const full = isNotePath(path) ? guess.file : withoutMd(guess.file);
    const nameWillDo = !path.includes('/') && resolve(nameOf(full), from) === guess.file;
    return { kind: guess.kind, replacement: nameWillDo ? nameOf(full) : full };
  };

  return ({ type, file, target }) => {
    if (target === null) return null;
    const [path = '', ...parts] = target.split('#');
    if (type === 'broken-wikilink') return suggestFile(path, file);
    const linked = path === '' ? file : resolve(path, file);
    const replacement = guessSubpath(parts.at(-1) ?? '', notes.get(linked ?? ''));
    return replacement === null ? null : { kind: 'subpath', replacement };
  };
}

interface Guess {
  kind: 'note' | 'alias';
  file: string;
}

interface FileIndex {
  /** By extension, so that a missing picture is never answered with a note. */
  names: Map<string, Candidate<string>[]>;
  aliasOwners: Map<string, string>;
}

function extensionOf(path: string): string {
  return /\.[a-z][a-z\d]{1,9}$/i.exec(path)?.[0].toLowerCase() ?? '';
}

function* indexFiles(files: readonly string[], notes: ReadonlyMap<string, Note>): Steps<FileIndex> {
  const index: FileIndex = { names: new Map(), aliasOwners: new Map() };
  for (const file of files.filter((each) => !UNLINKABLE.test(each))) {
    const extension = extensionOf(file);
    addTo(index.names, extension, toCandidate(nameOf(file.slice(0, file.length - extension.length)), file));
    for (const alias of notes.get(file)?.aliases ?? []) index.aliasOwners.set(foldPath(alias).trim(), file);
    yield;
  }
  return index;
}

function guessFile(path: string, { names, aliasOwners }: FileIndex): Guess | null {
  const owner = aliasOwners.get(foldPath(path));
  if (owner !== undefined) return { kind: 'alias', file: owner };
  // A long ending that no file has, as in `03.output`, is part of a note's name and not an extension.
  const written = extensionOf(path);
  const extension = written.length <= 5 || names.has(written) ? written : '';
  const file = closestName(
    nameOf(path.slice(0, path.length - extension.length)),
    names.get(extension || '.md') ?? [],
  );
  return file === null ? null : { kind: 'note', file };
}

function guessSubpath(written: string, note: Note | undefined): string | null {
  const { headings = [], blocks = [] } = note?.anchors ?? {};
  const choices = written.startsWith('^')
    ? blocks.map((id) => toCandidate(id, `#^${id}`))
    : headings.map(({ title }) => toCandidate(title, `#${headingAnchor(title)}`));
  return closestName(written, choices);
}

/** A name prepared for comparing, and the value to return if it is the closest. */
interface Candidate<T> {
  key: string;
  digits: string;
  value: T;
}

/** Longer names are compared by their start, which bounds the work. */
const KEY_LENGTH = 120;
const MAX_TYPOS = 2;

function toCandidate<T>(name: string, value: T): Candidate<T> {
  const key = wordsOf(name).join(' ').slice(0, KEY_LENGTH);
  return { key, digits: key.replace(/\D/g, ''), value };
}

/** The choice that a mistyped name most likely meant. Null when none is close, since a wrong suggestion is worse than none. */
function closestName<T>(name: string, choices: readonly Candidate<T>[]): T | null {
  const wanted = toCandidate(name, null);
  if (wanted.key === '') return null;
  let best: { value: T; cost: number } | null = null;
  for (const choice of choices) {
    const cost = costOf(wanted, choice);
    if (cost < (best?.cost ?? Infinity)) best = { value: choice.value, cost };
  }
  return best && best.value;
}

function costOf(wanted: Candidate<unknown>, choice: Candidate<unknown>): number {
  const [short, long] =
    wanted.key.length < choice.key.length ? [wanted.key, choice.key] : [choice.key, wanted.key];
  const allowed = short.length < 4 ? 0 : long.length < 20 ? 1 : MAX_TYPOS;
  // A different number is never a typo: 2026-03-15 is not what a link to 2026-03-14 meant.
  if (wanted.digits === choice.digits && long.length - short.length <= allowed) {
    const count = typos(short, long, allowed, 1);
    if (count <= allowed) return count;
  }
  const gainedWords =
    short.length * 3 >= long.length * 2 && long.includes(short) && ` ${long} `.includes(` ${short} `);
  return gainedWords ? MAX_TYPOS + long.length - short.length : Infinity;
}
