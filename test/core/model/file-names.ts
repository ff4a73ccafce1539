// Giving the ledgers or the drafts another name in the settings, and renaming the files to match.
import { expect } from 'vitest';
import { pendingRenames } from '../../../src/core/lessons/catalog/pending-moves.ts';
import { usableSettings } from '../../../src/core/lessons/catalog/usable-settings.ts';
import { moveFiles } from '../../../src/core/lessons/changes/move-files.ts';
import { rememberNames } from '../../../src/core/lessons/changes/remember-names.ts';
import { NAMES_FILE, readNameLists } from '../../../src/core/settings/former-names.ts';
import type { Operation } from './step.ts';

/** Each can be given to either setting, so most come to clash with files that are there. */
const NAMES = ['Slips.md', 'Blunders.md', 'MISTAKE_LEDGER.md', 'MISTAKE_DRAFTS.md', 'LESSONS.md'];

export const SETTING_A_NAME: Record<string, Operation> = {
  'change a file name in the settings': ({ choice, pick }) => {
    const change = { [choice.either ? 'ledgerFile' : 'draftsFile']: pick(NAMES) };
    return {
      input: change,
      async byHand(world) {
        // The plugin does this whenever it has read the lessons.
        await rememberNames(world.vault, [...world.texts.keys()]);
        const { ledgerFile, draftsFile } = world.settings;
        const file = { path: 'data.json', stored: { ledgerFile, draftsFile, ...change }, damage: null };
        world.settings = usableSettings(
          [file],
          readNameLists(world.texts.get(NAMES_FILE) ?? null),
          null,
        ).settings;
      },
    };
  },
};

export const RENAMING_FILES: Record<string, Operation> = {
  'rename the files to match the settings': ({ before, settings }) => {
    const pending = ({ files }) => pendingRenames(settings, [...files.keys()]);
    if (pending(before.catalog).length === 0) return undefined;
    const ids = ({ catalog }) => catalog.lessons.map(({ id, status }) => `${id} ${status}`).sort();
    return {
      input: pending(before.catalog),
      run: (vault, catalog) => moveFiles(vault, pending(catalog)),
      expect: (_, after) => {
        expect(pending(after.catalog)).toEqual([]);
        expect(ids(after), 'the lessons').toEqual(ids(before));
      },
    };
  },
};
