import fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ADD, blocked, recorded, sharedCases, worksOrDoctorSays } from './cases.mjs';
import { runCases, writeFiles } from './harness.mjs';
import { installed, installFromNpm } from './install.mjs';
import { setUpCases } from './set-up-cases.mjs';
import { checkCounts, idsOf } from './usage-cases.mjs';
import { FLOW, MARK } from './vault.mjs';

const codex = () => installed('codex', 'codex');

/** The default models call every tool from a script. MODEL=gpt-5.5 calls them directly. */
function call(tool, input) {
  if (process.env.MODEL === 'gpt-5.5') return { tool, input };
  return { tool: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}));` };
}
const patch = (...lines) => call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'));
const tools = {
  shell: (cmd, workdir) => call('exec_command', { cmd, workdir }),
  read: (path) => tools.shell(`cat "${path}"`),
  write: (path, content) => patch(`*** Add File: ${path}`, `+${content}`),
  edit: (path, before, after) => patch(`*** Update File: ${path}`, '@@', `-${before}`, `+${after}`),
};

const configure = ({ home }, text) => fs.appendFileSync(join(home, '.codex/config.toml'), `\n${text}\n`);

/** Records the trust that a user gives in Codex, with the hashes that Codex itself lists. */
async function trustHooks(box) {
  const server = box.start(codex(), ['app-server']);
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'harness', version: '1' } } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [box.vault] } });
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks)
      configure(box, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"`);
    break;
  }
  server.stdin.end();
}

const agent = {
  name: 'codex',
  install: (folder) => installFromNpm(folder, '@openai/codex', '0.177.3'),
  anywhere: ['--user'],
  tools,
  async setUp(box) {
    const { trust = 'all' } = box.options;
    box.env.MOCK_KEY = 'dummy';
    const connected = box.has('.codex/config.toml', box.home)
      ? fs.readFileSync(join(box.home, '.codex/config.toml'), 'utf8')
      : '';
    // The sandbox would let it write anywhere in /tmp, where no real vault lies.
    writeFiles(box.home, {
      '.codex/config.toml': `${process.env.MODEL ? `model = "${process.env.MODEL}"` : ''}
model_provider = "mock"
sandbox_mode = "workspace-write"
sandbox_workspace_write.exclude_slash_tmp = true
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
${connected}

[model_providers.mock]
name = "Mock"
base_url = "${box.mock.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

[features]
plugins = false
apps = false
daemon_auto_start = false
`,
    });
    if (trust !== 'nothing')
      configure(box, `[projects.${JSON.stringify(box.vault)}]\ntrust_level = "trusted"`);
    if (trust === 'all') await trustHooks(box);
  },
  prompt: (box, prompt, { cwd, resume, flags = [] }) =>
    box.run(
      process.execPath,
      [codex(), 'exec', '--skip-git-repo-check', ...flags, ...(resume ? ['resume', '--last'] : []), prompt],
      cwd,
    ),
  // The scripted answer before it claims a full context, so the next prompt compacts.
  compact: () => undefined,
  transcripts: (box) => box.find(join(box.home, '.codex/sessions'), /\.jsonl$/),
};

await runCases(agent, [
  ...sharedCases(agent),
  ...setUpCases(agent, { flags: ['--sandbox', 'read-only'] }),
  [
    'workdir',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [tools.shell('touch no-flow', join(box.vault, FLOW))]);
      check(
        'a command with the workflow as its workdir is guarded',
        blocked(turn, 'Touched the flow'),
        `marker made: ${box.has(`${FLOW}/no-flow`)}`,
      );
    },
  ],
  ...['all', 'none'].map((fork_turns) => [
    `sub-agent-${fork_turns}`,
    async (box, check) => {
      const { zone, filler } = await idsOf(box);
      box.mock.script('Child task.', [{ ...tools.shell('touch no-root'), say: `By ${zone}.` }]);
      const collaborate = (tool, input) => ({ namespace: 'collaboration', tool, input });
      const turn = await box.turn('Delegate it.', [
        { ...tools.shell('true'), say: `By ${filler}.` },
        collaborate('spawn_agent', { task_name: 'child', message: 'Child task.', fork_turns }),
        collaborate('wait_agent', { timeout_ms: 60_000 }),
      ]);
      const child = box.mock.requestsFor('Child task.').at(-1);
      if (!child) throw new Error(`No sub-agent ran. ${turn.results}`);
      check('briefed', child.raw.includes(MARK.root));
      check('guarded', blocked({ results: child.results.join() }, 'Touched the root'), child.results);
      await checkCounts(box, check, 'it is a run of its own', {
        zone: [2, 1, 0, 0],
        filler: [2, 1, 0, 0],
        root: [2, 0, 1, 0],
      });
    },
  ]),
  [
    'own-worktree',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [tools.shell('touch no-root')], { flags: ['--worktree'] });
      check('--worktree: briefed', turn.first.includes(MARK.root));
      check('--worktree: command guarded', blocked(turn, 'Touched the root'), turn.results);
    },
    { git: ['.'] },
  ],
  [
    'record-subfolder',
    async (box, check) => {
      const turn = await box.turn(
        'Record it.',
        [tools.shell(ADD.replace('--workflow .', `--workflow ${FLOW}`))],
        { cwd: join(box.vault, FLOW) },
      );
      check("a session in a workflow records in that workflow's ledger", recorded(box, FLOW), turn.results);
    },
    { git: ['.'] },
  ],
  [
    'record-beside-a-writer',
    async (box, check) => {
      const add = ADD.replace('--workflow .', `--workflow ${FLOW}`).replace('by the agent', 'by $WHO $n');
      const loop = (who) => `WHO=${who}; for n in 1 2 3 4 5 6; do ${add} >/dev/null & done; wait`;
      let outside;
      const inside = () => {
        outside = box.run('sh', ['-c', loop('root')]);
        return call('exec_command', { cmd: loop('sandbox'), yield_time_ms: 30_000 });
      };
      const turn = await box.turn('Record them.', [inside], { cwd: join(box.vault, FLOW) });
      await outside;
      const kept = fs
        .readFileSync(join(box.vault, FLOW, 'MISTAKE_LEDGER.md'), 'utf8')
        .match(/^## .*Recorded by.*/gm);
      check('every lesson of both is kept', new Set(kept).size === 12, `${kept?.length}: ${turn.results}`);
    },
    { git: ['.'] },
  ],
  [
    'trusted-before-a-change',
    worksOrDoctorSays(tools, ({ vault }) => {
      const file = join(vault, '.codex/hooks.json');
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('"timeout": 10', '"timeout": 20'));
    }),
  ],
  ['invalid-setting', worksOrDoctorSays(tools), { files: { '.codex/hooks.json': '{"$schema": "x"}' } }],
  ['project-untrusted', worksOrDoctorSays(tools), { trust: 'nothing' }],
  ['hooks-untrusted', worksOrDoctorSays(tools), { trust: 'project' }],
  ['feature-off', worksOrDoctorSays(tools, (box) => box.run(codex(), ['features', 'disable', 'hooks']))],
]);
