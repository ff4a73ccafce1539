import { findChrome } from './find-chrome.mjs';
import { fail, installMissingDependencies, runNode } from './project.mjs';

const RULE = '!'.repeat(80);
const NO_BROWSER = `
${RULE}
THE BROWSER TESTS DID NOT RUN: neither Chrome nor Chromium was found.
They are the only tests of the plugin's views and forms (test/plugin, test/host).

Install Google Chrome, or on Debian run: sudo apt-get install chromium
For a browser in an unusual place, set CHROME_PATH to the path of its program.
${RULE}`;

const hasBrowser = findChrome() !== null;
const inCi = !['', '0', 'false'].includes(process.env.CI ?? '');
if (!hasBrowser && inCi) fail(`${NO_BROWSER}\nIn CI that is a failure.`);

installMissingDependencies();
const projects = hasBrowser ? [] : ['--project=!browser'];
process.exitCode = runNode(['node_modules/vitest/vitest.mjs', 'run', ...projects, ...process.argv.slice(2)]);
if (!hasBrowser) console.error(NO_BROWSER);
