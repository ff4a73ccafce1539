/** Saves a draft for each correction that no lesson covers. */
import { ancestry, isWithin, joinPath, nameOf } from '../../files/paths.ts';
import { idsIn, type Catalog } from '../../lessons/catalog/catalog.ts';
import { insertEntry, type Insertion } from '../../lessons/changes/insert.ts';
import { writableFile } from '../../lessons/changes/where-to-write.ts';
import { distinctBy } from '../../maps.ts';
import { scan } from '../../markdown/scan.ts';
import { appendBlock } from '../../markdown/splice.ts';
import { excerpt } from '../../text/secrets.ts';
import { shorten } from '../../text/sentences.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits, type Edit } from '../../vault/edits.ts';
import type { Correction } from './find.ts';

const LONGEST_TITLE = 80;

/**
 * The workflow of the folder that the agent worked in, which is null outside the vault. One that the user named wins
 * if it is within that.
 */
export function workflowFor({ workflows }: Catalog, { named }: Correction, folder: string | null): string {
  const own = ancestry(folder ?? '').find((each) => workflows.includes(each)) ?? '';
  return named !== null && isWithin(named, own) ? named : own;
}

/** Whether the correction has had a draft, whatever has become of that since. */
export function wasDrafted({ files }: Catalog, { mark }: Correction): boolean {
  return [...files.values()].some(({ text }) => text.includes(mark));
}

/**
 * A draft names its correction in its source, which goes along when it is finished or moved. A comment in the drafts
 * file names it too, and stays when the draft is discarded. Returns the marks of those that got a draft.
 */
export async function draftCorrections(
  vault: VaultAccess,
  catalog: Catalog,
  corrections: readonly Correction[],
  workflowOf: (correction: Correction) => string,
): Promise<Set<string>> {
  const open = corrections.filter((each) => each.lesson === null && !wasDrafted(catalog, each));
  const takenIds = idsIn(catalog);
  const edits: Edit[] = [];
  // A resumed conversation repeats the turns of the one before it.
  for (const found of distinctBy(open, ({ mark }) => mark)) {
    const { mark } = found;
    const file = joinPath(workflowOf(found), vault.settings.draftsFile);
    const path = await writableFile(vault, file, 'workflow');
    const insertion = { path, kind: null, values: valuesFor(found), takenIds };
    const change = (text: string | null): string =>
      text?.includes(mark)
        ? text
        : appendBlock(scan(insertEntry(vault, text, insertion).file.outline.text), [
            `<!-- Drafted: ${mark} -->`,
          ]);
    edits.push({ path, change });
  }
  const changes = edits.length > 0 ? await applyEdits(vault, edits) : [];
  const isNew = (mark: string): boolean =>
    changes.some(({ before, after }) => after.includes(mark) && !before?.includes(mark));
  return new Set(open.map(({ mark }) => mark).filter(isNew));
}

/** Only what was said goes in. The cause and the fix are for a person to check. */
function valuesFor({ file, line, correction, admission, day, mark }: Correction): Insertion['values'] {
  const plain = (text: string): string => text.replace(/\p{Cc}/gu, ' ').trim();
  const said = [correction && `The user said: “${correction}”`, `The agent said: “${admission}”`];
  return {
    title: shorten(plain(correction ?? '') || plain(admission), LONGEST_TITLE),
    date: day ?? '',
    wentWrong: plain(said.filter(Boolean).join(' ')),
    source: plain(`${mark} in ${excerpt(nameOf(file.replaceAll('\\', '/')))}:${line}`),
  };
}
