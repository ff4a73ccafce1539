/** Works out what `add` was given: the file that `--kind` means, and a lesson's JSON on standard input. */
import { buffer } from 'node:stream/consumers';
import { decodeFile } from '../../core/files/decode.ts';
import { isObject, parseObject, type JsonObject } from '../../core/json.ts';
import type { Catalog } from '../../core/lessons/catalog/catalog.ts';
import { insertEntry, SAMPLE } from '../../core/lessons/changes/insert.ts';
import { destinations, writableFile } from '../../core/lessons/changes/where-to-write.ts';
import { DEFAULT_KIND, kindOf } from '../../core/lessons/formats/index.ts';
import type { Lesson } from '../../core/lessons/lesson.ts';
import { Refusal } from '../../core/refusal.ts';
import type { VaultAccess } from '../../core/vault/access.ts';

/**
 * The file in which the workflow already keeps this kind, if it does. A named file is refused if the entry would
 * read as another kind there: a DO NOT in a ledger would never block.
 */
export async function fileForKind(
  vault: VaultAccess,
  catalog: Catalog,
  kind: string | undefined,
  workflow: string,
  named: string | undefined,
): Promise<string | undefined> {
  if (kind === undefined || kind === DEFAULT_KIND.id) return named;
  if (named === undefined)
    return destinations(catalog, vault.settings, workflow).find((each) => each.kind === kind)?.file;
  const path = await writableFile(vault, named, 'file');
  const { lesson } = insertEntry(vault, await vault.files.read(path), { path, kind, values: SAMPLE });
  if ((lesson.section ?? lesson.format) === kind) return path;
  throw new Refusal(`In ${path} it would not be read as a ${kind}. Leave out --kind, or --to.`, 'file');
}

export async function readStdinObject(): Promise<JsonObject> {
  const { stdin } = process;
  const piped = stdin.isTTY ? null : parseObject(decodeFile('Standard input', await buffer(stdin)).trim());
  if (piped) return piped;
  throw new Refusal('Standard input is not a JSON object. Pipe one in, such as {"title": "..."}.');
}

const HISTORY_KEYS = ['retired', 'confirmed', 'seenAgain', 'promoted', 'sources'] as const;

export function textOf(key: string, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return value;
  if (key === 'tags' && Array.isArray(value) && value.every((tag) => typeof tag === 'string'))
    return value.join(' ');
  throw new Refusal(
    `"${key}" in the JSON must be ${key === 'tags' ? 'a list of strings' : 'a string'}.`,
    key,
  );
}

/** The kind that the piped lesson had, where that is not the default. */
export function kindIn(piped: JsonObject): string | undefined {
  const kind = kindOf(piped);
  return kind === DEFAULT_KIND ? undefined : kind?.id;
}

/** The parts of the JSON that the new lesson did not take: its history, its guards, and fields that we do not know. */
export function leftOut(piped: JsonObject, added: Lesson): string[] {
  const has = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  const fields = Array.isArray(piped.fields) ? piped.fields.filter(isObject) : [];
  return [
    ...(piped.status === 'retired' ? ['status'] : []),
    ...(has(piped.text) && piped.text !== added.text ? ['text'] : []),
    ...HISTORY_KEYS.filter((key) => has(piped[key])),
    ...fields.flatMap(({ key, label }) => (!key || key === 'guard' ? `the field "${String(label)}"` : [])),
  ];
}
