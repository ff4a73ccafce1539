import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const MIT_TERMS = /Permission is hereby granted.*DEALINGS IN THE SOFTWARE\./;

/**
 * A comment with the licence of each library that has code in a bundle. The MIT terms are printed once,
 * below the libraries that share them.
 * @param {string} root
 * @param {import('esbuild').Metafile} metafile
 */
export function licenceNotices(root, metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(
      ([path, { bytesInOutput }]) =>
        (bytesInOutput > 0 && /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0]) || [],
    );
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} is bundled but has no licence file.`);
    const text = readFileSync(join(root, folder, file), 'utf8')
      .replace(/\s+/g, ' ')
      .trim();
    const terms = MIT_TERMS.exec(text)?.[0] ?? '';
    holders.set(terms, [
      ...(holders.get(terms) ?? []),
      `${folder.split('node_modules/').at(-1) ?? ''}: ${text.replace(terms, '').trim()}`,
    ]);
  }
  const notices = [...holders].map(([terms, lines]) => [...lines, terms].join('\n').trim());
  return `/*! Bundled libraries\n${notices.join('\n\n').replaceAll('*/', '* /')}\n*/\n`;
}
