import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SETS = fileURLToPath(new URL('../fixtures/recall', import.meta.url));
const CORPUS = fileURLToPath(new URL('../../../shared/corpus/lessons', import.meta.url));
const TARGETS = { delivered: 0.8, disturbed: 0.1 };

/** Whether a hook's text has the lesson itself, and not just its title. */
function gives(text, id) {
  const whole = text.replace(/^Titles only\..*(?:\n- .*)*/gm, '');
  return whole.includes(`\n- [${id}] `);
}

/**
 * Plays each prompt as the first of a new conversation at a project's root, through the hooks alone. The projects'
 * lesson files are not in this repository. They are looked for in the folder that is given, and in the corpus.
 */
export default function benchmark({ cli, scratch, vault }) {
  const env = { ...process.env, XDG_CACHE_HOME: join(scratch, 'cache') };
  const run = (args, input) =>
    execFileSync(process.execPath, [cli, ...args], { env, input, stdio: 'pipe' }).toString();
  const sourceOf = (project) => [vault, CORPUS].map((folder) => join(folder ?? '', project)).find(existsSync);
  const projects = new Map();
  const open = (file) => {
    const [name, ...path] = file.split('/');
    const root = join(scratch, name);
    if (!projects.has(name)) {
      cpSync(sourceOf(name), root, { recursive: true });
      mkdirSync(join(root, '.obsidian'));
      projects.set(name, JSON.parse(run(['list', '--json', '--vault', root])));
    }
    return { root, lessons: projects.get(name).filter((lesson) => lesson.file === path.join('/')) };
  };
  let conversations = 0;
  const play = (cwd, prompt) => {
    const session_id = `conversation-${conversations++}`;
    return [{ hook_event_name: 'SessionStart' }, { hook_event_name: 'UserPromptSubmit', prompt }].map(
      (event) => {
        const printed = run(['hook', 'claude-code'], JSON.stringify({ session_id, cwd, ...event }));
        return JSON.parse(printed || '{}').hookSpecificOutput?.additionalContext ?? '';
      },
    );
  };

  console.log('\nrecall through the hooks, on model-labelled prompts');
  for (const name of readdirSync(SETS)) {
    const { tasks, unrelated } = JSON.parse(readFileSync(join(SETS, name), 'utf8'));
    if (!tasks.every(({ file }) => sourceOf(file.split('/')[0]))) {
      console.log(`  ${name}: skipped, because its lesson files are absent`);
      continue;
    }
    const results = tasks.map(({ file, prompt, line, alsoRight = [] }) => {
      const { root, lessons } = open(file);
      const right = [line, ...alsoRight].flatMap(
        (at) => lessons.findLast((lesson) => lesson.line <= at) ?? [],
      );
      return play(root, prompt).findIndex((text) => right.some(({ id }) => gives(text, id)));
    });
    const [atStart, withPrompt] = [0, 1].map((moment) => results.filter((each) => each === moment).length);
    const disturbed = unrelated.filter(({ file, prompt }) => play(open(file).root, prompt)[1] !== '').length;
    const isMet =
      atStart + withPrompt >= TARGETS.delivered * tasks.length &&
      disturbed <= TARGETS.disturbed * unrelated.length;
    if (!isMet) process.exitCode = 1;
    console.log(
      `  ${name}: ${atStart + withPrompt} of ${tasks.length} delivered (${atStart} at the start), ` +
        `${disturbed} of ${unrelated.length} unrelated prompts got anything: ${isMet ? 'met' : 'MISSED'}`,
    );
  }
}
