/** Most notes have only sound links, and a look at the bare text can tell. Those need not be parsed. */
import type { Resolve } from '../vault/resolve-link.ts';

/**
 * Matches one of these, in order:
 * - a `%% comment %%` that fills its line, and holds nothing that could end code, math or HTML;
 * - a wikilink to a plain path, which is captured;
 * - the start of any other wikilink, of a Markdown link that is not a URL, or of any other comment.
 */
const LINK_OR_COMMENT =
  /^%%[^%`$>\\\r\n]*%% *$|\[\[([^[\]|#\\\r\n]+)(?=\]\]|\|)|\[\[|\]\((?![a-z]{2,20}:)|%%/gm;

/** False only when every link that lint could report leads to an existing file, and none to a heading or block. */
export function mayHaveBrokenLink(
  text: string,
  from: string,
  resolve: Resolve,
  inComments: boolean,
): boolean {
  let [commentHasLink, hasUnpairedMark] = [false, false];
  LINK_OR_COMMENT.lastIndex = 0;
  for (let match = LINK_OR_COMMENT.exec(text); match; match = LINK_OR_COMMENT.exec(text)) {
    const { 0: whole, 1: path } = match;
    if (whole === '%%') hasUnpairedMark = true;
    else if (whole.startsWith('%%')) commentHasLink ||= whole.includes('[');
    // In frontmatter, two quotes stand for one.
    else if (path === undefined || path.includes("''") || resolve(path.trim(), from) === null) return true;
    else hasUnpairedMark ||= path.includes('%%');
  }
  // After an unpaired `%%`, a line that looks like a comment may really be the text between two comments.
  return commentHasLink && (inComments || hasUnpairedMark);
}
