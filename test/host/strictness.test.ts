import { expect, test } from 'vitest';
import { openApp } from './harness.ts';

declare const app, host;

test('an API that the stand-in lacks throws, and Node is absent', async () => {
  const { page } = await openApp();
  await expect(page.evaluate(() => host.obsidian.requestUrl)).rejects.toThrow('has no requestUrl');
  await expect(page.evaluate(() => app.secretStorage)).rejects.toThrow('has no App.secretStorage');
  expect(
    await page.evaluate(() => ['Buffer', 'process', 'require'].filter((name) => name in window)),
  ).toEqual([]);
});

test('create does not overwrite, process loses no update, and dot folders are hidden', async () => {
  const { page, read } = await openApp({ files: { 'Note.md': '', '.hidden/Note.md': '' } });
  await expect(page.evaluate(() => app.vault.create('Note.md', 'new'))).rejects.toThrow('already exists');
  await page.evaluate(() => {
    const file = app.vault.getFileByPath('Note.md');
    return Promise.all([...'abc'].map((letter) => app.vault.process(file, (text) => text + letter)));
  });
  expect(read('Note.md')).toBe('abc');
  expect(await page.evaluate(() => app.vault.getFiles().map((file) => file.path))).toEqual(['Note.md']);
});

test("another program's changes arrive as events, and the metadata after them", async () => {
  const { page, write, remove } = await openApp({ files: { 'Target.md': '# Part\n' } });
  const log = await page.evaluateHandle(() => {
    const events = [];
    for (const name of ['create', 'delete']) {
      app.vault.on(name, (file) =>
        events.push([name, file.path, app.metadataCache.getFileCache(file) !== null]),
      );
    }
    return events;
  });
  write('New/Note.md', 'See [[target#Part]] and `[[code]]`.\n');
  const links = () => page.evaluate(() => app.metadataCache.resolvedLinks['New/Note.md']);
  await expect.poll(links).toEqual({ 'Target.md': 1 });
  remove('Target.md');
  await expect.poll(links).toEqual({});
  expect(await log.jsonValue()).toEqual([
    ['create', 'New', false],
    ['create', 'New/Note.md', false],
    ['delete', 'Target.md', true],
  ]);
});

test('changes that come faster than the disk is scanned share one scan', async () => {
  const { page, write, beforeDiskCall } = await openApp();
  const messages = await page.evaluateHandle(async () => {
    const [heard, changes] = [[], new EventSource('/changes')];
    changes.addEventListener('message', () => heard.push('change'));
    await new Promise((resolve) => changes.addEventListener('open', resolve));
    return heard;
  });
  let scans = 0;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  beforeDiskCall(async (operation) => {
    if (operation !== 'tree') return;
    scans++;
    await held;
  });
  for (let count = 0; count < 6; count++) {
    const before = (await messages.jsonValue()).length;
    write(`${count}.md`, '');
    await expect.poll(async () => (await messages.jsonValue()).length).toBeGreaterThan(before);
  }
  await expect.poll(() => scans).toBe(1);
  release();
  // A write waits behind every scan that is queued. One in a dot folder adds none.
  await page.evaluate(() => app.vault.adapter.write('.last', ''));
  expect(scans).toBeLessThan(5);
  expect(await page.evaluate(() => app.vault.getFiles().length)).toBe(6);
});

test('a restored tab is deferred until it is shown', async () => {
  const { page, restart, openNote } = await openApp({ files: { 'One.md': '', 'Two.md': '' } });
  await openNote('One.md');
  await page.evaluate(() => app.workspace.openLinkText('Two', '', 'tab'));
  await restart();
  const deferred = () =>
    page.evaluate(() => app.workspace.getLeavesOfType('markdown').map((leaf) => leaf.isDeferred));
  expect(await deferred()).toEqual([true, false]);
  await page.getByTitle('One').click();
  await expect.poll(deferred).toEqual([false, false]);
});

test('the clock and the time zone are those that the test asks for', async () => {
  const { page } = await openApp({ now: '2026-03-14T23:30:00Z', timezone: 'Asia/Tokyo' });
  expect(await page.evaluate(() => new Date().toDateString())).toBe('Sun Mar 15 2026');
});

test('an error in the page is caught for the test', async () => {
  const { page, takeErrors } = await openApp();
  await page.evaluate(() => reportError(new Error('Broken')));
  await expect.poll(() => takeErrors().join()).toContain('Broken');
});
