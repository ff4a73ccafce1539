import { nameOf } from '../../files/paths.ts';
import { foldName, joinNameLists, NAMES_FILE, readNameLists } from '../../settings/former-names.ts';
import { SEEN_FOLDER } from '../../settings/seen-names.ts';
import { DEFAULT_SETTINGS, NAME_KEYS, type NameLists } from '../../settings/settings.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { DRAFTS_TITLE, LEDGER_TITLE } from '../formats/ledger.ts';
import { RULES_HEADING } from '../formats/rule.ts';

/** A half-typed name in the settings may match other notes for a moment. Those have none of these. */
const OWN_MARKS = [LEDGER_TITLE, DRAFTS_TITLE, RULES_HEADING, 'Verified fix', 'id: lesson-'];

/**
 * Notes each name from the settings that one of these files has, so that the file is still read when the setting
 * changes. It never fails: it follows work that has succeeded, and the next write tries again.
 */
export async function rememberNames(vault: VaultAccess, paths: readonly string[]): Promise<void> {
  const { settings, files } = vault;
  try {
    for (const key of NAME_KEYS) {
      const name = settings[key];
      if (name === DEFAULT_SETTINGS[key]) continue;
      // The settings also list names that only this machine has seen, so the file is asked.
      if (readNameLists(await files.read(NAMES_FILE))[key]?.includes(name)) continue;
      for (const path of paths.filter((each) => foldName(nameOf(each)) === foldName(name))) {
        const text = await files.read(path);
        if (!OWN_MARKS.some((mark) => text?.includes(mark))) continue;
        await changeNames(vault, (known) => joinNameLists([known, { [key]: [name] }]));
        break;
      }
    }
  } catch {
    // See above.
  }
}

export async function forgetNames(vault: VaultAccess): Promise<void> {
  await changeNames(vault, () => ({}));
  for (const path of (await vault.files.list(SEEN_FOLDER)).files) await vault.files.remove(path);
}

async function changeNames(vault: VaultAccess, change: (known: NameLists) => NameLists): Promise<void> {
  const edit = (text: string | null): string | null => {
    const known = readNameLists(text);
    const next = JSON.stringify(change(known), null, 2);
    return next === JSON.stringify(known, null, 2) ? null : `${next}\n`;
  };
  // Most calls change nothing, and those need not wait for the lock.
  if (edit(await vault.files.read(NAMES_FILE)) !== null)
    await applyEdits(vault, [{ path: NAMES_FILE, change: edit }]);
}
