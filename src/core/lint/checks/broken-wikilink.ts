import type { LinkCheck } from './check.ts';

/** `node_modules` is never listed, so lint cannot tell whether a link into it is broken. */
const UNLISTED = /(?:^|\/)node_modules\//i;

export const brokenWikilink: LinkCheck = {
  type: 'broken-wikilink',
  title: 'Broken wikilinks',
  fault: ({ path }, file) => (file !== null || UNLISTED.test(path) ? null : `There is no file "${path}".`),
};
