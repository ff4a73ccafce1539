import { findLinks, headingAnchor } from '../../markdown/links.ts';
import { scan } from '../../markdown/scan.ts';
import type { VaultAccess } from '../../vault/access.ts';
import type { Edit } from '../../vault/edits.ts';
import { loadCatalog } from '../catalog/catalog.ts';
import type { Lesson } from '../lesson.ts';
import { pointsTo } from '../links.ts';
import { locate } from './checked-change.ts';

/** If `edit` changes the lesson's heading, this returns the edits that update other lessons' links to it. */
export async function relinkEdits(vault: VaultAccess, lesson: Lesson, edit: Edit): Promise<Edit[]> {
  if (lesson.heading === null) return [];
  const edited = locate(
    vault.settings,
    lesson,
    edit.change(await vault.files.read(lesson.file)),
    'any-version',
  );
  const [old, anchor] = [headingAnchor(lesson.heading), headingAnchor(edited.lesson.heading ?? '')];
  if (anchor === old) return [];

  const { lessons } = await loadCatalog(vault);
  const linking = lessons.filter(({ fields, retired }) =>
    [retired?.note ?? '', ...fields.map(({ value }) => value)].some((text) => text.includes(`#${old}`)),
  );
  const change = (text: string | null): string | null =>
    text &&
    findLinks(scan(text))
      .filter(
        ({ path, subpath }) => subpath === `#${old}` && pointsTo({ path, heading: old, id: null }, lesson),
      )
      .reduceRight(
        (result, { start, end }) =>
          result.slice(0, start) +
          result.slice(start, end).replace(`#${old}`, () => `#${anchor}`) +
          result.slice(end),
        text,
      );
  return [...new Set(linking.map(({ file }) => file))].map((path) => ({ path, change }));
}
