/**
 * Adds and removes items of lists in a YAML file, and keeps every other byte. The parser gives the positions, since
 * its own writer would reformat the file.
 */
import { isDeepStrictEqual } from 'node:util';
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  stringify,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { ListKeys } from '../../core/agents/definition/agent.ts';
import { isObject, valueAt, type JsonObject } from '../../core/json.ts';

type Collection = YAMLMap | YAMLSeq;

/** Null if the file is invalid, or if the item cannot be added without changing something else, as through an alias. */
export function withYamlItem(text: string, keys: ListKeys, item: unknown): string | null {
  const before = valuesOf(text);
  const list = valueAt(before, keys) ?? [];
  if (!isObject(before) || !Array.isArray(list)) return null;
  const edited = insert(text, keys, item);
  return isDeepStrictEqual(valuesOf(edited), withList(before, keys, [list, [item]].flat())) ? edited : null;
}

/** A key goes with its last item, unless it was written as `[]` or `{}`. Null as for `withYamlItem`. */
export function withoutYamlItems(
  text: string,
  keys: ListKeys,
  isOurs: (item: unknown) => boolean,
): string | null {
  const before = valuesOf(text);
  if (!isObject(before)) return null;
  const list = valueAt(before, keys);
  const at = Array.isArray(list) ? list.findIndex(isOurs) : -1;
  if (!Array.isArray(list) || at < 0) return text;
  const edited = remove(text, keys, at);
  const rest = list.filter((_, each) => each !== at);
  const after = valuesOf(edited);
  const isRight =
    isObject(after) &&
    isDeepStrictEqual(withList(after, keys, valueAt(after, keys) ?? []), withList(before, keys, rest));
  return isRight ? withoutYamlItems(edited, keys, isOurs) : null;
}

function withList(values: JsonObject, [outer, inner]: ListKeys, list: unknown): JsonObject {
  const section = values[outer];
  return { ...values, [outer]: { ...(isObject(section) ? section : {}), [inner]: list } };
}

function valuesOf(text: string): unknown {
  const document = parseDocument(text);
  return document.errors.length > 0 ? undefined : (document.toJS() ?? {});
}

/** The pairs on the way to a list, as far as the file has them, and the node at which that way ends. */
function walk(text: string, keys: ListKeys): { steps: { map: YAMLMap; pair: Pair }[]; end: unknown } {
  const steps: { map: YAMLMap; pair: Pair }[] = [];
  let end: unknown = parseDocument(text).contents;
  for (const key of keys) {
    const pair = isMap(end)
      ? end.items.find((each) => isScalar(each.key) && each.key.value === key)
      : undefined;
    if (!isMap(end) || !pair) break;
    steps.push({ map: end, pair });
    end = pair.value;
  }
  return { steps, end };
}

function insert(text: string, keys: ListKeys, item: unknown): string {
  const { steps, end } = walk(text, keys);
  const added = keys.slice(steps.length).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [item]);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const key = steps.at(-1)?.pair.key;
  const isFilled = isMap(end) || isSeq(end);
  if (isFilled && end.flow) {
    const last = end.items.at(-1);
    const at = last === undefined ? startOf(end) + 1 : endOf(last);
    return (
      text.slice(0, at) +
      (last === undefined ? '' : ', ') +
      JSON.stringify(added).slice(1, -1) +
      text.slice(at)
    );
  }
  const indent = isFilled ? columnOf(text, startOf(end)) : key ? columnOf(text, startOf(key)) + 2 : 0;
  const lines = stringify(added, { lineWidth: 0, singleQuote: true }).trimEnd().split('\n');
  const block = lines.map((line) => ' '.repeat(indent) + line).join(newline);
  const at = key ? lineEnd(text, endOf(isFilled ? end : key)) : text.length;
  const head = text.slice(0, at);
  // A file that has no final newline gets none.
  return /(?:^\uFEFF?|\n)$/.test(head) ? head + block + newline + text.slice(at) : head + newline + block;
}

function remove(text: string, keys: ListKeys, at: number): string {
  const { steps, end } = walk(text, keys);
  if (!isSeq(end)) return text;
  let [parent, child]: [Collection, unknown] = [end, end.items[at]];
  for (const { map, pair } of steps.reverse()) {
    if (parent.items.length > 1 || (parent.flow && !map.flow)) break;
    [parent, child] = [map, pair];
  }
  if (parent.flow) {
    const items: unknown[] = parent.items;
    const [previous, next] = [items[items.indexOf(child) - 1], items[items.indexOf(child) + 1]];
    const from = previous ? endOf(previous) : startOf(child);
    return text.slice(0, from) + text.slice(!previous && next ? startOf(next) : endOf(child));
  }
  const head = text.slice(0, startOf(child) - columnOf(text, startOf(child)));
  const to = lineEnd(text, endOf(child));
  return text[to - 1] === '\n' ? head + text.slice(to) : head.replace(/\r?\n$/, '');
}

function startOf(part: unknown): number {
  return isNode(part) ? (part.range?.[0] ?? 0) : startOf((part as Pair).key);
}

/** Where the last value in a node or pair ends. The range of a block may go on over the comments after it. */
function endOf(part: unknown): number {
  if ((isMap(part) || isSeq(part)) && !part.flow) return endOf(part.items.at(-1));
  if (isNode(part)) return part.range?.[1] ?? 0;
  const { key, value } = part as Pair;
  return endOf(value ?? key);
}

function columnOf(text: string, at: number): number {
  return text.slice(text.lastIndexOf('\n', at) + 1, at).replace(/^\uFEFF/, '').length;
}

/** The start of the line after the one that ends at or after `at`. */
function lineEnd(text: string, at: number): number {
  return text.indexOf('\n', at - 1) + 1 || text.length;
}
