import type { LintFinding } from '../logs/finding.ts';
import { findLinks, type Link } from '../markdown/links.ts';
import type { Outline } from '../markdown/outline.ts';
import { retargetedLink, type NewTarget } from '../markdown/retarget-link.ts';
import { scan } from '../markdown/scan.ts';
import { Refusal } from '../refusal.ts';
import type { Edit } from '../vault/edits.ts';

/**
 * Changes the one link that the finding is about. Its text, its other parts and its syntax stay.
 * `twinsBefore` counts the links with the same target that stand before it in its line.
 */
export function fixLinkEdit(finding: LintFinding, suggestion: NewTarget, twinsBefore = 0): Edit {
  return {
    path: finding.file,
    change(text) {
      const outline = scan(text ?? '');
      const link = findAgain(outline, finding, twinsBefore);
      return (
        outline.text.slice(0, link.start) +
        retargetedLink(outline, link, suggestion) +
        outline.text.slice(link.end)
      );
    },
  };
}

/** The note may have been edited since, so the line only chooses among links that read the same. */
function findAgain(outline: Outline, { file, line, target }: LintFinding, twinsBefore: number): Link {
  const distance = (link: Link): number => Math.abs(link.line - line) + (link.inComment ? 0.5 : 0);
  const links = findLinks(outline)
    .filter(({ path, subpath }) => path + subpath === target)
    .sort((a, b) => distance(a) - distance(b));
  const link = links[twinsBefore] ?? links[0];
  if (link) return link;
  throw new Refusal(`${file} no longer links to "${target ?? ''}", so nothing was changed.`);
}
