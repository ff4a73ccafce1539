import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import { ledger, SEVEN_FIELDS } from '../../support/lessons.ts';
import { REWORDED } from '../../support/repeats.ts';

const SOURCE = 'A/MISTAKE_LEDGER.md';

test('one key counts a new lesson against its rule', async () => {
  const { page, runCommand, read } = await openApp({
    now: '2026-05-01T09:00:00Z',
    files: {
      'AGENTS.md': `## Rules from lessons\n\n- ${SEVEN_FIELDS.fix} (From [[A/MISTAKE_LEDGER#2026-03-14 ${SEVEN_FIELDS.title}|A]])\n`,
      [SOURCE]: ledger({ lines: ['**Promoted:** 2026-03-15 to [[AGENTS]]'] }),
      'B/MISTAKE_LEDGER.md': ledger({ ...REWORDED, date: '2026-04-20' }),
    },
  });
  await runCommand('Open review queue');
  const notWorking = page.locator('.ml-queue-main', { hasText: 'Not working ·' });
  await notWorking.click();
  await page.getByRole('button', { name: 'Count against the rule' }).press('j');
  await notWorking.filter({ hasNotText: '+1' }).click();
  await page
    .getByText('It happened again on 2026-04-20, after it became a rule')
    .filter({ visible: true })
    .first()
    .waitFor();
  await page.getByText('Counted against').waitFor();
  expect(read(SOURCE)).toContain('**Seen again:** 2026-04-20 (in `B`');
  expect(read('AGENTS.md')).not.toContain(REWORDED.fix);
});
