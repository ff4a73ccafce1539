/** Adds to and removes from JSON as text, so that every other byte stays, and removing undoes adding. */
// The package's main build loads its parts in a way that a bundler cannot follow.
import { parseTree, type Node } from 'jsonc-parser/lib/esm/main.js';

export type JsonPath = readonly (string | number)[];

/** The text must be valid JSON. Of two equal keys the last counts, as it does for `JSON.parse`. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, step) =>
      typeof step === 'number'
        ? node?.children?.[step]
        : node?.children?.filter(({ children }) => children?.[0]?.value === step).at(-1)?.children?.[1],
    parseTree(text.replace(/^\ufeff/, ' ')),
  );
}

export function sourceOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node));
}

export function replaceNode(text: string, node: Node, source: string): string {
  return text.slice(0, node.offset) + source + text.slice(endOf(node));
}

/** Appends a value to an array, or a key and a value to an object, indented as its neighbours are. */
export function appendChild(text: string, container: Node, value: unknown, key?: string): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const written = (gap: string): string => {
    const indent = gap.includes('\n') ? gap.slice(gap.lastIndexOf('\n') + 1) : null;
    const json = JSON.stringify(value, null, indent === null ? '' : step).replaceAll(
      '\n',
      eol + (indent ?? ''),
    );
    return `${gap}${key === undefined ? '' : `${JSON.stringify(key)}: `}${json}`;
  };
  const [first, last] = [container.children?.[0], container.children?.at(-1)];
  if (first && last) {
    const gap = text.slice(container.offset + 1, first.offset);
    return `${text.slice(0, endOf(last))},${written(gap)}${text.slice(endOf(last))}`;
  }
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? '';
  const inside = written(eol + indent + step) + eol + indent;
  return text.slice(0, container.offset + 1) + inside + text.slice(endOf(container) - 1);
}

/** Takes a value out, with its key and one comma. Null when it is the only one in its container. */
export function removeChild(text: string, node: Node): string | null {
  const child = node.parent?.type === 'property' ? node.parent : node;
  const siblings = child.parent?.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(child) + step]);
  if (before) return text.slice(0, endOf(before)) + text.slice(endOf(child));
  return after ? text.slice(0, child.offset) + text.slice(after.offset) : null;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
