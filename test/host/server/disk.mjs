import fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/**
 * The place on disk of a vault path. Neither `..` nor a symbolic link can lead out of the vault.
 * @param {string} root a real path
 * @param {string} path
 */
function locate(root, path) {
  const target = resolve(root, path === '/' ? '' : path);
  let existing = target;
  while (!fs.lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (!(fs.realpathSync(existing) + sep).startsWith(root + sep))
    throw new Error(`${path} is outside the vault.`);
  return target;
}

/** @param {string} place */
function statOf(place) {
  const stats = fs.statSync(place, { throwIfNoEntry: false });
  if (!stats) return null;
  const type = stats.isDirectory() ? 'folder' : 'file';
  return { type, ctime: stats.birthtimeMs, mtime: stats.mtimeMs, size: stats.size };
}

/**
 * The file operations behind the stand-in's adapter. Bytes travel as base64.
 * @param {string} root a real path
 * @param {(folder: string) => void} onVisit told of each folder that the app can see
 * @returns {Record<string, (path: string, argument: string) => unknown>}
 */
export function diskOperations(root, onVisit) {
  const at = (/** @type {string} */ path) => locate(root, path);

  /** @param {string} folder */
  function children(folder) {
    const place = at(folder);
    return fs.readdirSync(place).flatMap((name) => {
      const stat = statOf(join(place, name));
      return stat ? [{ path: folder === '' || folder === '/' ? name : `${folder}/${name}`, ...stat }] : [];
    });
  }

  /**
   * @param {string} folder
   * @returns {ReturnType<typeof children>}
   */
  function visibleTree(folder) {
    onVisit(at(folder));
    return children(folder)
      .filter(
        ({ path }) => !basename(path).startsWith('.') && !fs.lstatSync(join(root, path)).isSymbolicLink(),
      )
      .flatMap((entry) => (entry.type === 'folder' ? [entry, ...visibleTree(entry.path)] : [entry]));
  }

  /**
   * Root may write to a read-only file. The people who use the app may not.
   * @param {string} path
   */
  function writable(path) {
    const place = at(path);
    if (!fs.existsSync(place) || fs.statSync(place).mode & 0o200) return place;
    throw Object.assign(new Error(`EACCES: permission denied, open '${path}'`), { code: 'EACCES' });
  }

  return {
    name: () => basename(root),
    tree: () => visibleTree(''),
    list: children,
    stat: (path) => statOf(at(path)),
    read: (path) => fs.readFileSync(at(path), 'base64'),
    write: (path, text) => fs.writeFileSync(writable(path), text),
    writeBytes: (path, bytes) => fs.writeFileSync(writable(path), bytes, 'base64'),
    append: (path, text) => fs.appendFileSync(writable(path), text),
    mkdir: (path) => void fs.mkdirSync(at(path), { recursive: true }),
    remove: (path) => fs.unlinkSync(at(path)),
    rmdir: (path) => fs.rmdirSync(at(path)),
    removeAll: (path) => fs.rmSync(at(path), { recursive: true }),
    rename: (path, to) => fs.renameSync(at(path), at(to)),
  };
}
