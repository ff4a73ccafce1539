/** What was left in a form when it was last closed, on this device. */
import type { App } from 'obsidian';
import { foldPath, isWithin } from '../../core/files/paths.ts';
import { isObject } from '../../core/json.ts';
import { redact } from '../../core/text/secrets.ts';

/** What a form holds, by field name. */
export type Values = Readonly<Partial<Record<string, string>>>;

/** A key prefix: `was:fix` holds what the file had for `fix` when the user began to edit it. */
export const ORIGINAL = 'was:';

/** Holds the existing folder that the field `workflow` named. It is absent if that was to be a new one. */
const FOLDER = 'folder:workflow';

const storageKey = (form: string): string => `mistake-ledger:unsent:${form}`;

function existingFolder({ vault }: App, typed = ''): string | undefined {
  const wanted = foldPath(typed.trim().replace(/\/$/, ''));
  return wanted ? vault.getAllFolders().find(({ path }) => foldPath(path) === wanted)?.path : undefined;
}

function storedTexts(app: App, form: string): Record<string, string> {
  const stored: unknown = app.loadLocalStorage(storageKey(form));
  return Object.fromEntries(
    Object.entries(isObject(stored) ? stored : {}).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    ),
  );
}

/** A workflow whose folder has gone since is left out, because saving would make that folder again. */
export function loadUnsent(app: App, form: string): Values | null {
  const { [FOLDER]: folder, ...values } = storedTexts(app, form);
  if (folder !== undefined && existingFolder(app, folder) === undefined) {
    delete values.workflow;
    delete values[`${ORIGINAL}workflow`];
  }
  return Object.keys(values).length > 0 ? values : null;
}

/** Local storage is not encrypted, so a credential is redacted on its way in. Null forgets the form. */
export function saveUnsent(app: App, form: string, values: Values | null, notSecret = ''): void {
  const safe =
    values && Object.entries(values).map(([name, text = '']) => [name, redact(text, notSecret)] as const);
  const folder = existingFolder(app, values?.workflow);
  app.saveLocalStorage(
    storageKey(form),
    safe && { ...Object.fromEntries(safe), ...(folder && { [FOLDER]: folder }) },
  );
}

/** Lets the workflow that was left in a form follow a renamed folder. */
export function followInUnsent(app: App, form: string, from: string, to: string): void {
  const stored = storedTexts(app, form);
  const folder = stored[FOLDER] ?? stored.workflow;
  if (folder === undefined || !isWithin(folder, from)) return;
  const workflow = to + folder.slice(from.length);
  app.saveLocalStorage(storageKey(form), {
    ...stored,
    workflow,
    ...(FOLDER in stored && { [FOLDER]: workflow }),
  });
}
