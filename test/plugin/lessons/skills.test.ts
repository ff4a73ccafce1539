import { expect, test } from 'vitest';
import { button, field, fill, formClosed, LEDGER, openVault, runOn, submit } from './form-fixtures.ts';

const FOLDERS = ['.agents/skills', '.claude/skills'];
const FILES = FOLDERS.map((folder) => `${folder}/build-links/SKILL.md`);

async function withSkill() {
  const app = await openVault();
  const finish = async (values: Record<string, string>) => {
    await fill(app.page, values);
    await submit(app.page);
    await formClosed(app.page);
  };
  for (const folder of FOLDERS) {
    await runOn(app, 'Promote lesson', 'Stale links');
    await field(app.page, 'target').selectOption(folder);
    await finish({ rule: 'Read the input file.\nMake the block.', skill: 'Build links' });
  }
  const loaded = () => Object.keys(app.snapshot()).filter((path) => path.endsWith('/SKILL.md'));
  return { ...app, finish, loaded };
}

test('a skill for two agents is one card, which leads to its source and outlasts a restart', async () => {
  const app = await withSkill();
  await app.restart();
  await app.runCommand('Open lessons');
  const card = app.page.locator('.ml-card', { hasText: 'Build links' });
  expect(await card.innerText()).toContain('Read the input file.');
  await runOn(app, 'Why does this rule exist?', 'Build links');
  await app.page.locator('.ml-history-source', { hasText: 'Stale links went out' }).waitFor();
});

test('a skill is retired for every agent, and comes back by Undo and by Restore', async () => {
  const app = await withSkill();
  const before = app.snapshot();
  await app.runCommand('Open lessons');
  const card = app.page.locator('.ml-card', { hasText: 'Build links' });
  for (const bringBack of [
    () => button(app.page, 'Undo').click(),
    () => runOn(app, 'Restore lesson', 'Build links'),
  ]) {
    await runOn(app, 'Retire lesson', 'Build links');
    await app.finish({ reason: 'Links are generated now' });
    await card.waitFor({ state: 'detached' });
    expect(app.loaded()).toEqual([]);
    expect(app.read(LEDGER)).toMatch(/Rule retired:\*\* 2026-05-01 .*Links are generated now/);
    await bringBack();
    await expect.poll(app.loaded).toEqual(FILES);
    await card.waitFor();
    await expect.poll(() => app.snapshot()).toEqual(before);
  }
});

test('retiring the last source offers to retire the skill', async () => {
  const app = await withSkill();
  await runOn(app, 'Retire lesson', 'Stale links');
  await app.finish({ reason: 'Links are generated now' });
  await button(app.page, 'Retire rule').click();
  await expect.poll(app.loaded).toEqual([]);
});

test('a skill that is not working can be retired from the queue', async () => {
  const app = await withSkill();
  await runOn(app, 'It happened again', 'Build links');
  await app.finish({ note: 'Old links again' });
  await app.runCommand('Open review queue');
  await app.page.locator('.ml-queue-main', { hasText: 'Not working' }).press('r');
  await app.finish({ reason: 'It does not help' });
  await expect.poll(app.loaded).toEqual([]);
});
