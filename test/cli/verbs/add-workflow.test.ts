import { expect, test } from 'vitest';
import { addArgs, makeCli } from '../../support/cli.ts';

const FILES = { '02.Newsletter/MISTAKE_LEDGER.md': '# Mistake Ledger\n' };

test.each([
  { workflow: 'Newsletter' },
  { workflow: '02.Newsleter', evidence: null },
  { workflow: null, to: 'Newsletter/LESSONS.md' },
])('%j makes no second folder, and names the near one', async (flags) => {
  const message = await makeCli(FILES).refusal(addArgs(flags));
  expect(message).toMatch(/Did you mean 02\.Newsletter\?.*--new-workflow/);
});

test('--new-workflow makes the folder all the same, and is needed only once', async () => {
  const { json } = makeCli(FILES);
  const args = addArgs({ workflow: 'Newsletter' });
  expect((await json([...args, '--new-workflow'])).workflow).toBe('Newsletter');
  expect((await json(args)).workflow).toBe('Newsletter');
});

test.each(['Tasks', 'App/tasks', 'Fleet'])('a lesson and a draft in %s stay there', async (workflow) => {
  const { json, run, read, write } = makeCli({ 'App/Note.md': '' });
  const { file, workflow: reach } = await json(addArgs({ workflow }));
  expect(reach).toBe(workflow);
  expect((await json(addArgs({ workflow, evidence: null }))).workflow).toBe(workflow);
  expect((await run(['brief', '--workflow', workflow])).stdout).toContain('Build the links');
  expect((await run(['brief', '--workflow', 'App'])).stdout).not.toContain('Build the links');

  write(
    file,
    `${read(file)}\n**Guard:** block command \`--force\`\n- stops: \`x --force\`\n- allows: \`x\`\n`,
  );
  const guard = async (at) => (await run(['guard', '--workflow', at, '--command', 'x --force'])).exit;
  expect([await guard(workflow), await guard('App')]).toEqual([2, 0]);
});

test("a rule in a Tasks folder's AGENTS.md stays there", async () => {
  const { json } = makeCli({ 'Tasks/AGENTS.md': '## Rules from lessons\n\n- Close each task.\n' });
  expect(await json(['list'])).toMatchObject([{ workflow: 'Tasks' }]);
});

test('a format that reaches further than the folder says so', async () => {
  const { stderr } = await makeCli().run(addArgs({ workflow: 'Tasks', kind: 'pitfall' }));
  expect(stderr).toContain('It applies to Whole vault');
});

test('a promotion makes no second folder either', async () => {
  const { json, refusal } = makeCli(FILES);
  const { id } = await json(addArgs({ workflow: '02.Newsletter' }));
  expect(await refusal(['promote', id, '--to', 'Newsletter/AGENTS.md', '--rule', 'Check.'])).toContain(
    'Did you mean 02.Newsletter?',
  );
});
