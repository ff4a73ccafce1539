import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderOf, joinPath, reachesAny } from '../../../src/core/files/paths.ts';
import { lessonFilesAbove } from '../../../src/core/lessons/catalog/files-above.ts';
import { findLessonFiles, isReadAt, workflowOfFile } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/core/settings/settings.ts';
import { literalPath, type SourceSetting } from '../../../src/core/settings/sources.ts';
import type { VaultAccess } from '../../../src/core/vault/access.ts';

const by = (...sources: SourceSetting[]): Settings => ({ ...DEFAULT_SETTINGS, sources });

const FOLDERS =
  `Site|Notes|Fleet|a*|tasks|tasks/lessons|Mistakes|memory|docs/solutions|docs|vendor|node_modules|.ai|
  .claude|.claude/skills|.claude/memory|.claude/agent-memory|.cursor/rules|.Jules|.learnings`.split(/\|\s*/);
const NAMES = `a.md|A.md|a*.md|a.mdc|a.txt|lessons.md|mistakes.mdc|GOTCHAS.md|AGENTS.md|MISTAKE_LEDGER.md|
  MISTAKE_DRAFTS.md|a (conflicted copy).md|lessons 2.md`.split(/\|\s*/);
const anyFolder = fc.array(fc.constantFrom(...FOLDERS), { maxLength: 3 }).map((names) => names.join('/'));
const anyFile = fc
  .tuple(anyFolder, fc.constantFrom(...NAMES))
  .map(([folder, name]) => joinPath(folder, name));

/** Sources made from the vault's own paths: each name is kept or turned into a wildcard, and the end may be cut. */
const anySource = (paths: string[]) =>
  fc.record(
    {
      path: fc
        .tuple(
          fc.constantFrom(...paths),
          fc.array(fc.constantFrom('', '', '', '*', '**')),
          fc.integer({ min: 1, max: 7 }),
        )
        .map(([path, wild, length]) =>
          path
            .split('/')
            .slice(0, length)
            .map((name, at) => wild[at] || literalPath(name))
            .join('/'),
        ),
      as: fc.constantFrom('note', 'table'),
      workflow: fc.constantFrom('', 'Site', 'Notes/docs'),
      dismissed: fc.constantFrom(undefined, true),
    },
    { requiredKeys: ['path'] },
  );

function inMemory(paths: readonly string[], settings: Settings): VaultAccess {
  const list = (folder: string) => {
    const start = joinPath(folder, '');
    const below = paths.filter((path) => path.startsWith(start) && folderOf(path) !== folder);
    const folders = [...new Set(below.map((path) => start + path.slice(start.length).split('/')[0]))];
    return Promise.resolve({ files: paths.filter((path) => folderOf(path) === folder), folders });
  };
  const read = (path: string) => Promise.resolve(path === '.gitignore' ? 'vendor/\n' : null);
  return { settings, files: { list, read }, yieldToUi: () => undefined } as VaultAccess;
}

test('the walk, the look-up of one path and the hooks agree on what is read, and for which workflow', async () => {
  const anyVault = fc
    .uniqueArray(anyFile, { minLength: 1, maxLength: 12 })
    .chain((paths) => fc.tuple(fc.constant(paths), fc.array(anySource(paths), { maxLength: 4 })));
  await fc.assert(
    fc.asyncProperty(anyVault, async ([paths, sources]) => {
      const settings = by(...(sources as SourceSetting[]));
      const vault = inMemory(paths, settings);
      const found = (await findLessonFiles(vault)).paths;
      for (const path of paths)
        expect([path, await isReadAt(vault, path)]).toEqual([path, found.includes(path)]);
      for (const place of ['', 'Site', 'site', 'Notes/docs/x', ...paths]) {
        const reaches = (path: string) => reachesAny(workflowOfFile(settings, path), [place]);
        const above = await lessonFilesAbove(vault, [place]);
        expect(found).toEqual(expect.arrayContaining(above));
        expect(above.filter(reaches).sort()).toEqual(found.filter(reaches));
      }
    }),
    { numRuns: 100 },
  );
});
