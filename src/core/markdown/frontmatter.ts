import matter from 'gray-matter';
import { messageOf } from '../refusal.ts';
import { LIMITS } from '../text/limits.ts';
import { readFlatYaml } from './flat-yaml.ts';
import { frontmatterBlock } from './frontmatter-block.ts';

export type Frontmatter =
  | { state: 'absent' }
  | { state: 'valid'; data: Record<string, unknown> }
  /** `line` is in the file, from 1. */
  | { state: 'invalid'; line: number; message: string };

/** gray-matter's search for comments is quadratic in a run of blank lines. */
const MAX_WHITE_SPACE = 1000;

/** Never throws, and never runs anything. Dates stay text, so an impossible one is not moved to another day. */
export function readFrontmatter(text: string, parseYaml: (source: string) => unknown): Frontmatter {
  const block = frontmatterBlock(text);
  if (block === 'absent') return { state: 'absent' };
  if (block === 'unclosed')
    return invalid(1, 'The frontmatter never closes. End it with a line of three dashes.');

  const source = text.slice(block.start, block.end).replace(/\r\n?/g, '\n');
  const flat = readFlatYaml(source);
  if (flat) return { state: 'valid', data: flat };
  if (source.length > LIMITS.frontmatter)
    return invalid(1, `The frontmatter is over the limit of ${LIMITS.frontmatter} characters. Shorten it.`);
  if (source.match(/\s+/g)?.some((run) => run.length > MAX_WHITE_SPACE)) {
    return invalid(1, 'The frontmatter holds too much blank space to be read. Remove its empty lines.');
  }

  const hint = source.includes('\u00a0') ? ' It holds a non-breaking space: try a plain one.' : '';
  try {
    const data = parse(source, parseYaml) ?? {};
    if (isMapping(data)) return { state: 'valid', data };
    return invalid(2, `The frontmatter is not a set of properties. Write each one as "name: value".${hint}`);
  } catch (error) {
    const [, cause, line] = /^(.*?)(?: at line (\d+), column \d+:?)?$/m.exec(messageOf(error)) ?? [];
    return invalid(Number(line ?? 1), `The frontmatter is not valid YAML: ${cause ?? ''}${hint}`);
  }
}

/**
 * gray-matter gets a block that we delimit ourselves, so a note cannot name a language such as `js`, and only a
 * whole line closes it. Passing options turns off the cache that would forget an error.
 */
function parse(source: string, parseYaml: (source: string) => unknown): unknown {
  // The last line end, which gray-matter drops, belongs to a block scalar that ends the frontmatter.
  const yaml = (block: string): object => ({ value: parseYaml(`${block}\n`) });
  const { data } = matter(`---\n${source}---\n`, { delimiters: ['---', '---\n'], engines: { yaml } });
  return data.value;
}

function isMapping(data: unknown): data is Record<string, unknown> {
  return Object.prototype.toString.call(data) === '[object Object]';
}

function invalid(line: number, message: string): Frontmatter {
  return { state: 'invalid', line, message };
}
