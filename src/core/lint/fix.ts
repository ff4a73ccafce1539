import type { LintFinding } from '../logs/finding.ts';
import { findLinks, type Link } from '../markdown/links.ts';
import type { Outline } from '../markdown/outline.ts';
import { retargetedLink, type NewTarget } from '../markdown/retarget-link.ts';
import { scan } from '../markdown/scan.ts';
import { Refusal } from '../refusal.ts';
import type { Edit } from '../vault/edits.ts';

/**
 * Points the link that a finding is about at the suggested target. The link's text and syntax are kept.
 * `sameLinksBefore` counts the links with the same target that stand before it in its line.
 */
export function fixLinkEdit(finding: LintFinding, suggestion: NewTarget, sameLinksBefore = 0): Edit {
  return {
    path: finding.file,
    change(text) {
      const outline = scan(text ?? '');
      const link = findAgain(outline, finding, sameLinksBefore);
      return (
        outline.text.slice(0, link.start) +
        retargetedLink(outline, link, suggestion) +
        outline.text.slice(link.end)
      );
    },
  };
}

/** Finds the link by its target, since the note may have been edited. Of several, the one nearest the old line wins. */
function findAgain(outline: Outline, { file, line, target }: LintFinding, sameLinksBefore: number): Link {
  const distance = (link: Link): number => Math.abs(link.line - line) + (link.inComment ? 0.5 : 0);
  const links = findLinks(outline)
    .filter(({ path, subpath }) => path + subpath === target)
    .sort((a, b) => distance(a) - distance(b));
  const link = links[sameLinksBefore] ?? links[0];
  if (link) return link;
  throw new Refusal(`${file} no longer links to "${target ?? ''}", so nothing was changed.`);
}
