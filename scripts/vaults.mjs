import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { shiftDemoDates } from './demo-dates.mjs';
import { fail, ROOT } from './project.mjs';

const CONFIG_FOLDER = '.obsidian';
/** @type {{id: string}} */
const { id } = JSON.parse(readFileSync(join(ROOT, 'manifest.json'), 'utf8'));

/**
 * The vault that the command line names, or null if it names none.
 * @param {string[]} parameters
 */
export function namedVault([typed, ...rest]) {
  if (typed === undefined) return null;
  if (rest.length > 0) fail('Name one vault. Put quotes around a path that has spaces.');
  // npm runs a script in the project's folder, and keeps the caller's in INIT_CWD.
  const vault = resolve(process.env.INIT_CWD ?? '.', typed);
  if (!existsSync(vault)) fail(`${vault} does not exist. Give the path of your vault's folder.`);
  if (!existsSync(join(vault, CONFIG_FOLDER))) {
    fail(
      `${vault} is not a vault: it has no ${CONFIG_FOLDER} folder. Open it in Obsidian once, then try again.`,
    );
  }
  return vault;
}

/** Makes ./demo-vault with the plugin enabled. If it exists already, it is left as it is. */
export function makeDemoVault() {
  const vault = join(ROOT, 'demo-vault');
  if (existsSync(join(vault, CONFIG_FOLDER))) return vault;
  cpSync(join(ROOT, 'test/demo-vault'), vault, { recursive: true, force: false });
  shiftDemoDates(vault, new Date());
  mkdirSync(join(vault, CONFIG_FOLDER));
  writeFileSync(join(vault, CONFIG_FOLDER, 'community-plugins.json'), JSON.stringify([id]));
  return vault;
}

/**
 * Copies the plugin's built files into the vault, and returns the folder that holds them.
 * @param {string} vault
 * @param {string[]} names
 */
export function installPlugin(vault, names = ['main.js', 'manifest.json', 'styles.css']) {
  const folder = join(vault, CONFIG_FOLDER, 'plugins', id);
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of names) {
      writeFileSync(join(folder, name), readFileSync(join(ROOT, name)));
    }
  } catch (error) {
    fail(`The plugin could not be copied to ${folder}. Check that you can write there.\n${error}`);
  }
  return folder;
}
