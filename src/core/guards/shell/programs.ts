/** What well-known programs do with their arguments. Whatever is not listed here may run any text that it is given. */
import type { Mention } from './script.ts';

/** An argument that does not run. `skip` is the length of a flag that is joined to it, as in `--message=`. */
interface Mentioned {
  at: number;
  skip: number;
}

export interface Call {
  /** Where each program's name stands: the wrappers such as `sudo` first, and last the one that does the work. */
  starts: number[];
  program: string;
  /** Where its arguments start. For git, that is the subcommand. */
  first: number;
  mention: Mention;
  mentioned: Mentioned[];
  /** The arguments that together are a shell script. */
  script: number[];
  /** What becomes of its standard input. `passed` on is to its output, or to files that it names. */
  input: 'mentioned' | 'passed' | 'script' | 'unknown';
}

/** Each program that runs the rest of its arguments, with those of its options that take a value. */
const WRAPPERS = new Map([
  ['sudo', /^-[a-zA-Z]*[ugphCDRTU]$|^--(?:user|group|host|chdir|prompt)$/],
  ['doas', /^-[uC]$/],
  ['env', /^-[uC]$|^--(?:unset|chdir)$/],
  ['timeout', /^-[sk]$|^--(?:signal|kill-after)$/],
  ['xargs', /^-[IJnPLdEsa]$/],
  ['npx', /^-p$|^--package$/],
  ['stdbuf', /^-[ioe]$/],
  ...['nice', 'ionice', 'watch'].map((name) => [name, /^-[nc]$/] as const),
  ...['command', 'builtin', 'exec', 'nohup', 'setsid', 'time'].map((name) => [name, /^-[afo]$/] as const),
]);
const GIT_VALUES = /^-[Cc]$|^--(?:git-dir|work-tree|namespace|config-env|attr-source)$/;
const SSH_VALUES = /^-[a-zA-Z]*[BbcDEeFIiJLlmOoPpQRSWw]$/;
const SHELL = /^(?:(?:ba|da|z|k|a|fi)?sh|su|pwsh|powershell|cmd)$/;
const SCRIPT_FLAG = /^(?:-[a-z]*c[a-z]*|--?[Cc]ommand|\/[Cc])$/;
const OWN_CLI = /^mistake-ledger(?:\.cjs|@.*)?$/;
const SEARCH = /^(?:[efz]?grep|rg|ag|ack)$/;
const SEARCH_VALUES =
  /^-[a-zA-Z]*[ABCmfgtTdDjM]$|^--(?:include|exclude(?:-dir)?|i?glob|type(?:-not)?|(?:after-|before-)?context|max-(?:count|depth)|file|pre|pager|replace|sort)$/;
/** These print their input, or some of it, and run none of it. */
const FILTERS =
  /^(?:cat|tee|head|tail|sort|uniq|wc|tr|cut|fold|fmt|column|nl|less|more|jq|pbcopy|xclip|clip)$/;
/** These only copy, show or format a file. */
const FILE_HANDLERS =
  /^(?:cp|mv|ln|rm|rmdir|mkdir|touch|chmod|ls|tree|stat|file|du|diff|cmp|bat|prettier|markdownlint(?:-cli2?)?)$/;
const GIT_HANDLERS =
  /^(?:add|rm|mv|status|diff|show|log|grep|commit|tag|stash|branch|checkout|switch|restore|fetch|pull|push|rev-parse)$/;
/** These read no file at all. */
const INERT =
  /^(?:echo|printf|cd|pushd|popd|pwd|test|\[|true|false|:|set|export|exit|sleep|date|mktemp|dirname|basename|realpath)$/;
const INSTALLED = /^(?:\/usr)?\/bin\/|^.*node_modules\/\.bin\//;

export function programName(word: string): string {
  return word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).replace(/\.exe$/i, '');
}

function afterOptions(words: readonly string[], from: number, takesValue: RegExp): number {
  let at = from;
  for (let word = words[at] ?? ''; /^-|^\w+=/.test(word); word = words[at] ?? '')
    at += takesValue.test(word) ? 2 : 1;
  return at;
}

const MOST_WRAPPERS = 8;

function programStarts(words: readonly string[]): number[] {
  const starts = [0];
  for (let at = 0; starts.length < MOST_WRAPPERS; starts.push(at)) {
    const name = programName(words[at] ?? '');
    const takesValue = WRAPPERS.get(name);
    if (takesValue) at = afterOptions(words, at + 1, takesValue) + (name === 'timeout' ? 1 : 0);
    else if (name === 'node' && OWN_CLI.test(programName(words[at + 1] ?? ''))) at++;
    else if (name === 'find')
      at = words.findIndex((word, i) => i > at && /^-(?:exec|ok)(?:dir)?$/.test(word)) + 1;
    else break;
    if (at === 0 || at >= words.length) break;
  }
  return starts;
}

/** The values of the options that `flag` matches the start of, whether joined to the option or in the next word. */
function valuesOf(words: readonly string[], from: number, flag: RegExp): Mentioned[] {
  const values: Mentioned[] = [];
  for (let at = from; at < words.length && words[at] !== '--'; at++) {
    const word = words[at] ?? '';
    const skip = flag.exec(word)?.[0].length;
    if (skip === undefined) continue;
    if (skip < word.length || word.endsWith('=')) values.push({ at, skip });
    else if (!/^--?[\w-]+$/.test(words[at + 1] ?? '--end')) values.push({ at: ++at, skip: 0 });
  }
  return values;
}

function searchPatterns(words: readonly string[], from: number): Mentioned[] {
  const named = valuesOf(words, from, /^(?:-[rRniIlwvEFPHhoqsc]*e|--regexp(?:=|$))/);
  // With a file of patterns, or none at all, the first operand is a path.
  if (named.length > 0 || words.some((word) => /^(?:-[a-zA-Z]*f|--files?(?:=.*)?)$/.test(word))) return named;
  let at = from;
  while (words[at]?.startsWith('-') && words[at] !== '--') at += SEARCH_VALUES.test(words[at] ?? '') ? 2 : 1;
  if (words[at] === '--') at++;
  return at < words.length ? [{ at, skip: 0 }] : [];
}

type Use = Partial<Pick<Call, 'mention' | 'mentioned' | 'script' | 'input'>>;

function versionControl(words: readonly string[], first: number): Use {
  const subcommand = words[first] ?? '';
  if (subcommand === 'grep') return { mention: 'search', mentioned: searchPatterns(words, first + 1) };
  if (/^(?:log|show|diff|rev-list|reflog|shortlog)$/.test(subcommand))
    return { mention: 'search', mentioned: valuesOf(words, first, /^(?:-[SG]|--grep(?:=|$))/) };
  if (!/^(?:commit|tag|merge|stash|notes|describe)$/.test(subcommand)) return {};
  const message = /^(?:-[aqsvne]*m|--(?:message|trailer)(?:=|$))/;
  return { mentioned: valuesOf(words, first, message), input: 'mentioned' };
}

function forge(words: readonly string[], first: number): Use {
  const subject = words[afterOptions(words, first, /^(?:-R|--repo)$/)] ?? '';
  if (subject === 'api')
    return {
      mentioned: words.flatMap((word, at) =>
        /^(?:body|title)=/.test(word) ? { at, skip: word.indexOf('=') + 1 } : [],
      ),
    };
  if (subject === 'search') return { mention: 'search', mentioned: searchPatterns(words, first + 2) };
  if (!/^(?:issue|pr|mr|release|gist|discussion)$/.test(subject)) return {};
  if (words.includes('list'))
    return { mention: 'search', mentioned: valuesOf(words, first, /^(?:-S|--search(?:=|$))/) };
  const text = /^(?:-[tbncdm]$|--(?:title|body|notes|description|comment|message|subject)(?:=|$))/;
  return { mentioned: valuesOf(words, first, text), input: 'mentioned' };
}

function useOf(program: string, words: readonly string[], first: number): Use {
  const from = (start: number): number[] => [...words.keys()].slice(start);
  const all = (): Mentioned[] => from(first).map((at) => ({ at, skip: 0 }));
  if (OWN_CLI.test(program)) return { mention: 'own', mentioned: all(), input: 'mentioned' };
  if (isPrinter(program)) return words[first] === '-v' ? {} : { mentioned: all() };
  if (FILTERS.test(program)) return { input: 'passed' };
  if (SEARCH.test(program))
    return { mention: 'search', mentioned: searchPatterns(words, first), input: 'passed' };
  if (/^(?:sed|awk)$/.test(program)) {
    const isSearch = ({ at }: Mentioned): boolean =>
      /^\/[^/]+\/(?:[pd]| *\{ *print *\})?$/.test(words[at] ?? '');
    return { mention: 'search', mentioned: searchPatterns(words, first).filter(isSearch) };
  }
  if (/^(?:git|hg|svn|jj)$/.test(program)) return versionControl(words, first);
  if (/^(?:gh|glab)$/.test(program)) return forge(words, first);
  if (program === 'eval') return { script: from(first) };
  if (program === 'trap') return { script: from(words[first] === '--' ? first + 1 : first).slice(0, 1) };
  if (program === 'ssh') {
    const script = from(afterOptions(words, afterOptions(words, first, SSH_VALUES) + 1, SSH_VALUES));
    return {
      script,
      input: script.length === 0 || SHELL.test(words[script[0] ?? 0] ?? '') ? 'script' : 'unknown',
    };
  }
  // The shell may be an argument itself, as in `docker exec web sh -c '…'`.
  const shell = words.findIndex((word, at) => at >= first - 1 && SHELL.test(programName(word)));
  if (shell < 0) return {};
  const flag = words.findIndex((word, at) => at > shell && SCRIPT_FLAG.test(word));
  if (flag < 0) return { input: 'script' };
  const script = from(words[flag + 1] === '--' ? flag + 2 : flag + 1);
  return {
    script: /^(?:pwsh|powershell|cmd)$/.test(programName(words[shell] ?? '')) ? script : script.slice(0, 1),
  };
}

/** `words` are a command's name and arguments, without their quotes. */
export function readCall(words: readonly string[]): Call {
  const starts = programStarts(words);
  const start = starts.at(-1) ?? 0;
  const program = programName(words[start] ?? '');
  const first = program === 'git' ? afterOptions(words, start + 1, GIT_VALUES) : start + 1;
  // What `find -exec` runs ends at its `;` or `+`, and another `-exec` may follow.
  const end = words[0] === 'find' ? words.findIndex((word, at) => at > start && /^[;+]$/.test(word)) : -1;
  const use = useOf(program, end < 0 ? words : words.slice(0, end), first);
  // `xargs` makes arguments of its input.
  const isFed = starts.some((at) => programName(words[at] ?? '') === 'xargs');
  const input = isFed ? 'unknown' : (use.input ?? 'unknown');
  return { starts, program, first, mention: 'prose', mentioned: [], script: [], ...use, input };
}

export function isPrinter(program: string): boolean {
  return program === 'echo' || program === 'printf';
}

/** Whether the call is sure to run no file, whether it names the file or not. */
export function runsNoFile({ starts, program, first, input }: Call, words: readonly string[]): boolean {
  if (words.length === 0 || OWN_CLI.test(program)) return true;
  // `./test` is not the `test` that we know, and `find` and `xargs` make up commands of their own.
  if (starts.some((at) => /^(?:find|xargs)$|\//.test((words[at] ?? '').replace(INSTALLED, '')))) return false;
  if (program === 'git') return GIT_HANDLERS.test(words[first] ?? '');
  if (program === 'sed') return !words.some((word) => /^-[a-zA-Z]*f|^--file/.test(word));
  return input === 'passed' || input === 'mentioned' || FILE_HANDLERS.test(program) || INERT.test(program);
}

/** What the call prints, where its words or its input tell that. */
export function outputOf(
  { program, first }: Call,
  words: readonly string[],
  input: string | null,
): string | null {
  if (!isPrinter(program)) return /^(?:cat|tee|sort|uniq|head|tail)$/.test(program) ? input : null;
  const [opening = '', ...rest] = words.slice(first);
  const withBreaks = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
  if (program === 'echo') {
    if (!/^-[neE]+$/.test(opening)) return [opening, ...rest].join(' ');
    return opening.includes('e') ? withBreaks(rest.join(' ')) : rest.join(' ');
  }
  let used = 0;
  const filled = withBreaks(opening).replace(/%[-\d.]*[a-z]/g, () => rest[used++] ?? '');
  return filled + rest.slice(used).join('\n');
}
