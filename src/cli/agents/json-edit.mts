/** Adds to and removes from JSON as text, so that every other byte stays, and removing undoes adding. */
// The package's main build loads its parts in a way that a bundler cannot follow.
import { parseTree, type Node } from 'jsonc-parser/lib/esm/main.js';
import { isObject } from '../../core/json.ts';

export type JsonPath = readonly (string | number)[];

/**
 * The text of each object or array that was empty before `connect` added to it, by its path (`''` is the whole
 * file). With these, `disconnect` can restore the file byte for byte, and we store none of the user's values.
 */
export type EmptyContainers = Record<string, string>;

/** A lost or damaged record counts as empty. At worst, `disconnect` then removes a `{}` or `[]` of the user's. */
export function emptiesIn(stored: unknown): EmptyContainers {
  return Object.fromEntries(
    Object.entries(isObject(stored) ? stored : {}).filter((entry): entry is [string, string] =>
      /^(?:|\{\}|\[\])$/.test(String(entry[1]).replace(/\s/g, '')),
    ),
  );
}

/** The text of a file as an object that can be added to. An empty one is noted in `empties`. */
export function openForAdding(text: string | null, empties: EmptyContainers): string {
  if (text !== null && /^\s*(?:\{\s*\}\s*)?$/.test(text)) empties[''] = text;
  return text?.trim() ? text : '{}\n';
}

/** Appends to the list at `path`, or to the object if there is a `key`. Makes what is missing, and notes what was empty. */
export function addAt(
  text: string,
  path: JsonPath,
  value: unknown,
  empties: EmptyContainers,
  key?: string,
): string {
  const container = nodeAt(text, path);
  if (!container) {
    const made = key === undefined ? [value] : { [key]: value };
    return addAt(text, path.slice(0, -1), made, empties, String(path.at(-1)));
  }
  if (path.length > 0 && container.children?.length === 0)
    empties[path.join('.')] = text.slice(container.offset, endOf(container));
  return appendChild(text, container, value, key);
}

/** Replaces the value at `path`, if there is one. */
export function replaceAt(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path);
  return node ? replaceNode(text, node, JSON.stringify(value)) : text;
}

/** Removes a value, and each container that was only there to hold it. */
export function prune(text: string, path: JsonPath, empties: EmptyContainers): string | null {
  const node = nodeAt(text, path);
  if (!node) return text;
  const rest = removeChild(text, node);
  if (rest !== null) return rest;
  const outer = path.slice(0, -1);
  const [container, empty] = [nodeAt(text, outer), empties[outer.join('.')]];
  if (outer.length === 0) return empty ?? null;
  if (container && empty !== undefined) return replaceNode(text, container, empty);
  // A group without handlers goes whole, with its matcher.
  return prune(text, typeof outer.at(-2) === 'number' ? outer.slice(0, -1) : outer, empties);
}

/** The text must be valid JSON. Of two equal keys the last counts, as it does for `JSON.parse`. */
function nodeAt(text: string, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>(
    (node, step) =>
      typeof step === 'number'
        ? node?.children?.[step]
        : node?.children?.filter(({ children }) => children?.[0]?.value === step).at(-1)?.children?.[1],
    parseTree(text.replace(/^\ufeff/, ' ')),
  );
}

function replaceNode(text: string, node: Node, source: string): string {
  return text.slice(0, node.offset) + source + text.slice(endOf(node));
}

/** Appends a value to an array, or a key and a value to an object, indented as its neighbours are. */
function appendChild(text: string, container: Node, value: unknown, key?: string): string {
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
function removeChild(text: string, node: Node): string | null {
  const child = node.parent?.type === 'property' ? node.parent : node;
  const siblings = child.parent?.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(child) + step]);
  if (before) return text.slice(0, endOf(before)) + text.slice(endOf(child));
  return after ? text.slice(0, child.offset) + text.slice(after.offset) : null;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
