import { join } from 'node:path';
import { ADD, blocked, recorded, sharedCases, worksOrDoctorSays } from './cases.mjs';
import { evidenceCases } from './evidence-cases.mjs';
import { runCases, writeFiles } from './harness.mjs';
import { installed, installFromNpm, runInstaller } from './install.mjs';
import { setUpCases } from './set-up-cases.mjs';
import { checkCounts, idsOf } from './usage-cases.mjs';
import { FLOW, MARK } from './vault.mjs';

/** What a user would approve by hand. */
const APPROVED = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Monitor'];

const tools = {
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: 'Edit',
    input: { file_path, old_string, new_string },
  }),
};

const agent = {
  name: 'claude-code',
  install(folder) {
    const name = '@anthropic-ai/claude-code';
    installFromNpm(folder, name, '2.1.358');
    // The package's own install script only links this platform's program into place.
    runInstaller(process.execPath, [join(folder, 'node_modules', name, 'install.cjs')]);
  },
  anywhere: ['--user'],
  tools,
  setUp: ({ env, mock }) =>
    Object.assign(env, {
      ANTHROPIC_BASE_URL: mock.url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
  prompt: (box, prompt, { cwd, resume, flags = APPROVED }) =>
    box.run(
      installed('claude-code', 'claude'),
      ['-p', prompt, ...(resume ? ['--continue'] : []), ...flags],
      cwd,
    ),
  compact: (box) => agent.prompt(box, '/compact', { resume: true }),
  transcripts: (box) => box.find(join(box.home, '.claude/projects'), /\.jsonl$/),
};

await runCases(agent, [
  ...sharedCases(agent),
  ...evidenceCases(agent),
  ...setUpCases(agent, { flags: ['--permission-mode', 'acceptEdits'] }),
  [
    'cd-stays',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [tools.shell(`cd ${FLOW}`), tools.shell('touch no-flow')]);
      check('a command after a separate cd is guarded', blocked(turn, 'Touched the flow'), turn.results);
    },
  ],
  [
    'monitor',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [
        { tool: 'ToolSearch', input: { query: 'select:Monitor' } },
        { tool: 'Monitor', input: { command: 'touch no-root', description: 'Watch', timeout_ms: 5000 } },
        tools.shell('sleep 1'),
      ]);
      check(
        "the Monitor tool's command is guarded",
        blocked(turn, 'Touched the root'),
        `marker made: ${box.has('no-root')}`,
      );
    },
  ],
  [
    'sub-agent',
    async (box, check) => {
      const { zone } = await idsOf(box);
      box.mock.script('Child task.', [
        { ...tools.shell('touch no-root'), say: `By ${zone}.` },
        tools.shell('sleep 0.5'),
      ]);
      const input = {
        description: 'Child',
        prompt: 'Child task.',
        subagent_type: 'general-purpose',
        run_in_background: false,
      };
      await box.turn('Delegate it.', [{ tool: 'Agent', input }]);
      const child = box.mock.requestsFor('Child task.').at(-1);
      check('briefed', child.raw.includes(MARK.root));
      check('guarded', blocked({ results: child.results.join() }, 'Touched the root'), child.results);
      await checkCounts(box, check, 'it is a run of its own', { zone: [2, 1, 0, 0], root: [2, 0, 1, 0] });
    },
  ],
  ...[
    ['own-worktree', ['.']],
    ['own-worktree-no-copy', ['.', ':!.mistake-ledger'], agent.anywhere],
  ].map(([name, git, connect]) => [
    name,
    async (box, check) => {
      const tree = join(box.vault, '.claude/worktrees/side');
      const steps = [tools.shell('touch no-root'), tools.write(join(tree, FLOW, 'sent/1.md'), 'real text')];
      const turn = await box.turn('Do the work.', steps, { flags: [...APPROVED, '--worktree', 'side'] });
      check('--worktree: briefed', turn.first.includes(MARK.root));
      check('--worktree: command guarded', blocked(turn, 'Touched the root'), turn.results);
      check('--worktree: write guarded', blocked(turn, 'Changed a sent'), turn.results);
    },
    { git, connect },
  ]),
  [
    'enter-worktree',
    async (box, check) => {
      const tree = join(box.vault, '.claude/worktrees/side');
      const turn = await box.turn('Do the work.', [
        { tool: 'EnterWorktree', input: { name: 'side' } },
        tools.shell('touch no-root'),
        tools.write(join(tree, FLOW, 'sent/1.md'), 'real text'),
        tools.shell(`cd ${FLOW} && touch no-flow`),
      ]);
      check('vault guard holds', blocked(turn, 'Touched the root'), turn.results);
      check(
        "workflow's path guard holds",
        blocked(turn, 'Changed a sent'),
        `file made: ${box.has(`${FLOW}/sent/1.md`, tree)}`,
      );
      check(
        "workflow's command guard holds",
        blocked(turn, 'Touched the flow'),
        `marker made: ${box.has(`${FLOW}/no-flow`, tree)}`,
      );
    },
    { git: ['.'] },
  ],
  [
    'record-unattended',
    async (box, check) => {
      const steps = [{ tool: 'Skill', input: { skill: 'mistake-ledger' } }, tools.shell(ADD)];
      const turn = await box.turn('Record it.', steps, { flags: ['--permission-mode', 'acceptEdits'] });
      check('the skill loads', turn.last.includes('When something goes wrong'), turn.results);
      check('its command is permitted', recorded(box), turn.results);
    },
    { connect: ['--allow-recording'] },
  ],
  [
    'user-disabled',
    worksOrDoctorSays(tools, (box) =>
      writeFiles(box.home, { '.claude/settings.json': '{"disableAllHooks":true}' }),
    ),
  ],
  [
    'invalid-setting',
    worksOrDoctorSays(tools),
    { files: { '.claude/settings.json': '{"permissions":{"allow":"Bash"}}' } },
  ],
]);
