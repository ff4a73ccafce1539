import { expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { instructionsEdit, isEditedSkill, skillEdit, skillText } from '../../../src/core/agents/skill.ts';
import { codex } from '../../../src/core/agents/supported/codex.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { parse } from '../../support/lessons.ts';

it("writes a valid skill, updates its own text and keeps a user's", () => {
  const text = skillText(DEFAULT_SETTINGS);
  expect(parseYaml(text.split('---\n')[1])).toMatchObject({
    name: 'mistake-ledger',
    description: expect.stringMatching(/^.{40,59}\. /),
  });
  const older = skillText({ ...DEFAULT_SETTINGS, ledgerFile: 'Old.md' }).replaceAll('\n', '\r\n');
  const edit = (before, overwrite = false) => skillEdit(DEFAULT_SETTINGS, codex, overwrite).change(before);
  expect([isEditedSkill(older), edit(older), edit(`${text}Mine.`), edit(`${text}Mine.`, true)]).toEqual([
    false,
    text,
    null,
    text,
  ]);
});

it('adds its three lines once, and they are no lessons', () => {
  const { change } = instructionsEdit(DEFAULT_SETTINGS, 'AGENTS.md');
  const after = change('## Rules from lessons\n\n- One rule.\n');
  expect(after.match(/^- /gm)).toHaveLength(4);
  expect(parse('AGENTS.md', after).lessons).toHaveLength(1);
  expect(change(after)).toBeNull();
  expect(change('### Mistake Ledger notes\n').match(/^- /gm)).toHaveLength(3);
});
