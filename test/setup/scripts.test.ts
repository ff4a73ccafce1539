import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findChrome } from '../../scripts/find-chrome.mjs';
import { makeFolder } from '../host/folder.ts';
import { clone } from './clone.ts';

const PLUGIN = '.obsidian/plugins/mistake-ledger';

test('npm start makes a demo vault with the plugin enabled, and prints its lessons', () => {
  const project = clone();
  const { status, stdout, stderr } = project.run('start');
  expect(status, stderr).toBe(0);
  expect(stdout).toContain('Tax was added twice');
  expect(stdout).toContain(join(project.root, 'demo-vault'));
  expect(project.read('demo-vault/.obsidian/community-plugins.json')).toBe('["mistake-ledger"]');
  expect(project.read(`demo-vault/${PLUGIN}/main.js`)).toBe(project.read('main.js'));
});

test('a second npm start keeps what was done in the demo vault', () => {
  const project = clone();
  project.run('start');
  project.write('demo-vault/AGENTS.md', 'Mine\n');
  expect(project.run('start').status).toBe(0);
  expect(project.read('demo-vault/AGENTS.md')).toBe('Mine\n');
});

test("npm start -- PATH finds the vault from the caller's folder, and adds only the plugin's three files", () => {
  const project = clone();
  const home = makeFolder({
    'My vault/Note.md': 'A note\r\n',
    'My vault/.obsidian/community-plugins.json': '["calendar"]',
    [`My vault/${PLUGIN}/data.json`]: '{"logsFolder":"Journal"}',
  });
  const before = home.snapshot();
  expect(project.run('start', ['My vault'], { INIT_CWD: home.root }).status).toBe(0);
  const added = ['main.js', 'manifest.json', 'styles.css'].map((name) => [
    `My vault/${PLUGIN}/${name}`,
    project.read(name),
  ]);
  expect(home.snapshot()).toEqual({ ...before, ...Object.fromEntries(added) });
});

test.each([
  [['Notes'], 'is not a vault'],
  [['Missing'], 'does not exist'],
  [['My', 'vault'], 'Put quotes around'],
])('npm start refuses %j before it installs or writes anything', (parameters, message) => {
  const project = clone({ installed: false });
  const home = makeFolder({ 'Notes/Note.md': 'A note\n' });
  const { status, stderr } = project.run('start', parameters, { INIT_CWD: home.root });
  expect(status).toBe(1);
  expect(stderr).toContain(message);
  expect(home.snapshot()).toEqual({ 'Notes/Note.md': 'A note\n' });
  expect(project.exists('node_modules')).toBe(false);
});

test('npm run dev rebuilds and installs each change, and carries on after a syntax error', async () => {
  const project = clone();
  const vault = makeFolder({ '.obsidian/app.json': '{}' });
  const dev = spawn(process.execPath, ['scripts/dev.mjs', vault.root], { cwd: project.root });
  onTestFinished(() => void dev.kill());
  let errors = '';
  dev.stderr.on('data', (text) => (errors += text));
  const soon = (read) => expect.poll(read, { timeout: 30_000 });
  const installed = (name) => vault.read(`${PLUGIN}/${name}`);
  const append = (path, text) => project.write(path, project.read(path) + text);
  await soon(() => installed('main.js')).toContain('Log a mistake');
  await soon(() => installed('styles.css')).toContain('.ml-card');
  await soon(() => installed('manifest.json')).toBe(project.read('manifest.json'));

  append('src/main.ts', 'console.log(');
  await soon(() => errors).toContain('src/main.ts');
  project.write('src/plugin/styles/new.css', '.new-sheet {}');
  await soon(() => installed('styles.css')).toContain('.new-sheet');
  expect(installed('main.js')).toContain('Log a mistake');

  append('src/main.ts', "'new in the plugin');");
  append('src/plugin/styles/new.css', '.new-rule {}');
  append('src/cli/main.mts', "console.log('new in the hook');");
  append('src/cli/run-verb.mts', "console.log('new in the verbs');");
  await soon(() => installed('main.js')).toContain('new in the plugin');
  await soon(() => installed('styles.css')).toContain('.new-rule');
  await soon(() => project.read('dist/mistake-ledger.cjs')).toContain('new in the hook');
  await soon(() => project.read('dist/verbs.cjs')).toContain('new in the verbs');
});

test('npm run preview serves the built plugin on loopback', async () => {
  const preview = spawn(process.execPath, ['scripts/preview.mjs'], { cwd: clone().root, env: {} });
  onTestFinished(() => void preview.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(preview.stdout, 'data')));
  expect(await (await fetch(`${url}/main.js`)).text()).toContain('Log a mistake');
});

test('without a browser, npm test runs the rest and says what it left out', () => {
  const project = clone();
  const projects = ['core', 'browser'].map((name) => ({
    test: { name, globals: true, include: [`${name}.js`] },
  }));
  project.write('vitest.config.mjs', `export default ${JSON.stringify({ test: { projects } })};`);
  project.write('core.js', "test('passes', () => expect(1).toBe(1));");
  project.write('browser.js', "test('fails', () => expect(1).toBe(2));");
  const { status, stdout, stderr } = project.run('test', [], { CI: '', CHROME_PATH: 'no-such-browser' });
  expect(status, stderr).toBe(0);
  expect(stdout).toContain('1 passed');
  expect(stderr).toMatch(/BROWSER TESTS DID NOT RUN[^]*CHROME_PATH/);
});

test('without a browser, npm test fails in CI', () => {
  const { status, stderr } = clone({ installed: false }).run('test', [], {
    CI: 'true',
    CHROME_PATH: 'no-such-browser',
  });
  expect(status).toBe(1);
  expect(stderr).toContain('In CI that is a failure');
});

test('the browser is found on the PATH, unless CHROME_PATH names one', () => {
  const { root } = makeFolder({ 'bin/google-chrome': '', 'own/browser': '' });
  const PATH = [join(root, 'empty'), join(root, 'bin')].join(delimiter);
  expect(findChrome({ PATH })).toBe(join(root, 'bin/google-chrome'));
  expect(findChrome({ PATH, CHROME_PATH: join(root, 'own/browser') })).toBe(join(root, 'own/browser'));
});
