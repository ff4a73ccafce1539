import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { incident, MARKERS, rows } from '../../support/conflicts.ts';
import { ledger } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const [LEDGER, INCIDENTS] = ['My work/MISTAKE_LEDGER.md', 'Fleet/incidents.md'];
const [BASE, ALPHA, BETA] = ['Base', 'Alpha', 'Beta'].map((title) => ({ title, fix: `Fix ${title}.` }));
const OLD = incident(1, 'Base');
const clashing = (name) => ({ [INCIDENTS]: rows(OLD, incident(2, name)) });

/** A repository on the branch `main`, with a vault in `folder`. */
function makeRepository(files, folder = '') {
  const { root: top } = makeVault();
  const root = join(top, folder);
  const env = {
    GIT_CONFIG_GLOBAL: join(top, 'none'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
  };
  const git = (...args) =>
    spawnSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: top,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    });
  const commit = (texts) => {
    for (const [path, text] of Object.entries(texts)) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      fs.writeFileSync(join(root, path), text);
    }
    git('add', '-A');
    git('commit', '-qm', 'Work');
  };
  git('init', '-qb', 'main');
  commit({ '.obsidian/app.json': '{}', ...files });
  return {
    top,
    git,
    commit,
    read: (path) => fs.readFileSync(join(root, path), 'utf8'),
    cli: (...args) => runCli(args, { cwd: root, env }),
    /** Commits `ours` on main, and each of `theirs` on the branch `other`. */
    diverge(ours, ...theirs) {
      git('checkout', '-qb', 'other');
      theirs.forEach(commit);
      git('checkout', '-q', 'main');
      commit(ours);
    },
  };
}

async function connected(files, folder) {
  const repository = makeRepository(files, folder);
  const { exit, stderr } = await repository.cli('connect', 'git');
  expect(exit, stderr).toBe(0);
  repository.commit({});
  return repository;
}

/** The id of the incident that says this. */
const idOf = (text, what) => new RegExp(`id: (\\S+)\\n.*\\n.*\\nwhat: ${what}`).exec(text)[1];

describe.each([
  ['merge', ['merge', '--no-edit', 'other']],
  ['rebase', ['rebase', 'main', 'other']],
])('git %s', (_name, command) => {
  it.each(['', "Bob's 100% vault"])(
    'needs no help in the vault %j, also for a file that both added',
    async (folder) => {
      const { diverge, git, read } = await connected({ [LEDGER]: ledger(BASE) }, folder);
      const side = (lesson) => ({ [LEDGER]: ledger(BASE, lesson), 'New/MISTAKE_LEDGER.md': ledger(lesson) });
      diverge(side(ALPHA), side(BETA));
      expect(git(...command)).toMatchObject({ status: 0 });
      expect([read(LEDGER), read('New/MISTAKE_LEDGER.md')]).toEqual([
        ledger(BASE, ALPHA, BETA),
        ledger(ALPHA, BETA),
      ]);
    },
  );

  it('corrects the mentions in another file that both sides changed', async () => {
    const { diverge, git, read } = await connected({ [INCIDENTS]: OLD }, 'Vault');
    const cited = (lesson, number) => ({ ...lesson, lines: [`**Source:** incident-000${number}`] });
    const side = (lesson) => ({ ...clashing(lesson.title), [LEDGER]: ledger(cited(lesson, 2)) });
    diverge(side(ALPHA), side(BETA));
    expect(git(...command)).toMatchObject({ status: 0 });
    expect(idOf(read(INCIDENTS), 'Beta')).toBe('incident-0003');
    expect(read(LEDGER)).toBe(ledger(cited(ALPHA, 2), cited(BETA, 3)));
  });

  it('renumbers the entry that no other note mentions, even in a later commit', async () => {
    const { diverge, git, read } = await connected({ [INCIDENTS]: OLD });
    diverge(clashing('Alpha'), clashing('Beta'), { 'Note.md': 'See incident-0002.\n' });
    expect(git(...command)).toMatchObject({ status: 0 });
    expect(['Alpha', 'Beta'].map((what) => idOf(read(INCIDENTS), what))).toEqual([
      'incident-0003',
      'incident-0002',
    ]);
  });

  it('stops when both entries are mentioned out of its reach, and resolve then corrects the right note', async () => {
    const { cli, diverge, git, read } = await connected({ [INCIDENTS]: OLD }, 'Vault');
    const mention = 'See incident-0002.\n';
    diverge(
      { [INCIDENTS]: rows(incident(2, 'Alpha'), OLD), 'A.md': mention },
      { ...clashing('Beta'), 'B.md': mention },
    );
    expect(git(...command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('mistake-ledger resolve'),
    });
    expect(await cli('resolve')).toMatchObject({ exit: 0, stderr: '' });
    expect(read(INCIDENTS)).toBe(rows(incident(2, 'Alpha'), OLD, incident(3, 'Beta')));
    expect([read('A.md'), read('B.md')]).toEqual([mention, 'See incident-0003.\n']);
  });

  it('keeps both versions of a field, and says so', async () => {
    const { diverge, git, read } = await connected({ [LEDGER]: ledger({}) });
    diverge({ [LEDGER]: ledger({ fix: 'Ours.' }) }, { [LEDGER]: ledger({ fix: 'Theirs.' }) });
    expect(git(...command)).toMatchObject({ status: 0, stderr: expect.stringContaining('Both versions') });
    expect(read(LEDGER)).toBe(
      ledger({ fix: 'Ours.\n\n**Other version:** Verified fix\n```\n**Verified fix:** Theirs.\n```' }),
    );
  });
});

it('rebases onto commits from before the driver was connected', async () => {
  const { cli, commit, diverge, git, read } = makeRepository({ [LEDGER]: ledger(BASE) });
  diverge({ [LEDGER]: ledger(BASE, ALPHA) }, { [LEDGER]: ledger(BASE, BETA) });
  git('checkout', '-q', 'other');
  await cli('connect', 'git');
  commit({});
  expect(git('rebase', 'main')).toMatchObject({ status: 0 });
  expect(read(LEDGER)).toBe(ledger(BASE, ALPHA, BETA));
});

it.each([
  ['a clone that lacks the driver', ({ git }) => git('config', '--remove-section', 'merge.mistake-ledger')],
  [
    'a driver whose program is gone',
    ({ top }) => fs.rmSync(join(top, '.git/mistake-ledger'), { recursive: true }),
  ],
])('%s gets markers around both sides, and doctor says why', async (_name, damage) => {
  const repository = await connected({ [LEDGER]: ledger(BASE) });
  const { cli, diverge, git, read } = repository;
  const driverCheck = async () => JSON.parse((await cli('doctor', '--json')).stdout).checks.at(-1);
  expect(await driverCheck()).toMatchObject({ check: 'git', problems: [] });
  damage(repository);
  expect((await driverCheck()).problems[0].message).toContain('connect git');
  diverge({ [LEDGER]: ledger(BASE, ALPHA) }, { [LEDGER]: ledger(BASE, BETA) });
  expect(git('merge', 'other').status).toBe(1);
  expect(read(LEDGER)).toMatch(MARKERS);
  await cli('resolve', LEDGER);
  expect(read(LEDGER)).toBe(ledger(BASE, ALPHA, BETA));
});

it('resolve takes the base from git, so an entry that one side removed stays removed', async () => {
  const { cli, diverge, git, read } = makeRepository({ [LEDGER]: ledger(BASE, ALPHA) });
  diverge({ [LEDGER]: ledger(BASE) }, { [LEDGER]: ledger(BASE, ALPHA, BETA) });
  git('merge', 'other');
  const marked = read(LEDGER);
  expect(JSON.parse((await cli('resolve', '--dry-run', '--json')).stdout)).toMatchObject({
    resolved: [LEDGER],
  });
  expect(read(LEDGER)).toBe(marked);
  await cli('resolve');
  expect(read(LEDGER)).toBe(ledger(BASE, BETA));
});

it('resolve settles a file that one side deleted, and names what git still waits for', async () => {
  const { cli, commit, git, read } = makeRepository({ [LEDGER]: ledger(BASE), 'Note.md': 'a\n' });
  git('checkout', '-qb', 'other');
  git('rm', LEDGER);
  commit({ 'Note.md': 'b\n' });
  git('checkout', '-q', 'main');
  commit({ [LEDGER]: ledger(BASE, ALPHA), 'Note.md': 'c\n' });
  git('merge', 'other');
  const { stdout } = await cli('resolve');
  expect(read(LEDGER)).toBe(ledger(ALPHA));
  expect(stdout).toMatch(/still waiting.*Note\.md/s);
  expect(stdout).not.toContain('continue');
});

it('resolve settles a conflict that lies wholly inside a script', async () => {
  const script = (line) => ({ [LEDGER]: ledger({ fix: `Run:\n\n\`\`\`sh\n${line}\n\`\`\`` }) });
  const { cli, diverge, git, read } = makeRepository(script('base'));
  diverge(script('one'), script('two'));
  git('merge', 'other');
  await cli('resolve');
  expect(read(LEDGER)).not.toMatch(MARKERS);
  expect(read(LEDGER)).toMatch(/```sh\none\n```[^]*```sh\ntwo\n```/);
});

it('connect git is done once, and disconnect git leaves what was there before', async () => {
  const { cli, read, top } = makeRepository({ '.gitattributes': '*.png binary\r\n' });
  const state = () => [read('.gitattributes'), read('.git/config'), fs.readdirSync(join(top, '.git/info'))];
  const changes = async (...args) => JSON.parse((await cli(...args, '--json')).stdout).changes;
  const before = state();
  const planned = await changes('connect', 'git', '--dry-run');
  expect(state()).toEqual(before);
  expect(await changes('connect', 'git')).toEqual(planned);
  expect(await changes('connect', 'git')).toEqual([]);
  await cli('disconnect', 'git');
  expect(state()).toEqual(before);
  expect(fs.existsSync(join(top, '.git/mistake-ledger'))).toBe(false);
});

it('connect git refuses a vault outside any repository', async () => {
  const { root } = makeVault();
  const env = { GIT_CEILING_DIRECTORIES: dirname(root) };
  const { exit, stderr } = await runCli(['connect', 'git', '--vault', root], { env });
  expect([exit, stderr]).toEqual([3, expect.stringContaining('not in a git repository')]);
});

it('a conflict inside a script is briefed side by side while git waits, and as a quotation otherwise', async () => {
  const running = (command) => ({ [LEDGER]: ledger({ fix: `Run:\n\n\`\`\`sh\n${command}\n\`\`\`` }) });
  const { diverge, git, cli, commit } = makeRepository(running('check'));
  const briefing = async () => (await cli('brief', '--workflow', 'My work')).stdout;
  diverge(running('check --alpha'), running('check --beta'));
  git('merge', 'other');
  expect((await briefing()).match(/check --\w+|[<=>]{7}/g).sort()).toEqual(['check --alpha', 'check --beta']);
  commit({});
  expect(await briefing()).toContain('=======');
});
