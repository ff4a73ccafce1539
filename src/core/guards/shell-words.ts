const WORD = /(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s;&|<>()'"\\])+/g;
const QUOTED = /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([ '"()&;$])/g;
/** Only the start of a command is searched for paths, since the rest may be the text of a whole file. */
const LONGEST_READ = 4000;

/**
 * A command's words without their quotes, the value of each `name=value`, and the words of a script given to `-c`.
 * Any of them may be a path.
 */
export function shellWords(command: string): string[] {
  const read = command.slice(0, LONGEST_READ);
  // An apostrophe in a comment or a here-document must not swallow the lines below it.
  const texts = /\n/.test(read) && /['"]/.test(read) ? [read, ...read.split('\n')] : [read];
  return texts.flatMap((text) => wordsOf(text, true));
}

function wordsOf(text: string, withScripts: boolean): string[] {
  return (text.match(WORD) ?? []).flatMap((word, at, words) => {
    const bare = word.replace(
      QUOTED,
      (_, single?: string, double?: string, escaped?: string) => single ?? double ?? escaped ?? '',
    );
    if (withScripts && /^-(?:[a-z]?c|[Cc]ommand)$/.test(words[at - 1] ?? ''))
      return [bare, ...wordsOf(bare.replaceAll('\\"', '"'), false)];
    return bare.includes('=') ? [bare, bare.slice(bare.indexOf('=') + 1)] : bare;
  });
}

/** Whether the next word is a folder that the rest of the command works in. */
export function changesFolder(word: string): boolean {
  return /^(?:cd|pushd|-C|Set-Location)$/.test(word);
}

/**
 * Whether the command only calls our own CLI. Guards let that pass, since recording a mistake may quote a
 * forbidden command.
 */
export function onlyTalksToLedger(command: string): boolean {
  if (command.length > LONGEST_READ) return false;
  const [first, second] = wordsOf(command, false);
  if (
    !/(?:^|[/\\])mistake-ledger(?:\.cjs)?$/.test((first === 'node' ? second : first) ?? '') ||
    first?.includes('=')
  )
    return false;
  let runsMore = false;
  const unquoted = command.replace(QUOTED, (_, _single?: string, double?: string) => {
    runsMore ||= /`|\$\(/.test(double ?? '');
    return '';
  });
  return !runsMore && !/[;&|<>()`\n'"]/.test(unquoted.replaceAll('\\\n', ' ').trim());
}
