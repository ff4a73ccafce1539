// `npm version` runs this after it has changed package.json, and before it commits.
import { readFileSync, writeFileSync } from 'node:fs';

/** @param {string} name */
const read = (name) => /** @type {Record<string, string>} */ (JSON.parse(readFileSync(name, 'utf8')));
/** @type {(name: string, value: object) => void} */
const write = (name, value) => writeFileSync(name, `${JSON.stringify(value, null, 2)}\n`);

const { version = '' } = read('package.json');
const manifest = read('manifest.json');
write('manifest.json', { ...manifest, version });
write('versions.json', { ...read('versions.json'), [version]: manifest.minAppVersion });
