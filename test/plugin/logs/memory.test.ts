import { expect, it } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { dailyNotes } from '../../support/logs.ts';

const now = '2026-03-14T09:00:00Z';

async function openMemory(options) {
  const app = await openApp({ now, ...options });
  await app.runCommand('Open logs');
  await app.page.getByRole('tab', { name: 'Memory' }).click();
  return app;
}

it('shows which days failed or are missing, filters by type, and writes nothing', async () => {
  const body = (day) =>
    `## SYNTHESIS-AGENT\n- [type: ${day.endsWith('11') ? 'contradiction' : 'synthesis'}] See [[Plan]] on ${day}.\n`;
  const files = {
    'Plan.md': 'Text.',
    ...dailyNotes({ '2026-03-11': 'failed', '2026-03-13': 'in-progress', '2026-03-14': 'complete' }, body),
  };
  const app = await openMemory({ files });
  const before = app.snapshot();
  const days = () => app.page.locator('.ml-day-name').allTextContents();
  await expect
    .poll(days)
    .toEqual([
      'Mar 14, 2026 Complete',
      'Mar 13, 2026 Unfinished',
      'Mar 12, 2026 Missing',
      'Mar 11, 2026 Failed',
    ]);
  await app.expectAccessible();

  await app.page.getByLabel('Type', { exact: true }).selectOption('contradiction');
  await expect.poll(days).toEqual(['Mar 11, 2026 Failed']);
  await app.page.locator('.ml-day-line').getByText('Plan').click();
  await expect.poll(app.activeNote).toMatchObject({ path: 'Plan.md' });
  expect(app.snapshot()).toEqual(before);
});

it('offers the first run where there are no logs, and shows its result', async () => {
  const app = await openMemory({ files: { 'Plan.md': 'See [[Style guide]].' } });
  await app.page.locator('.ml-empty .mod-cta').click();
  await app.page.locator('.ml-day-line', { hasText: 'Style guide' }).waitFor();
  await expect
    .poll(() => app.snapshot()['Logs/heartbeat.md'])
    .toContain('mistake-ledger: ok — 1 finding (run by hand)');
});

it('runs once a day when the setting is on', async () => {
  const app = await openApp({
    now,
    movableClock: true,
    files: { 'Plan.md': 'Text.' },
    settings: { runDaily: true },
  });
  const runs = () => app.snapshot()['Logs/heartbeat.md']?.match(/\d{4}-\d\d-\d\d/g);
  await app.page.clock.fastForward('06:00');
  await expect.poll(runs).toEqual(['2026-03-14']);
  await app.restart();
  await app.page.clock.fastForward('06:00');
  await app.page.clock.fastForward('24:00:00');
  await expect.poll(runs).toEqual(['2026-03-15', '2026-03-14']);
});

it('reads logs in a dot folder again when its pop-out window gains focus', async () => {
  const day = (name) => ({
    [`.logs/memory/${name}.md`]: dailyNotes({ [name]: 'complete' })[`Logs/memory/${name}.md`],
  });
  const app = await openMemory({
    movableClock: true,
    files: day('2026-03-13'),
    settings: { logsFolder: '.logs' },
  });
  const days = () => app.page.locator('.ml-day-name').allTextContents();
  await expect.poll(days).toEqual(['Mar 13, 2026 Complete']);
  const popOut = await app.page.locator('.ml-logs').evaluateHandle((view) => {
    const detail = new EventTarget();
    view.dispatchEvent(new CustomEvent('migrated', { detail }));
    return detail;
  });
  // Past the reading that opening the panel asked for.
  await app.page.clock.runFor(1000);
  app.write(...Object.entries(day('2026-03-14'))[0]);
  await popOut.evaluate((win) => win.dispatchEvent(new Event('focus')));
  await expect.poll(days, { timeout: 10_000 }).toEqual(['Mar 14, 2026 Complete', 'Mar 13, 2026 Complete']);
});
