import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { nodeFiles } from '../../src/cli/disk/node-files.mts';
import { timedMatch } from '../../src/cli/disk/timed-match.mts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/core/settings/settings.ts';
import type { VaultAccess } from '../../src/core/vault/access.ts';

/** A vault in a real temporary folder, which is removed when the test ends. */
export function makeVault(
  files: Record<string, string | Buffer> = {},
  { now = '2026-03-14T12:00:00', settings = {} }: { now?: string; settings?: Partial<Settings> } = {},
) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'mistake-ledger-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));

  const read = (path: string) => fs.readFileSync(join(root, path), 'utf8');
  const exists = (path: string) => fs.existsSync(join(root, path));
  const write = (path: string, content: string | Buffer) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  };
  /** The text of every regular file, hidden ones too. */
  const snapshot = (folder = root): Record<string, string> => {
    const texts: Record<string, string> = {};
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const place = join(folder, entry.name);
      const path = relative(root, place).replaceAll(sep, '/');
      if (entry.isDirectory()) Object.assign(texts, snapshot(place));
      else if (entry.isFile()) texts[path] = read(path);
    }
    return texts;
  };

  // The CLI waits half a second for an empty file that is brand new, in case an editor is still saving it.
  const aSecondAgo = new Date(Date.now() - 1000);
  for (const [path, content] of Object.entries(files)) {
    write(path, content);
    fs.utimesSync(join(root, path), aSecondAgo, aSecondAgo);
  }
  const vault: VaultAccess = {
    files: nodeFiles(root),
    settings: { ...DEFAULT_SETTINGS, ...settings },
    now: () => new Date(now),
    parseYaml: (source): unknown => parse(source),
    sleep,
    match: timedMatch,
    yieldToUi: () => undefined,
  };
  return { vault, root, read, write, exists, snapshot };
}
