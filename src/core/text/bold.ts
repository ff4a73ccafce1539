/** Bold text in Markdown. Marks in code, in a glob or after a backslash are text. */

/** A lone backtick in a title must not pair with one in the text after it, so code never holds a title's end. */
const TOKEN = /\\.|(`+)(?:(?!\*\*\s—|[.:]\*\*\s)[^`]){1,500}\1|\*{2,}|_{2,}/g;

/** The offsets of the words in the bold text that opens `text`, and its length with both marks. */
export function boldLead(text: string): { from: number; to: number; length: number } | null {
  const [opener, mark] = /^(\*\*|__)\*?(?=\S)/.exec(text) ?? [];
  if (!opener || !mark) return null;
  let depth = 0;
  let loose: number | null = null;
  for (const { 0: token, index } of text.slice(2).matchAll(TOKEN)) {
    if (!token.startsWith(mark) || index === 0) continue;
    const length = index + 2 + token.length;
    const [before, after] = [text.charAt(index + 1), text.charAt(length)];
    if (/[\s/]/.test(before) && after === '/') continue;
    if (mark === '__' && /\w\w/.test(before + after)) continue;
    if (/\s/.test(before)) {
      loose ??= length;
      if (/[\p{L}`]/u.test(after)) depth++;
    } else if (depth-- === 0 || token.length > 3) {
      const width = Math.min(opener.length, token.length);
      return { from: width, to: length - width, length };
    }
  }
  // People leave a space before the closing mark.
  return loose === null ? null : { from: 2, to: loose - 2, length: loose };
}

/** The words without their bold marks. A name such as `__init__` keeps its underscores. */
export function withoutBold(text: string): string {
  if (!/\*\*|__/.test(text)) return text;
  const lead = text.startsWith('__') ? boldLead(text) : null;
  const words = lead ? text.slice(lead.from, lead.to) : '';
  const rest = lead && !/^[a-z_]+$/.test(words) ? words + text.slice(lead.length) : text;
  return rest.replace(TOKEN, (token, _ticks, at: number) => {
    const around = rest.charAt(at - 1) + rest.charAt(at + token.length);
    return token.startsWith('**') && !/^(?:\s\s|\d\d|\s?\/|\/[\s/]?)$/.test(around) ? '' : token;
  });
}
