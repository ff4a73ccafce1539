/** Writes a change to the setting `sources` into the plugin's `data.json`, and keeps every other byte. */
import { Refusal } from '../../core/refusal.ts';
import { readSettingsFile } from '../../core/settings/settings-file.ts';
import { sourceKey, type SourceSetting } from '../../core/settings/sources.ts';
import { planSourceChange, type SourceChange, type SourcePlan } from '../../core/sources/change.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { applyEdits } from '../../core/vault/edits.ts';
import { addAt, prune, replaceAt } from '../agents/json-edit.mts';
import { settingsFilesToWrite } from '../disk/config-folders.mts';
import { openVault } from '../disk/open-vault.mts';
import { mainVault } from '../worktree/checkouts.mts';

const EMPTY_FILE = '{}\n';

/** Gives the plan that was carried out, which is a new one if the sources have changed since `planned` was made. */
export async function saveSources(
  vault: VaultAccess,
  root: string,
  change: SourceChange,
  planned: SourcePlan,
): Promise<{ plan: SourcePlan; messages: string[] }> {
  // In a git worktree, the settings that count are the main checkout's.
  const home = mainVault(root);
  let plan = planned;
  const written = await applyEdits((await openVault(home, vault, null)).vault, async () => {
    const { vault: fresh, doubt } = await openVault(home, vault, null);
    if (doubt !== null) throw new Refusal(doubt);
    const { settings } = fresh;
    if (!isSame(settings.sources, vault.settings.sources))
      plan = await planSourceChange({ ...vault, settings }, change);
    const paths = plan.isChanged ? settingsFilesToWrite(home) : [];
    return paths.map((path) => ({
      path,
      change: (text) => withSources(path, text ?? EMPTY_FILE, settings.sources, plan.sources),
    }));
  });
  const where = home === root ? '' : ` of the main checkout, ${home}`;
  const told = written.filter(({ before }) => before === null || home !== root || written.length > 1);
  return {
    plan,
    messages: told.map(({ file, before }) => `Saved in ${before === null ? 'a new ' : ''}${file}${where}.`),
  };
}

/** Touches only the entries that differ, since `before` joins the lists of all the config folders. */
function withSources(
  path: string,
  text: string,
  before: readonly SourceSetting[],
  after: readonly SourceSetting[],
): string {
  const { stored, damage } = readSettingsFile(path, new TextEncoder().encode(text));
  if (damage !== null) throw new Refusal(damage);

  // A list that is not valid puts the settings in doubt, and then nothing is written.
  const keys = ((stored.sources ?? []) as SourceSetting[]).map(sourceKey);
  const [old, wanted] = [byKey(before), byKey(after)];
  const differs = (key: string): boolean => !isSame(old.get(key), wanted.get(key));
  const empties = {
    '': EMPTY_FILE.trim() + (/\s*$/.exec(text)?.[0] ?? ''),
  };
  let result = text;
  for (const [key, source] of wanted) {
    if (differs(key) && !keys.includes(key)) result = addAt(result, ['sources'], source, {});
  }
  for (const [index, key] of [...keys.entries()].reverse()) {
    if (!differs(key)) continue;
    const source = wanted.get(key);
    result = source
      ? replaceAt(result, ['sources', index], source)
      : (prune(result, ['sources', index], empties) ?? EMPTY_FILE);
  }
  return result;
}

function byKey(sources: readonly SourceSetting[]): Map<string, SourceSetting> {
  return new Map(sources.map((source) => [sourceKey(source), source]));
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
