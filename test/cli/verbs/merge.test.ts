import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { guardLines, ledger } from '../../support/lessons.ts';

const SCRIPT = 'Run this:\n\n```sh\n# push with a lease\ngit push --force-with-lease\n```';
const SIBLINGS = {
  'Team/A/MISTAKE_LEDGER.md': ledger({ title: 'Forced once', fix: SCRIPT }),
  'Team/B/MISTAKE_LEDGER.md': ledger({ title: 'Forced twice', lines: [guardLines()] }),
};

it.each([
  ['a merge', { 'MISTAKE_LEDGER.md': ledger({ title: 'Once' }, { title: 'Twice' }) }],
  ['the promotion in its place', SIBLINGS],
])('prints the changes of %s on a dry run, and writes nothing', async (_, files) => {
  const { json, run, snapshot } = makeCli(files);
  const [kept, duplicate] = (await json(['list'])).map(({ id }) => id);
  const merge = ['merge', duplicate, '--into', kept];
  const { stdout } = await run([...merge, '--dry-run']);
  expect(stdout).toMatch(/MISTAKE_LEDGER\.md:\d+[^]*\n\+ [^]*A dry run: nothing was written/);
  const preview = await json([...merge, '--dry-run']);
  expect(snapshot()).toEqual(files);
  expect(await json(merge)).toEqual({ ...preview, dryRun: false });
  expect((await run(merge)).stdout).toContain('done already');
});

it('promotes where a workflow would lose the lesson, and leaves each guard where it was', async () => {
  const { json, run } = makeCli(SIBLINGS);
  const [kept, duplicate] = (await json(['list'])).map(({ id }) => id);
  expect(await run(['merge', duplicate, '--into', kept])).toMatchObject({
    exit: 0,
    stdout: expect.stringContaining('Promoted both to Team/MISTAKE_LEDGER.md.'),
    stderr: expect.stringContaining('would take the lesson away from Team/B'),
  });
  expect(await json(['list'])).toMatchObject([
    { id: kept },
    { id: duplicate },
    { workflow: 'Team', fix: SCRIPT },
  ]);
  const guard = async (workflow) =>
    (await run(['guard', '--workflow', workflow, '--command', 'git push --force'])).exit;
  expect([await guard('Team/A'), await guard('Team/B')]).toEqual([0, 2]);
  expect((await json(['brief', '--workflow', 'Team/B'])).text).toContain('--force-with-lease');
});

it.each([
  ['symbolic', symlinkSync],
  ['hard', linkSync],
])('offers and makes no merge of a rule with itself through a %s link', async (_, link) => {
  const { json, refusal, root } = makeCli({ 'AGENTS.md': '## Rules from lessons\n\n- Check every link.\n' });
  link(join(root, 'AGENTS.md'), join(root, 'CLAUDE.md'));
  expect(await json(['review'])).toEqual([]);
  const ids = await Promise.all(
    ['AGENTS.md', 'CLAUDE.md'].map(async (file) => (await json(['list', file]))[0].id),
  );
  expect(await refusal(['merge', ids[1], '--into', ids[0]])).toContain('itself');
});
