/** Keeps the links to a lesson's heading working when the lesson is retitled or moved. */
import { isNotePath, withoutMd } from '../../files/paths.ts';
import { headingKey, type Link } from '../../markdown/links.ts';
import { retargetLinks } from '../../markdown/retarget-link.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { findLinkingNotes } from '../../vault/linking-notes.ts';
import { createResolver } from '../../vault/resolve-link.ts';
import { hiddenLessons } from '../catalog/lesson-files.ts';
import { placesOf } from '../catalog/linked-files.ts';
import type { Lesson } from '../lesson.ts';
import { anchorOf, idInLabel } from '../links.ts';
import { locate, type Located } from './checked-change.ts';

/** If `edit` changes the lesson's heading, this returns the edits that update every note's links to it. */
export async function relinkEdits(vault: VaultAccess, lesson: Lesson, edit: Edit): Promise<Edit[]> {
  const text = await vault.files.read(lesson.file);
  const edited = locate(vault.settings, lesson, edit.change(text), 'any-version');
  return followLesson(vault, locate(vault.settings, lesson, text, 'any-version'), edited);
}

/** The edits that point each link to the entry `before` at the entry `after`. */
export async function followLesson(vault: VaultAccess, before: Located, after: Located): Promise<Edit[]> {
  const [from, to] = [before.file.path, after.file.path];
  const key = headingKey(before.entry.heading ?? '');
  if (key === '' || (from === to && key === headingKey(after.entry.heading ?? ''))) return [];
  const anchor = anchorOf(after.lesson.heading);
  // Of two entries with one heading, a link without an id reaches the first.
  const isFirst =
    before.entry === before.file.entries.find(({ heading }) => headingKey(heading ?? '') === key);

  // However a link spells the heading, it has the heading's longest run of plain letters or digits.
  const [word = '#'] = key.match(/[a-z\d]+/g)?.sort((a, b) => b.length - a.length) ?? [];
  const mayLink = (text: string): boolean => text.includes('#') && text.toLowerCase().includes(word);
  const { notes, targets } = await findLinkingNotes(vault, mayLink, hiddenLessons(vault.settings));
  const names = placesOf(before.lesson).map(({ file }) => file);
  const resolve = createResolver(targets);
  const isToLesson = ({ path, subpath, alias }: Link, note: string): boolean => {
    const id = idInLabel(alias);
    const isMeant = id === null ? isFirst : id === before.lesson.id || id === before.lesson.entryId;
    return (
      isMeant &&
      headingKey(subpath.split('#').at(-1) ?? '') === key &&
      names.includes(resolve(path, note) ?? '')
    );
  };

  return notes.map((note) => ({
    path: note,
    change: (text) =>
      text &&
      retargetLinks(text, (link) => {
        if (!isToLesson(link, note)) return null;
        const parents = link.subpath.slice(0, link.subpath.lastIndexOf('#'));
        if (from === to) return { kind: 'subpath', replacement: parents + anchor };
        return { kind: 'whole', replacement: (isNotePath(link.path) ? to : withoutMd(to)) + anchor };
      }),
  }));
}
