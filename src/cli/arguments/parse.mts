import { parseArgs } from 'node:util';
import { Refusal } from '../../core/refusal.ts';
import { typos } from '../../core/text/words.ts';
import { PROGRAM, usageOf } from './help.mts';
import { COMMON_FLAGS, type AnyVerb, type Flag, type Flags, type FlagValues } from './verb.mts';

const MOST_TYPOS = 2;

type Request =
  | { kind: 'version' }
  | { kind: 'help'; verbs: readonly AnyVerb[]; related?: readonly AnyVerb[] }
  | { kind: 'run'; verb: AnyVerb; args: string[]; flags: FlagValues<typeof COMMON_FLAGS> };

interface GivenFlag {
  name: string;
  rawName: string;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

/** What the command line asks for. A wrong verb, flag or argument is refused, with a hint. */
export function parseArguments(argv: readonly string[], verbs: readonly AnyVerb[]): Request {
  const { words } = tokenize(argv, COMMON_FLAGS);
  const isHelpVerb = words[0] === 'help';
  const named = isHelpVerb ? words.slice(1) : words;
  // A verb such as `sources` is listed before those that add a word to it.
  const verb = verbs
    .filter(({ name }) => name.split(' ').every((word, index) => word === named[index]))
    .at(-1);
  const known: Flags = { ...verb?.flags, ...COMMON_FLAGS };
  const { given, words: positionals } = tokenize(argv, known);
  const wantsHelp = isHelpVerb || given.some(({ name }) => name === 'help' || name === 'h');

  if (given.some(({ name }) => name === 'version')) return { kind: 'version' };
  const [first] = named;
  const subVerbs = verbs.filter(({ name }) => name.startsWith(`${first} `));
  if (verb === undefined) {
    if (first === undefined) {
      if (!wantsHelp) readFlags(given, known, `Run "${PROGRAM} --help" for the verbs.`);
      return { kind: 'help', verbs };
    }
    if (wantsHelp && subVerbs.length > 0) return { kind: 'help', verbs: subVerbs };
    throw unknownVerb(first, subVerbs, verbs);
  }
  const family = verb.name === first ? subVerbs : [];
  if (wantsHelp) return { kind: 'help', verbs: [verb], related: family };
  if (family.length > 0 && positionals.length > 1) {
    const names = [verb, ...family].map(({ name }) => name).join(', ');
    throw new Refusal(`"${positionals[1]}" was not expected. Use one of: ${names}.`);
  }

  const helpHint = `Run "${PROGRAM} ${verb.name} --help" for the flags and an example.`;
  const flags = readFlags(given, known, helpHint) as FlagValues<typeof COMMON_FLAGS>;
  const args = positionals.slice(verb.name.split(' ').length);
  checkPositionals(verb, args);
  return { kind: 'run', verb, args, flags };
}

/** The strict mode of `parseArgs` would reject a value that starts with a dash, such as a Markdown list, so `readFlags` does the checks. */
function tokenize(argv: readonly string[], known: Flags): { words: string[]; given: GivenFlag[] } {
  const options = Object.fromEntries(
    Object.entries(known).map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  );
  // A word such as "-1" or "--- log ---" is text. It is hidden from `parseArgs`, which would split it into flags.
  const isText = (word: string): boolean => /^-(?:\d|[^=]*\s)/.test(word);
  const args = argv.map((word) => (isText(word) ? 'text' : word));
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  return {
    words: tokens.flatMap(({ kind, index }) => (kind === 'positional' ? (argv[index] ?? []) : [])),
    given: tokens
      .filter((token) => token.kind === 'option')
      .map((token) => (token.inlineValue === false ? { ...token, value: argv[token.index + 1] } : token)),
  };
}

function unknownVerb(typed: string, subVerbs: readonly AnyVerb[], verbs: readonly AnyVerb[]): Refusal {
  const names = (subVerbs.length > 0 ? subVerbs : verbs).map(({ name }) => name);
  return new Refusal(
    subVerbs.length > 0
      ? `"${typed}" needs a second word. Use one of: ${names.join(', ')}.`
      : `There is no verb "${typed}".${didYouMean(typed, names)} Run "${PROGRAM} --help" for the verbs.`,
  );
}

function readFlags(given: readonly GivenFlag[], known: Flags, helpHint: string): Record<string, unknown> {
  const spellings = Object.keys(known).map((name) => `--${name}`);
  for (const { rawName, value, inlineValue } of given) {
    if (!spellings.includes(rawName)) {
      throw new Refusal(`There is no flag ${rawName}.${didYouMean(rawName, spellings)} ${helpHint}`);
    }
    if (value !== undefined && inlineValue === false && spellings.includes(value)) {
      throw new Refusal(`${rawName} needs a value. If the value is "${value}", write ${rawName}=${value}.`);
    }
  }
  return Object.fromEntries(
    Object.entries(known).map(([name, flag]): [string, unknown] => {
      const values = given.filter((each) => each.name === name).map(({ value }) => value);
      const problem = flagProblem(flag, values);
      if (problem !== null) throw new Refusal(`--${name} ${problem}. ${helpHint}`);
      if (flag.value === undefined) return [name, values.length > 0];
      return [name, flag.many ? values : values[0]];
    }),
  );
}

function flagProblem(flag: Flag, values: readonly (string | undefined)[]): string | null {
  const { choices } = flag;
  if (flag.value === undefined) return values.some((value) => value !== undefined) ? 'takes no value' : null;
  if (values.includes(undefined)) return 'needs a value';
  if (flag.required && values.length === 0) return 'is missing';
  if (!flag.many && values.length > 1) return 'is given more than once';
  const wrong = choices && values.find((value = '') => !choices.includes(value));
  return choices && wrong !== undefined ? `cannot be "${wrong}": use one of ${choices.join(', ')}` : null;
}

function checkPositionals(verb: AnyVerb, args: readonly string[]): void {
  const { positionals = [] } = verb;
  const missing = positionals.filter((name) => !name.startsWith('['))[args.length];
  const extra = positionals.some((name) => name.includes('...')) ? undefined : args[positionals.length];
  if (missing !== undefined) throw new Refusal(`${missing.replace('...', '')} is missing. ${usageOf(verb)}`);
  if (extra !== undefined) {
    throw new Refusal(`"${extra}" was not expected. Put quotes around a value with spaces. ${usageOf(verb)}`);
  }
}

/** A sentence, with its leading space, that offers the name nearest to a mistyped one. Empty if none is near. */
function didYouMean(typed: string, names: readonly string[]): string {
  const letters = [...typed.toLowerCase()];
  const [nearest] = names
    .map((name) => ({ name, count: name.startsWith(typed) ? 1 : typos(letters, name, MOST_TYPOS, 2) }))
    .filter(({ count }) => count <= MOST_TYPOS)
    .sort((a, b) => a.count - b.count);
  return nearest === undefined ? '' : ` Did you mean ${nearest.name}?`;
}
