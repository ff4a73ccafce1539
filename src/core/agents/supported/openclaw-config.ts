/** Reads OpenClaw's configuration as OpenClaw does. */
import { isObject } from '../../json.ts';
import { Refusal } from '../../refusal.ts';
import type { Machine } from '../definition/agent.ts';

const DEEPEST_INCLUDE = 10;

/** The settings in a file's text, with those of the files that its `$include` keys name. */
export function parseConfig(machine: Machine, file: string, json5: string, depth = 0): unknown {
  if (depth > DEEPEST_INCLUDE) throw new Refusal(`"$include" in ${file} goes round in a circle. Repair it.`);
  const include = (path: unknown): unknown => {
    const included = machine.diskPath(machine.join(file, '..'), String(path));
    return parseConfig(machine, included, machine.readText(included), depth + 1);
  };
  const withIncludes = (value: unknown): unknown => {
    if (!isObject(value)) return value;
    const { $include = [], ...rest } = value;
    const own = Object.fromEntries(Object.entries(rest).map(([key, each]) => [key, withIncludes(each)]));
    const parts = [$include].flat().map(include);
    return parts.length === 1 && Object.keys(own).length === 0 ? parts[0] : [...parts, own].reduce(merge);
  };
  let parsed: unknown;
  try {
    parsed = json5.trim() === '' ? {} : machine.parseJson5(json5);
  } catch {
    // The parser's message may quote a secret.
    throw new Refusal(`${file} is not valid JSON5, so OpenClaw does not start. Repair it.`);
  }
  return withIncludes(parsed);
}

function merge(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [earlier, later].flat();
  if (!isObject(earlier) || !isObject(later)) return later;
  const merged = Object.entries(later).map(([key, value]) => [key, merge(earlier[key], value)] as const);
  return { ...earlier, ...Object.fromEntries(merged) };
}
