import { Refusal } from '../../core/refusal.ts';
import type { Files } from '../../core/vault/access.ts';
import type { SettingsStore } from '../context.ts';

/** The same files, which take no change while the settings are in doubt. A form then says why, and keeps its text. */
export function readOnlyInDoubt(files: Files, settings: SettingsStore): Files {
  const unlessInDoubt =
    <Args extends unknown[]>(change: (...args: Args) => Promise<void>) =>
    (...args: Args): Promise<void> => {
      const doubt = settings.doubt();
      return doubt === null ? change(...args) : Promise.reject(new Refusal(doubt));
    };
  return {
    ...files,
    checkWritable: unlessInDoubt(files.checkWritable),
    update: unlessInDoubt(files.update),
    move: unlessInDoubt(files.move),
  };
}
