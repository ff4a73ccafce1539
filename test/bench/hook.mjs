import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { syntheticLessons } from './support/lessons.mjs';
import { printRatio, printTimes } from './support/report.mjs';
import { interleave, timeProcess } from './support/timing.mjs';
import { writeVault } from './support/vaults.mjs';

const TARGETS = { action: 1.8, prompt: 8 };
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

/** A turn of Claude Code's with 20 tool calls, whose results take 200 KB. */
function turnInTranscript() {
  const line = (type, block) =>
    `${JSON.stringify({ type, timestamp: new Date().toISOString(), message: { content: [block] } })}\n`;
  return (
    line('assistant', { type: 'text', text: 'Now the next file.' }) +
    line('assistant', { type: 'tool_use', name: 'Read', input: { file_path: 'a.md' } }) +
    line('user', { type: 'tool_result', content: 'Some text.'.repeat(1000) })
  ).repeat(20);
}

/** A hook as a whole process with recording on, beside a Node that does nothing. */
export default async function benchmark({ cli, scratch, rounds }) {
  const root = writeVault(join(scratch, 'vault'), ledgers());
  const cwd = join(root, 'Workflow 250');
  // The index takes no file that has only just been written.
  await sleep(2500);
  let count = 0;
  /** With `isNew`, each round is a new conversation. Otherwise the first round, which is dropped, has had its lessons. */
  const hook =
    (event, { exit = 0, isNew = false, hasIndex = true } = {}) =>
    () =>
      timeProcess([process.execPath, cli, 'hook', 'claude-code', '--vault', root], {
        input: JSON.stringify({ session_id: isNew ? `new-${count++}` : 'going-on', cwd, ...event }),
        exits: [exit],
        env: { XDG_CACHE_HOME: join(scratch, hasIndex ? 'cache' : `cache-${count++}`) },
      });
  const using = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });
  const atRoot = (prompt) => ({ hook_event_name: 'UserPromptSubmit', cwd: root, prompt });
  const { title, fix } = syntheticLessons(LESSONS)[LESSONS / 2];
  const fitting = atRoot(`Please look into ${title} for this week, and mind ${fix}`);
  const bareStart = () => timeProcess([process.execPath, '-e', '0']);

  const transcript_path = join(scratch, 'transcript.jsonl');
  const stop = hook({ hook_event_name: 'Stop', last_assistant_message: 'Done.', transcript_path });

  const report = (heading, { 'node -e 0': bare, ...hooks }) => {
    printTimes(heading, { 'node -e 0': bare, ...hooks });
    for (const [name, { wall }] of Object.entries(hooks))
      printRatio(`${name} / node -e 0`, wall / bare.wall, TARGETS[name.split(',')[0]]);
  };
  const indexed = {
    'node -e 0': bareStart,
    'action, a command that passes': hook(using('Bash', { command: 'git status --short' })),
    'action, a command that is blocked': hook(using('Bash', { command: 'publish --force' }), { exit: 2 }),
    'action, a write': hook(using('Write', { file_path: join(cwd, 'a.md'), content: 'Text.' })),
    'action, a read': hook(using('Read', { file_path: join(cwd, 'a.md') })),
    'a command that covers every workflow': hook({ ...using('Bash', { command: 'git add .' }), cwd: root }),
    'entering a workflow': hook(using('Read', { file_path: join(cwd, 'a.md') }), { isNew: true }),
    'prompt, unrelated': hook(atRoot('Suggest a name for my cat, something short and friendly.')),
    'prompt, with lessons': hook(fitting, { isNew: true }),
    'start in a workflow': hook({ hook_event_name: 'SessionStart' }, { isNew: true }),
    'the end of an answer': () => {
      fs.appendFileSync(transcript_path, turnInTranscript());
      return stop();
    },
  };
  report(
    `hook on ${LESSONS} synthetic lessons in ${WORKFLOWS} workflows`,
    await interleave(indexed, rounds * ROUNDS_FACTOR),
  );
  const { stdout } = spawnSync(process.execPath, [cli, 'usage', '--vault', root, '--json'], {
    maxBuffer: Infinity,
  });
  if (!JSON.parse(stdout).some(({ delivered, blocked }) => delivered > 0 && blocked > 0))
    throw new Error('The hooks recorded nothing, so these times leave recording out.');
  const unindexed = {
    'node -e 0': bareStart,
    'the first action': hook(using('Bash', { command: 'git status --short' }), { hasIndex: false }),
    'the first prompt': hook(fitting, { hasIndex: false }),
  };
  report('the same, with no index yet', await interleave(unindexed, rounds, { warmUp: false }));
}
