import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { diskOperations } from './disk.mjs';
import { createWatcher } from './watcher.mjs';

const SITE_FILES = new Map([
  ['/index.html', 'text/html'],
  ['/host.js', 'text/javascript'],
  ['/theme.css', 'text/css'],
  ['/main.js', 'text/javascript'],
  ['/styles.css', 'text/css'],
  ['/manifest.json', 'application/json'],
]);

/** A note's HTML is rendered, so a script in it must not be able to reach the disk. */
const POLICY = "script-src 'self' 'unsafe-eval'; worker-src blob:; frame-ancestors 'none'";

/**
 * Answers the page's file operations on one folder, and watches the folders that the page has seen.
 * @param {string} vault
 * @param {() => void} onChange
 */
function openFolder(vault, onChange) {
  const root = realpathSync(vault);
  const watcher = createWatcher(onChange);
  const operations = new Map(Object.entries(diskOperations(root, watcher.add)));

  /** @param {string} request JSON, as test/host/api/disk.ts sends it */
  function answer(request) {
    try {
      const [name, path, argument] = /** @type {[string, string, string]} */ (JSON.parse(request));
      const operation = operations.get(name);
      if (!operation) throw new Error(`There is no operation "${name}".`);
      if (name === 'tree') watcher.add(join(root, '.obsidian/plugins/mistake-ledger'));
      return JSON.stringify({ value: operation(path, argument) });
    } catch (error) {
      const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
      return JSON.stringify({ error: { message, code } });
    }
  }
  return { answer, close: watcher.close };
}

/**
 * Serves a built site and one vault at a time, on loopback, to its own pages only.
 * @param {{site: string, vault: string, port?: number, cached?: boolean}} options With `cached`, the browser
 *   keeps the site's compiled code between page loads, and would not notice a new build.
 */
export async function serve({ site, vault, port = 0, cached = false }) {
  /** @type {Set<import('node:http').ServerResponse>} */
  const listeners = new Set();
  const announceChange = () => listeners.forEach((listener) => listener.write('data: changed\n\n'));
  let folder = openFolder(vault, announceChange);

  const server = createServer(async (request, response) => {
    const { host, origin } = request.headers;
    if (host !== address || (origin ?? url) !== url) return void response.writeHead(403).end();

    const [route = ''] = (request.url ?? '').split('?');
    const file = route === '/' ? '/index.html' : route;
    const type = SITE_FILES.get(file);
    if (type) {
      response.writeHead(200, {
        'content-type': `${type}; charset=utf-8`,
        'content-security-policy': POLICY,
        'cache-control': cached ? 'max-age=3600' : 'no-store',
      });
      response.end(await readFile(join(site, file)));
    } else if (route === '/blank.html') {
      // Between tests the page waits here: about:blank has no access to the site's local storage.
      response.writeHead(200, { 'content-type': 'text/html' }).end('<link rel="icon" href="data:," />');
    } else if (route === '/changes') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      listeners.add(response.on('close', () => listeners.delete(response)));
    } else if (route === '/disk' && request.method === 'POST') {
      // A page that closes while it is sending leaves an empty request, which is answered with an error.
      const body = await text(request).catch(() => '');
      response.writeHead(200, { 'content-type': 'application/json' }).end(folder.answer(body));
    } else {
      response.writeHead(404).end();
    }
  });

  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  const url = `http://${address}`;

  return {
    url,
    /** What a POST to /disk would answer. */
    answer: (/** @type {string} */ request) => folder.answer(request),
    switchVault(/** @type {string} */ other) {
      folder.close();
      folder = openFolder(other, announceChange);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
      folder.close();
    },
  };
}
