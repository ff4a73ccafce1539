import { expect, test } from 'vitest';
import { openApp, SETTINGS_FILE } from '../../host/harness.ts';

const FILE = 'Logs/heartbeat.md';
const NIGHTS = ['13', '12', '10'].map((day) => `- [2026-03-${day} 02:25 UTC] dispatcher: ok\n`).join('');
const HOUR = 3_600_000;

const textOf = (page, selector) =>
  expect.poll(() => page.locator(selector).allInnerTexts(), { timeout: 10_000 });

test('a job turns late, then missing, as the clock moves, with one notice and no write', async () => {
  const app = await openApp({
    files: { [FILE]: NIGHTS },
    now: '2026-03-14T02:00:00Z',
    movableClock: true,
    timezone: 'Asia/Tokyo',
  });
  const { page } = app;
  const before = app.snapshot();
  await page.getByRole('button', { name: '1 job OK' }).click();
  await textOf(page, '.ml-job-facts dd').toEqual([
    expect.stringMatching(/24 hours ago\s+Mar 13, 11:25\sAM/),
    expect.stringMatching(/in 25 minutes/),
    expect.stringMatching(/Every day at about 11:25\sAM/),
  ]);
  expect(await page.locator('.ml-strip > [data-result="missed"]').count()).toBe(1);

  await page.clock.fastForward(HOUR);
  await textOf(page, '.ml-job-state, .ml-jobs-status').toEqual(['Late', '1 job late']);
  expect(await app.notices()).toEqual([]);
  await page.clock.fastForward(2 * HOUR);
  await textOf(page, '.ml-job-state, .ml-jobs-status').toEqual(['Missing', '1 job missing']);
  expect(await page.locator('.ml-strip > [data-result="missed"]').count()).toBe(2);
  await page.clock.fastForward(HOUR);
  expect(await app.notices()).toEqual([expect.stringContaining('dispatcher is missing')]);
  expect(app.snapshot()).toEqual(before);

  await app.restart();
  await textOf(page, '.ml-jobs-status').toEqual(['1 job missing']);
  expect(await app.notices()).toEqual([]);

  app.write(FILE, `- [2026-03-14 05:30 UTC] dispatcher: ok\n${NIGHTS}`);
  await textOf(page, '.ml-jobs-status').toEqual(['1 job OK']);
  app.write(FILE, `- [2026-03-14 05:4\n- [2026-03-14 05:40 UTC] dispatcher: fail — no disk\n${NIGHTS}`);
  await page.getByRole('button', { name: '1 job failed' }).click();
  await textOf(page, '.ml-job-detail').toEqual(['no disk']);
  expect(await app.notices()).toEqual([expect.stringContaining('dispatcher failed')]);
  await page.getByRole('button', { name: `${FILE}, line 1` }).click();
  await expect.poll(app.activeNote).toEqual({ path: FILE, line: 1 });
});

test("a job's schedule is checked, and can be set from its row and from the settings", async () => {
  const app = await openApp({ files: { [FILE]: NIGHTS }, now: '2026-03-14T08:00:00Z' });
  const { page } = app;
  const save = () => page.getByRole('button', { name: 'Save' }).click();
  await app.runCommand('Open logs in a tab');
  await page.getByRole('button', { name: 'Schedule of dispatcher' }).click();
  await page.getByLabel('Runs', { exact: true }).selectOption('cron');
  await page.getByLabel('Cron expression', { exact: true }).fill('25 3 * * mon-fri');
  await page.getByLabel('Time zone').fill('Berlin');
  await save();
  await textOf(page, '.ml-field-error').toEqual([expect.stringContaining('Europe/Berlin')]);
  expect(app.snapshot()[SETTINGS_FILE]).toBeUndefined();
  await app.expectAccessible();
  await app.screenshot('heartbeat-form');
  await page.getByLabel('Time zone').fill('Europe/Berlin');
  await save();
  await textOf(page, '.ml-job-state').toEqual(['OK']);

  await app.openSettings();
  await page.getByText('Add a job').click();
  await page.getByLabel('Job', { exact: true }).fill('backup');
  await save();
  await textOf(page, '.ml-job-state').toEqual(['Never ran', 'OK']);
  await page.locator('.setting-item', { hasText: 'backup' }).click();
  await page.getByLabel('Paused').check();
  await save();
  await textOf(page, '.ml-job-state').toEqual(['OK', 'Paused']);
  expect(JSON.parse(app.read(SETTINGS_FILE)).jobs).toEqual([
    { name: 'backup', paused: true },
    { name: 'dispatcher', cron: '25 3 * * mon-fri', timezone: 'Europe/Berlin' },
  ]);
});

test('a stored list of jobs that cannot be read is not saved over', async () => {
  const settings = { jobs: [{ name: 'backup', period: 'often' }] };
  const { page, runCommand, read } = await openApp({ files: { [FILE]: NIGHTS }, settings });
  await runCommand('Open logs in a tab');
  await page.getByRole('button', { name: 'Schedule of dispatcher' }).press('Enter');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText("Correct it in the plugin's data.json first.").waitFor();
  expect(JSON.parse(read(SETTINGS_FILE))).toEqual(settings);
});

test('with no logs the panel writes nothing until the first run is asked for', async () => {
  const app = await openApp({ files: { 'Note.md': 'Text\n' } });
  await app.runCommand('Open logs');
  const firstRun = app.page.getByRole('button', { name: 'Do the first run' });
  await firstRun.waitFor();
  expect(Object.keys(app.snapshot())).toEqual(['Note.md']);
  await firstRun.click();
  await textOf(app.page, '.ml-job-name, .ml-job-state').toEqual(['mistake-ledger', 'OK']);
});

test.each([
  ['sidebar-light', 'Open logs', {}],
  ['tab-dark', 'Open logs in a tab', { theme: 'dark' }],
  ['phone', 'Open logs', { mobile: true }],
] as const)('the demo is accessible and fits: %s', async (name, command, options) => {
  const app = await openApp({ demo: true, now: '2026-03-14T08:00:00Z', ...options });
  await app.runCommand(command);
  await textOf(app.page, '.ml-job-state').toEqual(['Failed', 'Missing', 'OK', 'OK']);
  expect(await app.page.locator('.ml-jobs-status').textContent()).toBe('1 job failed, 1 missing');
  await app.hideNotices();
  await app.screenshot(`heartbeat-${name}`);
  await app.expectAccessible();
  const overflows = (all) => all.some((el) => el.scrollWidth > el.clientWidth);
  expect(await app.page.locator('.ml-job, .ml-logs .ml-tabs-list').evaluateAll(overflows)).toBe(false);
});
