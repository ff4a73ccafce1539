import type { NoteCheck } from './check.ts';

/** Matches `Related`, `Related notes` and `🔗 Related:`. */
const RELATED_HEADING = /^[^a-z]*related\b/i;

export const missingRelated: NoteCheck = {
  type: 'missing-related',
  title: 'Missing Related sections',
  houseRule: true,
  faults({ text, anchors, frontmatter }) {
    // Frontmatter that cannot be read may well hold the property.
    if (frontmatter.state === 'invalid') return [];
    const properties = frontmatter.state === 'valid' ? Object.keys(frontmatter.data) : [];
    if (properties.some((name) => /^related$/i.test(name))) return [];
    if (/related/i.test(text) && anchors().headings.some(({ title }) => RELATED_HEADING.test(title)))
      return [];
    return [{ line: 1, message: 'The note has no Related heading or property.' }];
  },
};
