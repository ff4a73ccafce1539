import { frontmatterBlock } from '../../markdown/frontmatter-block.ts';
import { lineAt, type LineRange } from '../../markdown/sections.ts';
import { findCredentials, notSecretIn, REDACTED, replaceEach, type Sensitive } from '../../text/secrets.ts';
import type { VaultAccess } from '../../vault/access.ts';
import { applyEdits } from '../../vault/edits.ts';
import { parseLessonFile } from '../catalog/parse.ts';
import type { Lesson } from '../lesson.ts';
import { asWritten } from '../masking.ts';
import { locate, runSteps, storeId, type Located } from './checked-change.ts';

/**
 * Replaces a lesson's credentials in its file, or with no lesson, all of the file's. A value goes wherever the file
 * repeats it, since a repeat is no longer known for a secret once the labelled one is gone.
 */
export async function redactSecrets(vault: VaultAccess, path: string, lesson?: Lesson): Promise<void> {
  const { settings } = vault;
  const change = (before: string | null): string | null => {
    if (before === null) return null;
    const own = lesson
      ? credentialsOf(locate(settings, lesson, before, 'any-version'))
      : credentialsIn(before);
    const values = new Set(own.map(({ value }) => value));
    // An id that is not stored follows from the title, which is about to change.
    const text = parseLessonFile(settings, path, before)
      .lessons.filter((each) => asWritten(each).title !== each.title)
      .reduce(
        (result, each) => runSteps(settings, locate(settings, each, result), [storeId]).file.outline.text,
        before,
      );
    const chosen = credentialsIn(text).filter(({ value }) => values.has(value));
    return replaceEach(text, chosen, ({ start }) =>
      isInWikilink(text, start) || isInProperties(text, start) ? 'redacted' : REDACTED,
    );
  };
  await applyEdits(vault, [{ path, change }]);
}

function credentialsIn(text: string): Sensitive[] {
  return findCredentials(text, notSecretIn(text));
}

function credentialsOf({ file: { outline }, entry }: Located): Sensitive[] {
  const holds = ({ start, end }: LineRange, at: number): boolean =>
    lineAt(outline, start).start <= at && at < (outline.lines[end]?.start ?? Infinity);
  const ranges = [entry, ...(entry.beside ?? [])];
  return credentialsIn(outline.text).filter(({ start }) => ranges.some((range) => holds(range, start)));
}

/** Brackets would end the link. Without them it still reaches a heading that has been redacted too. */
function isInWikilink(text: string, at: number): boolean {
  return /\[\[[^[\]\n]*$/.test(text.slice(Math.max(0, at - 500), at));
}

/** Brackets would make the value a list, or the properties unreadable. */
function isInProperties(text: string, at: number): boolean {
  const block = frontmatterBlock(text);
  return typeof block !== 'string' && at < block.end;
}
