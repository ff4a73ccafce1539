import { expect, it } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { ledger, SEVEN_FIELDS } from '../../support/lessons.ts';

const NEWS = 'News/MISTAKE_LEDGER.md';

/** The skill says just what its source does, so a rule in an instruction file would stand in for the source. */
async function withSkill(file: string, settings = {}) {
  const cli = makeCli({
    [NEWS]: ledger({}),
    '.obsidian/plugins/mistake-ledger/data.json': JSON.stringify(settings),
  });
  const [source] = await cli.json(['list']);
  await cli.json(['promote', source.id, '--to', file, '--rule', SEVEN_FIELDS.fix]);
  const skill = (await cli.json(['list'])).find(({ format }) => format === 'skill');
  return { ...cli, source, skill };
}

it.each(['.claude/skills/send/SKILL.md', 'skills/send/SKILL.md', 'News/send/SKILL.md'])(
  '%s is shown, flagged, retired and restored, and adds nothing to lint or the sources',
  async (file) => {
    const { run, json, source, skill, exists } = await withSkill(file);
    const others = async () => [
      (await json(['sources'])).map((each) => each.file),
      (await run(['lint', '--check', 'broken-wikilink'])).exit,
    ];
    expect((await run(['show', skill.id])).stdout).toMatch(new RegExp(`Source lesson +${source.id}`));
    expect(await others()).toEqual([[NEWS], 0]);

    expect((await run(['retire', source.id, '--reason', 'Old'])).stderr).toContain(`retire ${skill.id}`);
    expect((await run(['review'])).stdout).toContain('Every lesson that this rule came from is retired');
    await json(['retire', skill.id, '--reason', 'Automatic now']);
    expect(exists(file)).toBe(false);
    expect((await run(['show', skill.id])).stdout).toContain('retired 2026-03-14: Automatic now');
    expect(await others()).toEqual([[NEWS], 0]);

    expect(await json(['restore', skill.id])).toMatchObject({ id: skill.id, file, status: 'active' });
    expect(exists(file)).toBe(true);
  },
);

it.each([
  ['.claude/skills/send/SKILL.md', {}],
  ['News/send/SKILL.md', { sources: [{ path: 'News/send', workflow: 'News' }] }],
])('a briefing has the source of %s, and not the skill', async (file, settings) => {
  const { json, source } = await withSkill(file, settings);
  expect(await json(['brief', '--workflow', 'News'])).toMatchObject({ included: [source.id], omitted: [] });
});

it('refuses to edit, move or guard a skill, and says what to do instead', async () => {
  const { refusal, skill, write } = await withSkill('.claude/skills/send/SKILL.md');
  write('Blog/01.instructions.md', '# Blog\n');
  const guard = ['--on', 'command', '--text', 'rm x', '--stops', 'rm x', '--allows', 'ls'];
  expect(await refusal(['edit', skill.id, '--fix', 'Look.'])).toContain(`Edit ${skill.file}`);
  expect(await refusal(['move', skill.id, '--workflow', 'Blog'])).toContain('Move its whole folder');
  expect(await refusal(['add-guard', skill.id, ...guard])).toContain('one of its sources');
});

it('counts a recurrence against the source, and follows that source to another workflow', async () => {
  const { json, run, source, skill, write, read } = await withSkill('.claude/skills/send/SKILL.md');
  write('Blog/01.instructions.md', '# Blog\n');
  await json(['move', source.id, '--workflow', 'Blog']);
  expect(read(skill.file)).toContain('[[Blog/MISTAKE_LEDGER#');
  await json(['again', source.id]);
  const { stdout } = await run(['review', '--json']);
  expect(JSON.parse(stdout).filter(({ kind }) => kind === 'recurred')).toMatchObject([{ ids: [source.id] }]);
});
