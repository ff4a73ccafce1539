/** Fingerprints of the notes that a recheck field links to. File times would not survive a sync or a clone. */
import { foldPath, nameOf, withoutMd } from '../../files/paths.ts';
import { inlineLinks } from '../../markdown/inline-links.ts';
import { findLinks } from '../../markdown/links.ts';
import { scan } from '../../markdown/scan.ts';
import { shortHash } from '../../text/hash.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { vaultResolver, type Resolve } from '../../vault/resolve-link.ts';
import { hiddenLessons, roleOf } from '../catalog/lesson-files.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import { isHistoryKey } from '../fields.ts';
import { RULES_HEADING } from '../formats/rule.ts';
import type { Lesson } from '../lesson.ts';

/** The paths that a recheck field links to, as written. */
export function watchedLinks(recheck: string | null | undefined): string[] {
  if (!recheck?.includes('[')) return [];
  return [...new Set(findLinks(scan(recheck)).flatMap(({ path }) => path || []))];
}

/** Null when the note cannot be read. It ignores line ends, blank lines, and the rules and history that we add. */
export async function fingerprintOf(vault: VaultAccess, path: string): Promise<string | null> {
  const text = await vault.files.read(path).catch(() => null);
  if (text === null) return null;
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  // Only a lesson file holds lines of ours, so any other note is parsed as if it were empty.
  const { entries } = parseLessonFile(vault.settings, path, roleOf(vault.settings, path) ? text : '');
  for (const entry of entries) {
    const isPromoted = entry.format.retirement.leavesFile || entry.fields.some(({ key }) => key === 'from');
    const history = entry.fields.filter(({ key, within }) => isHistoryKey(key) && !within);
    const namings = entry.beside?.map(({ start }) => ({ start, end: start + 1 })) ?? [];
    for (const { start, end } of [...(isPromoted ? [entry] : history), ...namings])
      lines.fill('', start, end);
  }
  return shortHash(lines.filter((line) => line !== '' && line !== RULES_HEADING).join('\n'));
}

/** The value of a "Watching" line, or `''` when there is nothing to watch. A lesson cannot watch its own file. */
export async function watchingRecord(
  vault: VaultAccess,
  file: string,
  recheck: string | null | undefined,
): Promise<string> {
  const links = watchedLinks(recheck);
  const resolve: Resolve | null =
    links.length > 0 ? await vaultResolver(vault, hiddenLessons(vault.settings)) : null;
  const watched: string[] = [];
  for (const link of links) {
    const path = resolve?.(link, file);
    const fingerprint = path && path !== file ? await fingerprintOf(vault, path) : null;
    // It is written as a link, so that Obsidian updates it when the note is renamed.
    if (fingerprint) watched.push(`[[${link}]] ${fingerprint}`);
  }
  return watched.join(', ');
}

/** Obsidian may rewrite the recheck's link and ours in different forms, so the note's name is enough if it is unique. */
export function storedFingerprint({ fields }: Lesson, link: string): string | null {
  const record = fields.find(({ key }) => key === 'watching')?.value ?? '';
  const plain = (path: string): string => foldPath(withoutMd(path));
  const named = inlineLinks(record, false).filter(({ path }) => nameOf(plain(path)) === nameOf(plain(link)));
  const watched = named.length === 1 ? named[0] : named.find(({ path }) => plain(path) === plain(link));
  return (watched && /^\s+(\w{10})/.exec(record.slice(watched.end))?.[1]) ?? null;
}
