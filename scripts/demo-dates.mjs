import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const DAY = 86_400_000;
/** The time at which the demo's last nightly run ended, as its files are written. */
const WRITTEN_AT = Date.parse('2026-03-14T03:00:00Z');

/**
 * Moves every date in the demo's notes, and in their file names, so that its logs end last night.
 * @param {string} folder A fresh copy of the demo vault.
 * @param {Date} now
 */
export function shiftDemoDates(folder, now) {
  const shift = Math.floor((now.getTime() - WRITTEN_AT) / DAY) * DAY;
  /** @param {string} text */
  const shifted = (text) =>
    text.replace(/(20\d\d)(-?)(\d\d)\2(\d\d)/g, (_, year, dash, month, day) =>
      new Date(Date.UTC(year, month - 1, day) + shift).toISOString().slice(0, 10).replaceAll('-', dash),
    );

  /** @type {Map<string, string>} */
  const moved = new Map();
  // The latest year comes first, because a year log lists its newest block first.
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort().reverse()) {
    if (!statSync(join(folder, name)).isFile()) continue;
    const text = shifted(readFileSync(join(folder, name), 'utf8'));
    rmSync(join(folder, name));
    if (!/^Logs.\d{4}\.md$/.test(name)) {
      moved.set(shifted(name), text);
      continue;
    }
    // A block goes to the log of the year that it now falls in.
    for (const block of text.split(/^(?=## )/m)) {
      const year = /^## \[(\d{4})/.exec(block)?.[1];
      if (year) moved.set(`Logs/${year}.md`, (moved.get(`Logs/${year}.md`) ?? `# ${year}\n\n`) + block);
    }
  }
  for (const [name, text] of moved) {
    writeFileSync(join(folder, name), text);
  }
}
