import { missingDismissals } from '../../core/lessons/catalog/missing-sources.ts';
import type { Problem } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';
import { sourceCommand } from '../terminal/wording.mts';

/** A warning for each dismissed path that is gone. */
export async function goneDismissals(vault: VaultAccess): Promise<Problem[]> {
  return (await missingDismissals(vault)).map((file) => ({
    file,
    line: null,
    message: `This dismissed path is gone. If it was renamed, it may be read again: dismiss its new name. To forget the old one, run: ${sourceCommand('remove', file)}`,
  }));
}
