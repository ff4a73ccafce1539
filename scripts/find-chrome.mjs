import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
const MAC_APPS = ['Google Chrome', 'Chromium'].map(
  (name) => `Applications/${name}.app/Contents/MacOS/${name}`,
);
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'];

/**
 * @param {(string | undefined)[]} folders
 * @param {string[]} names
 */
const within = (folders, names) =>
  folders.flatMap((folder) => (folder ? names.map((name) => join(folder, name)) : []));

/** @param {string} path */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The path of Chrome or Chromium, or null. With `CHROME_PATH` set, no other place is tried.
 * @param {NodeJS.ProcessEnv} env
 */
export function findChrome(env = process.env) {
  const candidates = env.CHROME_PATH
    ? [env.CHROME_PATH]
    : [
        ...within(env.PATH?.split(delimiter) ?? [], COMMANDS),
        ...within(['/', homedir()], MAC_APPS),
        ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_APPS),
      ];
  return candidates.find(isFile) ?? null;
}
