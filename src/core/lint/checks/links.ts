import { isNotePath, nameOf } from '../../files/paths.ts';
import type { LinkCheck } from './check.ts';

/** `node_modules` is never listed, so lint cannot tell whether a link into it is broken. */
const UNLISTED = /(?:^|\/)node_modules\//i;
/** A link to a block (`#^id`) or a footnote (`#[^1]`). */
const NOT_A_HEADING = /^#\[?\^/;

function missingAnchor(noun: string, isChecked: (subpath: string) => boolean): LinkCheck['fault'] {
  return ({ subpath }, file, lookup) =>
    file !== null && isChecked(subpath) && isNotePath(file) && lookup.hasSubpath(file, subpath) === false
      ? `${nameOf(file)} has no ${noun} "${subpath.slice(1)}".`
      : null;
}

export const LINK_CHECKS: readonly LinkCheck[] = [
  {
    type: 'broken-wikilink',
    title: 'Broken wikilinks',
    fault: ({ path }, file) => (file !== null || UNLISTED.test(path) ? null : `There is no file "${path}".`),
  },
  {
    type: 'broken-heading',
    title: 'Broken headings',
    fault: missingAnchor('heading', (subpath) => subpath.length > 1 && !NOT_A_HEADING.test(subpath)),
  },
  {
    type: 'broken-block',
    title: 'Broken blocks',
    fault: missingAnchor('block', (subpath) => subpath.startsWith('#^')),
  },
];
