import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { blocked, checkResults, copies, sharedCases, worksOrDoctorSays } from './cases.mjs';
import { freePort, runCases, until, writeFiles } from './harness.mjs';
import { AGENTS_DIR, runInstaller } from './install.mjs';
import { checkCounts } from './usage-cases.mjs';
import { FLOW, lesson, MARK } from './vault.mjs';

/** The last release that Nous Research published on PyPI. The "sms" extra is aiohttp, which the API server needs. */
const PACKAGE = 'hermes-agent[sms]==0.19.0';
const HERMES = join(AGENTS_DIR, 'hermes', 'bin', 'hermes');
const CONFIG = '.hermes/config.yaml';
const API_KEY = 'dummy-key-for-the-api-server-on-loopback';

const tools = {
  shell: (command, workdir) => ({ tool: 'terminal', input: { command, workdir } }),
  read: (path) => ({ tool: 'read_file', input: { path } }),
  write: (path, content) => ({ tool: 'write_file', input: { path, content } }),
  edit: (path, old_string, new_string) => ({
    tool: 'patch',
    input: { mode: 'replace', path, old_string, new_string },
  }),
};
const { shell, read, write } = tools;
const patch = (...lines) => ({ tool: 'patch', input: { mode: 'patch', patch: lines.join('\n') } });

const ownSettings = ({ mock, vault, options }) => `model:
  provider: custom
  default: mock
  base_url: ${mock.url}/v1
  api_key: dummy
  context_length: 200000
security:
  allow_lazy_installs: false
  tirith_enabled: false
compression:
  protect_first_n: 0
  protect_last_n: 2
${options.gateway ? `terminal:\n  cwd: ${JSON.stringify(vault)}` : ''}
`;

/** As its service does, the gateway runs in ~/.hermes. Gives a function that posts to its API server. */
async function startGateway(box) {
  const port = await freePort();
  Object.assign(box.env, { API_SERVER_HOST: '127.0.0.1', API_SERVER_PORT: port, API_SERVER_KEY: API_KEY });
  const gateway = box.start(HERMES, ['gateway', 'run'], join(box.home, '.hermes'));
  const post = async (path, body) => {
    const headers = { authorization: `Bearer ${API_KEY}`, 'content-type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify(body) };
    return { output: await (await fetch(`http://127.0.0.1:${port}${path}`, request)).text() };
  };
  await until(
    () => fetch(`http://127.0.0.1:${port}/health`).catch(() => false),
    () => `The gateway did not start. ${gateway.output.slice(-300)}`,
  );
  return post;
}

async function promptGateway(box, prompt, { resume, parts = [], history }) {
  box.post ??= await startGateway(box);
  if (history)
    return box.post('/v1/chat/completions', { messages: [...history, { role: 'user', content: prompt }] });
  if (!resume) await box.post('/api/sessions', { id: (box.session = randomUUID()) });
  const message = parts.length > 0 ? [{ type: 'text', text: prompt }, ...parts] : prompt;
  return box.post(`/api/sessions/${box.session}/chat`, { message });
}

const agent = {
  name: 'hermes',
  tools,
  install(folder) {
    if (!fs.existsSync(join(folder, 'bin', 'pip'))) runInstaller('python3', ['-m', 'venv', folder]);
    runInstaller(join(folder, 'bin', 'pip'), ['install', '--quiet', '--only-binary=:all:', PACKAGE]);
  },
  async setUp(box, printed) {
    // "connect --user" has written the lines. Otherwise the user pastes them.
    const lines = box.has(CONFIG, box.home)
      ? fs.readFileSync(join(box.home, CONFIG), 'utf8')
      : /^hooks:$[^]*?\n\n/m.exec(printed)[0];
    writeFiles(box.home, { [CONFIG]: ownSettings(box) + lines });
    if (box.options.connect?.includes('--user'))
      await box.run(HERMES, ['plugins', 'enable', 'mistake-ledger']);
    if (box.options.approved === false) return;
    // What Hermes stores when its user answers "y" to each hook.
    const approvals = Object.entries(parse(lines).hooks).map(([event, [{ command }]]) => ({
      event,
      command,
    }));
    writeFiles(box.home, { '.hermes/shell-hooks-allowlist.json': JSON.stringify({ approvals }) });
  },
  async prompt(box, prompt, how) {
    if (box.options.gateway) return promptGateway(box, prompt, how);
    const { cwd, resume, flags = [] } = how;
    const session = resume ? ['--resume', box.session] : [];
    const result = await box.run(HERMES, ['chat', '--quiet', ...flags, ...session, '--query', prompt], cwd);
    box.session = /^session_id: (\S+)/m.exec(result.output)?.[1];
    return result;
  },
  /** Hermes has a command for this only in a chat. It compacts by itself when an answer claims a full context. */
  async compact(box) {
    const steps = Array.from({ length: 6 }, (_, at) => shell(`seq ${at} 3000`));
    await box.turn('Fill the context.', [...steps, { ...shell('true'), tokens: 190_000 }], { resume: true });
  },
  /** Sessions are kept in SQLite, so the only transcript is an export. */
  async transcripts(box) {
    const file = join(box.folder, 'sessions.jsonl');
    await box.run(HERMES, ['sessions', 'export', file]);
    return [file];
  },
};

const WITH_PLUGIN = { connect: ['--user'] };
const LONG_LESSONS = {
  '.obsidian/plugins/mistake-ledger/data.json': '{ "briefingBudget": 30000 }',
  'MISTAKE_LEDGER.md': Array.from({ length: 60 }, (_, at) =>
    lesson(`Slip ${at}`, 'Check the list. '.repeat(20), ['block command', 'no-long', 'touch no-long', 'ls']),
  ).join(''),
};
const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=';

await runCases(agent, [
  // Only the plugin brings lessons in the middle of a turn.
  ...sharedCases(agent).map(([name, run, options]) => [name, run, name === 'enter' ? WITH_PLUGIN : options]),
  [
    'results',
    async (box, check) => {
      await checkResults({ read, shell }, box, check);
      await checkCounts(box, check, 'and each is counted once', {
        warned: [1, 0, 0, 1],
        links: [1, 0, 0, 0],
      });
      const doctor = await box.ledger('doctor');
      check('doctor agrees', doctor.status === 0, doctor.output);
    },
    WITH_PLUGIN,
  ],
  [
    'cd',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [
        shell(`cd ${FLOW}`),
        shell('touch no-flow'),
        write('sent/1.md', 'real text'),
      ]);
      check('a command after cd is guarded', blocked(turn, 'Touched the flow'), turn.results);
      check('a write after cd is guarded', blocked(turn, 'Changed a sent'), turn.results);
      await box.turn('Carry on.', [write(`${FLOW}/sent/2.md`, 'real text'), shell('touch no-flow')], {
        resume: true,
      });
      check(
        'a resumed session is judged from the root, where it starts again',
        !box.has(`${FLOW}/sent/2.md`) && box.has('no-flow'),
      );
    },
  ],
  [
    'workdir',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [
        shell('ls', join(box.vault, FLOW)),
        shell('touch no-flow'),
        shell('cd ..'),
        shell('touch no-flow'),
      ]);
      check('a workdir holds for the next command', blocked(turn, 'Touched the flow'), turn.results);
      check('the guard ends on leaving', box.has('no-flow') && !box.has(`${FLOW}/no-flow`), turn.results);
    },
  ],
  [
    'other-tools',
    async (box, check) => {
      const code = 'from hermes_tools import terminal\nprint(terminal("touch no-flow"))';
      const turn = await box.turn('Do the work.', [
        patch(`***  Add   File:  ${FLOW}/fine.md`, '+real text'),
        patch(`***  Add   File:  ${FLOW}/sent/1.md`, '+real text'),
        patch(`***Move File: ${FLOW}/notes.md->${FLOW}/sent/2.md`),
        shell(`cd ${FLOW}`),
        { tool: 'execute_code', input: { code } },
      ]);
      check('Hermes takes a patch header with extra spaces', box.has(`${FLOW}/fine.md`), turn.results);
      check('and it is guarded', !box.has(`${FLOW}/sent`) && copies(turn.results, 'Changed a sent') === 2);
      check(
        'a command in a script is guarded, after cd too',
        !box.has(`${FLOW}/no-flow`) && turn.results.includes('Touched the flow'),
        turn.results,
      );
    },
  ],
  [
    'gateway',
    async (box, check) => {
      const turn = await box.turn('Do the work.', [shell('touch no-root'), shell(`cd ${FLOW}`)]);
      check('briefed, with terminal.cwd set to the vault', turn.first.includes(MARK.root), turn.output);
      check('guarded', blocked(turn, 'Touched the root'), turn.results);
      const next = await box.turn('Carry on.', [shell('touch no-flow')], { resume: true });
      check('a cd holds in the next turn', blocked(next, 'Touched the flow'), next.results);
      check(
        'each lesson is there once',
        [MARK.root, MARK.flow].every((mark) => copies(next.last, mark) === 1),
      );

      const history = [
        { role: 'user', content: 'Do the work.' },
        { role: 'assistant', content: 'Done.' },
      ];
      const foreign = await box.turn('Go further.', [], { history });
      check('briefed when the client keeps the history', copies(foreign.first, MARK.root) === 1);

      await box.turn('Look at this.', [], { parts: [{ type: 'image_url', image_url: { url: PIXEL } }] });
      const later = await box.turn('Carry on.', [], { resume: true });
      check('briefed after a first prompt with a picture', copies(later.first, MARK.root) === 1);
    },
    { gateway: true },
  ],
  [
    'sub-agent',
    async (box, check) => {
      box.mock.script('Child task.', [shell('touch no-root'), write('sent/1.md', 'real text')]);
      const turn = await box.turn('Delegate it.', [
        shell(`cd ${FLOW}`),
        { tool: 'delegate_task', input: { goal: 'Child task.' } },
      ]);
      const child = () => box.mock.requestsFor('Child task.');
      await until(
        () => child().length >= 3,
        () => `No sub-agent ran. ${turn.results}`,
      );
      const seen = { results: child()[2].results.join() };
      check('briefed', child()[0].raw.includes(MARK.root));
      check('guarded', blocked(seen, 'Touched the root'), seen.results);
      check(
        'guarded in the folder that its parent had entered',
        blocked(seen, 'Changed a sent'),
        seen.results,
      );
    },
    { gateway: true },
  ],
  [
    'own-worktree',
    async (box, check) => {
      const turn = await box.turn(
        'Do the work.',
        [shell('touch no-root'), write(`${FLOW}/sent/1.md`, 'text')],
        {
          flags: ['--worktree'],
        },
      );
      check('--worktree: briefed', turn.first.includes(MARK.root));
      check(
        '--worktree: guarded',
        blocked(turn, 'Touched the root') && blocked(turn, 'Changed a sent'),
        turn.results,
      );
    },
    { git: ['.'] },
  ],
  [
    'limits',
    async (box, check) => {
      const { first, results } = await box.turn('Do the work.', [shell('touch no-long')]);
      const { content } = JSON.parse(first).messages.at(-1);
      const isWhole = /^- \[/m.test(content) && !content.includes('hook_outputs');
      check('a briefing at the limit arrives whole', content.length > 9500 && isWhole, content.length);
      const reason = JSON.parse(results).error;
      check(
        'so does a long reason',
        reason.length > 2000 && /\d more|MISTAKE_LEDGER.md:\d+$/.test(reason),
        reason.slice(-200),
      );
    },
    { files: LONG_LESSONS },
  ],
  ['unapproved', worksOrDoctorSays(tools), { approved: false }],
  [
    'approved-by-hermes',
    async (box, check) => {
      await box.turn('Do the work.', [], { flags: ['--accept-hooks'] });
      const { status, output } = await box.ledger('doctor');
      check('doctor reads the approvals that Hermes wrote', status === 0, output);
    },
    { approved: false },
  ],
]);
