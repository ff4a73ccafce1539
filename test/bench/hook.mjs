import { join } from 'node:path';
import { syntheticLessons } from './support/lessons.mjs';
import { printRatio, printTimes } from './support/report.mjs';
import { interleave, timeProcess } from './support/timing.mjs';
import { writeVault } from './support/vaults.mjs';

const GUARD_TARGET = 3;
const LESSONS = 10_000;
const WORKFLOWS = 500;
/** A start of Node is short and uneven, so it needs more rounds than the rest. */
const ROUNDS_FACTOR = 5;

const guard = (word) =>
  `**Guard:** block command \`${word}\\s+--force\`\n- stops: \`${word} --force\`\n- allows: \`${word}\`\n\n`;

/** Every workflow is at the top, and two of its lessons have a guard. */
function ledgers() {
  const files = { '.obsidian/app.json': '{}' };
  syntheticLessons(LESSONS).forEach(({ title, wentWrong, cause, fix }, at) => {
    const path = `Workflow ${at % WORKFLOWS}/MISTAKE_LEDGER.md`;
    files[path] ??= '# Mistake Ledger\n\n';
    files[path] +=
      `## 2026-03-01: ${title}\n\n**Task:** Run it.\n\n**What went wrong:** ${wentWrong}\n\n` +
      `**Confirmed cause:** ${cause}\n\n**Verified fix:** ${fix}\n\n**When this applies:** Always.\n\n` +
      `**Recheck or retire:** In a year.\n\n${['deploy', 'publish'].map(guard)[Math.floor(at / WORKFLOWS)] ?? ''}`;
  });
  return files;
}

/** A hook as a whole process, beside a Node that does nothing. */
export default async function benchmark({ cli, scratch, rounds }) {
  const cwd = join(writeVault(scratch, ledgers()), 'Workflow 250');
  const hook = (event, exit) => () =>
    timeProcess([process.execPath, cli, 'hook', 'claude-code'], {
      input: JSON.stringify({ cwd, ...event }),
      exits: [exit],
    });
  const running = (command) => ({
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  });
  const { 'node -e 0': bare, ...hooks } = await interleave(
    {
      'node -e 0': () => timeProcess([process.execPath, '-e', '0']),
      'guard, passing': hook(running('git status --short'), 0),
      'guard, blocking': hook(running('publish --force'), 2),
      'ordinary prompt': hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Send the report.' }, 0),
      briefing: hook({ hook_event_name: 'SessionStart' }, 0),
    },
    rounds * ROUNDS_FACTOR,
  );

  printTimes(`hook on ${LESSONS} synthetic lessons in ${WORKFLOWS} workflows`, {
    'node -e 0': bare,
    ...hooks,
  });
  for (const [name, { wall }] of Object.entries(hooks))
    printRatio(`${name} / node -e 0`, wall / bare.wall, name.startsWith('guard') ? GUARD_TARGET : null);
}
