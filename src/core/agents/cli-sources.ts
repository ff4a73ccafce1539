/** The ways in which a person can run the CLI, for a screen that gives a command to copy. */
import { version } from '../../../package.json';
import { shellLine, singleQuoted } from '../text/shell-quote.ts';
import type { Files } from '../vault/access.ts';
import { CLI_FILE, COPY_FOLDER, READER_FILE, VERBS_FILE } from './definition/cli-copy.ts';

export type CliSource = 'vault' | 'source' | 'tarball' | 'global';

export const TARBALL = `mistake-ledger-${version}.tgz`;

/** Whether `connect` has left a copy of the CLI in the vault that can run every verb. */
export async function hasCliCopy(files: Files): Promise<boolean> {
  const listed = (await files.list(COPY_FOLDER).catch(() => null))?.files ?? [];
  return [CLI_FILE, VERBS_FILE, READER_FILE].every((name) => listed.includes(`${COPY_FOLDER}/${name}`));
}

/** A line for a shell. None fetches the CLI by its name, since the package is in no registry. */
export function cliLine(source: CliSource, vaultFolder: string, args: readonly string[]): string {
  const program = {
    vault: ['node', `${vaultFolder}/${COPY_FOLDER}/mistake-ledger.cjs`],
    source: ['node', 'dist/mistake-ledger.cjs'],
    tarball: ['npx', '--yes', '--package', `./${TARBALL}`, 'mistake-ledger'],
    global: ['mistake-ledger'],
  }[source];
  // A terminal, unlike a script, expands "!" between double quotes.
  return [...program, ...args, '--vault', vaultFolder]
    .map((word) => (word.includes('!') ? singleQuoted(word) : shellLine([word])))
    .join(' ');
}
