/** From a real run to what the reviewer is told: the counts on a card, and why a mistake came back. */
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { serve } from '../host/server/server.mjs';
import { buildSite } from '../host/server/site.mjs';
import { idsOf } from './usage-cases.mjs';

/** Opens the lessons view of the built plugin over the box's vault, and gives the text of a lesson's card. */
async function cardText({ folder, vault, env }, title) {
  if (!process.env.CHROME_PATH)
    throw new Error('Chrome or Chromium was not found. Install one, or set CHROME_PATH.');
  const site = join(folder, 'site');
  await buildSite(site);
  const browser = await chromium.launch({
    executablePath: process.env.CHROME_PATH,
    env,
    args: ['--disable-gpu'],
  });
  const server = await serve({ site, vault });
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate('window.started');
    await page.keyboard.press('ControlOrMeta+p');
    await page.locator('.mod-command-palette input').fill('Mistake Ledger: Open lessons');
    await page.locator('.mod-command-palette .is-selected', { hasText: 'Open lessons' }).waitFor();
    await page.keyboard.press('Enter');
    const card = page.locator('.ml-card', { hasText: title });
    await card.getByText('Delivered').waitFor();
    return await card.innerText();
  } finally {
    await browser.close();
    await server.close();
  }
}

export function evidenceCases({ tools: { shell } }) {
  // Claude Code writes its transcript a moment late, and the scripted model takes no time at all.
  const work = shell('sleep 0.5');
  const checkDiagnoses = async (box, check, expected) => {
    const items = await box.json('review');
    for (const [label, id, diagnosis] of expected) {
      const item = items.find(({ kind, ids }) => kind === 'recurred' && ids.includes(id));
      check(`${label}: ${diagnosis}`, item?.diagnosis === diagnosis, JSON.stringify(item));
    }
  };
  return [
    [
      'card',
      async (box, check) => {
        const { root } = await idsOf(box);
        await box.turn('Do the work.', [shell('touch no-root'), { say: `Lesson ${root} stopped me.` }]);
        const text = await cardText(box, 'Touched the root marker');
        check('the card has each count', text.includes('Delivered 1 time, named 1, blocked 1'), text);
      },
    ],
    [
      'diagnoses',
      async (box, check) => {
        const { zone, filler, links } = await idsOf(box);
        await box.turn('Do the work.', [{ ...work, say: `I follow lesson ${zone}.` }]);
        for (const id of [links, filler, zone]) await box.ledger('again', id);
        await checkDiagnoses(box, check, [
          ['in a workflow that the run never entered', links, 'not-delivered'],
          ['briefed', filler, 'not-named'],
          ['briefed and cited', zone, 'named'],
        ]);
      },
    ],
    [
      'diagnoses-after-the-fact',
      async (box, check) => {
        const { zone, filler, warned, links } = await idsOf(box);
        await box.turn('Do the work.', [{ ...work, say: `I follow lesson ${warned}.` }]);
        const { first } = await box.turn(
          'No, that is wrong. The newsletter has old links.',
          [{ say: `I should have followed ${links} and ${zone}.` }],
          { resume: true },
        );
        check('the correction brings its lesson', first.includes(`[${links}]`));
        await box.turn(
          'Note the slips.',
          [
            { ...shell(`mistake-ledger again ${filler}`), say: `I will note a repeat of ${filler}.` },
            { say: `Noted for ${filler}, and I will mind ${links}.` },
          ],
          { resume: true },
        );
        for (const id of [links, zone, warned]) await box.ledger('again', id);
        await checkDiagnoses(box, check, [
          ['brought by the correction', links, 'not-delivered'],
          ['named in the apology', zone, 'not-named'],
          ['named in bookkeeping', filler, 'not-named'],
          ['named before all that', warned, 'named'],
        ]);
      },
    ],
  ];
}
