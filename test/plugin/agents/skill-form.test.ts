import { expect, test } from 'vitest';
import { instructionLines, skillText } from '../../../src/core/agents/skill.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { button, field, FILES, formClosed, formError, openVault, submit } from '../lessons/form-fixtures.ts';

const CLAUDE = '.claude/skills/mistake-ledger/SKILL.md';
const SHARED = '.agents/skills/mistake-ledger/SKILL.md';
const SKILL = skillText(DEFAULT_SETTINGS);

test('the skill and the three lines are written for the chosen agents only, and hooks are left to the CLI', async () => {
  const app = await openVault();
  const { page } = app;
  await app.runCommand('Install agent skill');
  await field(page, 'claude-code').uncheck();
  await submit(page);
  expect(await formError(page)).toBe('Choose at least one agent.');

  for (const name of ['codex', 'hermes', 'lines']) await field(page, name).check();
  await page.getByText(/external_dirs:\s+- "\/vaults\/.+\/\.agents\/skills"/).waitFor();
  await button(page, 'Show agents').click();
  await page.getByText('connect codex').waitFor();
  await page.keyboard.press('Escape');
  await app.expectAccessible();
  await submit(page);
  await formClosed(page);
  expect(app.read(SHARED)).toBe(SKILL);
  expect(app.read('AGENTS.md')).toBe(
    `${FILES['AGENTS.md']}\n## Mistake Ledger\n\n${instructionLines(DEFAULT_SETTINGS).join('\n')}\n`,
  );
  expect(['.claude', 'CLAUDE.md', '.codex'].filter(app.exists)).toEqual([]);
});

test('an edited skill is replaced only when the user agrees, and an untouched one is never asked about', async () => {
  const edited = `${SKILL}\nAlways answer in French.\n`;
  const app = await openVault({ files: { [CLAUDE]: edited } });
  const install = async (answer?: string) => {
    await app.runCommand('Install agent skill');
    await button(app.page, 'Install').click();
    if (answer) await button(app.page, answer).click();
    await formClosed(app.page);
    return [app.read(CLAUDE), (await app.notices()).at(-1)];
  };
  expect(await install('Keep mine')).toEqual([edited, `Nothing to change. Kept your ${CLAUDE}.`]);
  expect(await install('Replace')).toEqual([SKILL, `Wrote ${CLAUDE}.`]);
  expect(await install()).toEqual([SKILL, 'Nothing to change.']);
});
