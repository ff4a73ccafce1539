/** The bundler copies all of `node:fs` for each file that imports it. So the files that a hook loads share this import. */
export { default as fs } from 'node:fs';
