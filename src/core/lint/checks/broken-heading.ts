import { isNotePath, nameOf } from '../../files/paths.ts';
import type { LinkCheck } from './check.ts';

/** A link to a block (`#^id`) or a footnote (`#[^1]`). */
const NOT_A_HEADING = /^#\[?\^/;

export const brokenHeading: LinkCheck = {
  type: 'broken-heading',
  title: 'Broken headings',
  fault({ subpath }, file, lookup) {
    if (file === null || subpath.length <= 1 || NOT_A_HEADING.test(subpath) || !isNotePath(file)) return null;
    if (lookup.hasSubpath(file, subpath) !== false) return null;
    return `${nameOf(file)} has no heading "${subpath.slice(1)}".`;
  },
};
