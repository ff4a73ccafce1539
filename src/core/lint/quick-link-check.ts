/** Most notes have only sound links, and a look at the bare text can tell. Those need not be parsed. */
import type { Resolve } from '../vault/resolve-link.ts';

/**
 * A comment that is a whole line and holds nothing that could end a span, else a wikilink to a plain path, else the
 * sign of any other link or comment.
 */
const SIGN = /^%%[^%`$>\\\r\n]*%% *$|\[\[([^[\]|#\\\r\n]+)(?=\]\]|\|)|\[\[|\]\((?![a-z]{2,20}:)|%%/gm;

/** False only if every link that lint could report is known to lead to a file, and to no place within one. */
export function mayHaveBrokenLink(
  text: string,
  from: string,
  resolve: Resolve,
  inComments: boolean,
): boolean {
  let [isHidingLink, isCommentOpen] = [false, false];
  SIGN.lastIndex = 0;
  for (let sign = SIGN.exec(text); sign; sign = SIGN.exec(text)) {
    const { 0: whole, 1: path } = sign;
    if (whole === '%%') isCommentOpen = true;
    else if (whole.startsWith('%%')) isHidingLink ||= whole.includes('[');
    // In frontmatter, two quotes stand for one.
    else if (path === undefined || path.includes("''") || resolve(path.trim(), from) === null) return true;
    else isCommentOpen ||= path.includes('%%');
  }
  // After an odd mark, what looks like a comment may be the text between two.
  return isHidingLink && (inComments || isCommentOpen);
}
