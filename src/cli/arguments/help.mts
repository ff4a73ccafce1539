import type { Block, TableRow } from '../terminal/text.mts';
import { COMMON_FLAGS, type AnyVerb, type Flag, type Flags } from './verb.mts';

export const PROGRAM = 'mistake-ledger';

export function usageOf({ name, positionals = [], flags = {} }: AnyVerb): string {
  const required = Object.entries(flags).filter(([, flag]) => flag.required);
  return ['Usage:', PROGRAM, name, ...positionals, ...required.map(flagUsage), '[flags]'].join(' ');
}

/** The whole help of one verb, with the verbs that add a word to it, or the list of several. */
export function helpFor(verbs: readonly AnyVerb[], related: readonly AnyVerb[] = []): Block[] {
  const [only] = verbs;
  if (only !== undefined && verbs.length === 1) {
    return [
      `${only.summary}\n\n${usageOf(only)}\n`,
      flagRows({ ...only.flags, ...COMMON_FLAGS }),
      `\nExample:\n  ${PROGRAM} ${only.example}`,
      ...(related.length > 0 ? ['\nSee also:', verbRows(related)] : []),
    ];
  }
  return [
    `Record, read, retire and promote the lessons in a vault.\n\nUsage: ${PROGRAM} VERB [flags]\n`,
    verbRows(verbs),
    '',
    flagRows(COMMON_FLAGS),
    `\nRun "${PROGRAM} VERB --help" for a verb's flags and an example.`,
  ];
}

function verbRows(verbs: readonly AnyVerb[]): TableRow[] {
  return verbs.map(({ name, summary }) => ['', { text: name, tone: 'strong' }, summary]);
}

function flagUsage([name, { value }]: [string, Flag]): string {
  return value === undefined ? `--${name}` : `--${name} ${value}`;
}

function flagRows(flags: Flags): TableRow[] {
  return Object.entries(flags).map(([name, flag]) => {
    const choices = flag.choices ? `: ${flag.choices.join(', ')}` : '';
    const repeats = flag.many ? '. May be repeated' : '';
    return ['', { text: flagUsage([name, flag]), tone: 'strong' }, `${flag.help}${choices}${repeats}`];
  });
}
