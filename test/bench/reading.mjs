import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SETS = fileURLToPath(new URL('../fixtures/reading', import.meta.url));
const TOLERANCE = 0.15;

/**
 * Counts the lessons that `list` finds in public files, each alone in a vault. The files are not in this repository.
 * They are looked for in the folder that is given, as OWNER__NAME/PATH.
 */
export default function benchmark({ cli, scratch, vault }) {
  console.log('\nreading public files, against model-labelled counts');
  for (const name of readdirSync(SETS)) {
    const [, ...rows] = readFileSync(join(SETS, name), 'utf8').trim().split('\n');
    const files = rows.map((row) => {
      const [repository, , path, lessons] = row.split('\t');
      return { project: repository.replace('/', '__'), path, lessons: Number(lessons) };
    });
    if (!vault || !files.every(({ project, path }) => existsSync(join(vault, project, path)))) {
      console.log(`  ${name}: skipped, because its lesson files are absent`);
      continue;
    }
    const misses = files.flatMap(({ project, path, lessons }) => {
      const root = join(scratch, name, project);
      mkdirSync(join(root, '.obsidian'), { recursive: true });
      cpSync(join(vault, project, path), join(root, path));
      const args = [cli, 'list', '--status', 'all', '--json', '--vault', root];
      const found = JSON.parse(
        execFileSync(process.execPath, args, { stdio: 'pipe', maxBuffer: 1e9 }),
      ).length;
      return Math.abs(found - lessons) <= TOLERANCE * lessons ? [] : `${project}: ${found}, not ${lessons}`;
    });
    console.log(`  ${name}: ${files.length - misses.length} of ${files.length} are within 15%`);
    for (const miss of misses) console.log(`    ${miss}`);
  }
}
