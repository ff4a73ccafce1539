import { describe, expect, it } from 'vitest';
import { previewPrompt, withIndex } from '../../../src/core/agents/preview.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { converse } from '../../support/conversation.ts';
import { ledger, look } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const FONT = {
  title: 'Euro sign was blank in the PDF',
  date: '2025-01-10',
  cause: 'The default font lacks currency glyphs.',
  fix: 'Embed Noto Sans.',
  lines: ['**Tags:** #print/pdf'],
};
const reports = (count, fix = (at) => `Compare the columns of report ${at} with the spec.`) =>
  Array.from({ length: count }, (_, at) => ({ title: `Report ${at} had its columns swapped`, fix: fix(at) }));
const INVOICES = '03.Invoices/MISTAKE_LEDGER.md';
const FLOWS = {
  'MISTAKE_LEDGER.md': ledger({ title: 'Wrong zone', fix: 'Write dates in UTC.' }),
  [INVOICES]: ledger(FONT),
  'Newsletter/MISTAKE_LEDGER.md': ledger({ fix: 'Rebuild the links.' }),
};
const CROWDED = { 'MISTAKE_LEDGER.md': ledger(FONT, ...reports(200)) };
const ASK = 'The euro sign must show in this PDF';

async function started(files, workflow?, quirks?) {
  const disk = makeVault(files);
  const talk = converse(disk.vault, workflow, quirks);
  return { ...disk, ...talk, first: await talk.start() };
}

describe('a prompt', () => {
  it('brings an old lesson among many, once, and again after compaction', async () => {
    const { first, prompt, start } = await started(CROWDED);
    expect(first).not.toContain('Noto');
    expect(await prompt(ASK)).toContain(
      'Do: Embed Noto Sans. | Why: The default font lacks currency glyphs.',
    );
    expect(await prompt(ASK)).toBe('');
    expect(await start('compacted')).toContain('Noto');
    expect(await prompt(ASK)).toBe('');
  });

  it.each([
    'Suggest a name for my cat',
    'thanks, go on',
    '',
    'Add a new line to the file',
    'Check the next issue',
    '#12',
  ])('brings nothing for "%s"', async (text) =>
    expect(await (await started({ ...FLOWS, ...CROWDED })).prompt(text)).toBe(''),
  );

  it('brings three lessons at most, in 2,500 characters, and no others when it is repeated', async () => {
    const long = reports(40, (at) => `Check the totals of report ${at}. ${'Then look again. '.repeat(70)}`);
    const { prompt } = await started({ 'W/MISTAKE_LEDGER.md': ledger(...long) });
    const text = await prompt('Report 7 had its columns swapped, check the totals');
    expect(text).toMatch(/^# .*\n.*\n- \[\w+\] Report 7 .*(?:Then look again\. ){69}/);
    expect(text.length).toBeLessThanOrEqual(2500);
    expect(text.match(/^- /gm).length).toBeLessThanOrEqual(3);
    expect(await prompt('Report 7 had its columns swapped, check the totals')).toBe('');
  });

  it('searches the workflows below, and says whose each lesson is', async () => {
    const text = await (await started(FLOWS)).prompt(ASK);
    expect(text).toMatch(/Noto Sans.*From 03\.Invoices\./);
    expect(text).not.toContain('Rebuild');
  });

  it.each([
    [ASK, false],
    ["Now make this month's invoice", true],
    ['Attach it, and mind #print', true],
  ])('in a workflow, "%s" brings a sibling\'s lesson: %s', async (text, comes) => {
    expect((await (await started(FLOWS, 'Newsletter')).prompt(text)).includes('Noto')).toBe(comes);
  });

  it('is read at both ends, however much is pasted between', async () => {
    expect(await (await started(FLOWS)).prompt(`${'and so on '.repeat(100_000)}\n${ASK}`)).toContain('Noto');
  });

  it('never brings a draft or a retired lesson', async () => {
    const retired = ledger({ ...FONT, lines: ['**Status:** retired'] });
    const { prompt } = await started({ 'W/MISTAKE_DRAFTS.md': ledger(FONT), [INVOICES]: retired });
    expect(await prompt(ASK)).toBe('');
  });

  it('is not used up by lessons that came with the start', async () => {
    const alike = [1, 2, 3].map((at) => ({ ...FONT, fix: `Check page ${at}.` }));
    const { prompt } = await started({ ...FLOWS, 'MISTAKE_LEDGER.md': ledger(...alike) });
    expect(await prompt(ASK)).toContain('Noto');
  });

  it("lets no sibling's lesson in by naming the parent", async () => {
    const files = { 'Clients/MISTAKE_LEDGER.md': ledger({}), 'Clients/Beta/MISTAKE_LEDGER.md': ledger(FONT) };
    expect(await (await started(files, 'Clients/Acme')).prompt(`${ASK} for the client`)).toBe('');
  });

  it('brings no rule that only repeats a lesson', async () => {
    const { vault } = makeVault({ [INVOICES]: ledger(FONT) });
    await promote(vault, { sources: [(await look(vault, 'Euro'))[1]], file: 'AGENTS.md', rule: FONT.fix });
    const { start, prompt } = converse(vault, '03.Invoices');
    expect((await start()).match(/When: .*Noto|Noto/g)).toEqual([expect.stringContaining('When')]);
    expect(await prompt('Embed Noto Sans in it')).toBe('');
  });

  it("brings a rule that differs from a lesson only in a flag's case", async () => {
    const { vault } = makeVault({ 'W/MISTAKE_LEDGER.md': ledger({ fix: 'Prune with git branch -d' }) });
    const rule = 'Prune with git branch -D';
    await promote(vault, { sources: [(await look(vault, 'Sent'))[1]], file: 'AGENTS.md', rule });
    expect((await converse(vault).prompt('Prune the git branch')).match(/branch -d/gi).sort()).toEqual([
      'branch -D',
      'branch -d',
    ]);
  });

  it('brings a copied lesson once', async () => {
    const { prompt } = await started({ ...FLOWS, 'Copy/MISTAKE_LEDGER.md': ledger(FONT) });
    expect((await prompt(ASK)).match(/Noto/g)).toHaveLength(1);
  });
});

describe('entering a workflow', () => {
  it("brings its lessons once, without a sibling's or the vault's", async () => {
    const { touch, prompt } = await started(FLOWS);
    expect(await touch('03.invoices/2026/a.md')).toMatch(/^# Lessons: 03.Invoices\n.*\n.*Noto.*$/);
    expect([await touch('03.Invoices'), await touch('a.md'), await prompt('Do the invoices')]).toEqual([
      '',
      '',
      '',
    ]);
  });

  it('repeats nothing that a prompt has brought', async () => {
    const { touch, prompt } = await started(FLOWS);
    await prompt(ASK);
    expect(await touch('03.Invoices/a.md')).toBe('');
  });

  it('brings them once when two hooks run at the same time', async () => {
    const { touch } = await started(FLOWS);
    const texts = await Promise.all([touch('03.Invoices/a.md'), touch('03.Invoices/b.md', 'Newsletter')]);
    expect(
      texts
        .join()
        .match(/Noto|Rebuild/g)
        .sort(),
    ).toEqual(['Noto', 'Rebuild']);
  });

  it('waits for the next prompt, for an agent that takes no text before an action', async () => {
    const { touch, prompt } = await started(FLOWS, '', { isDeafAtActions: true });
    expect(await touch('03.Invoices/a.md')).toBe('');
    expect(await prompt('Go on')).toContain('Noto');
    expect(await prompt('Go on')).toBe('');
  });

  it('says so if its ledger cannot be read', async () => {
    const { touch } = await started({ [INVOICES]: Buffer.from([0x23, 0x20, 0xcd, 0xe5]) });
    expect(await touch('03.Invoices/a.md')).toContain(INVOICES);
  });
});

describe('a conversation that goes on', () => {
  it('gets a lesson that was added or sharpened meanwhile, and only that', async () => {
    const { write, touch, prompt, start } = await started(FLOWS, '03.Invoices');
    expect(await start('resumed')).toBe('');
    write(INVOICES, ledger({ ...FONT, fix: 'Embed Inter.' }));
    expect(await touch('03.Invoices')).toContain('Embed Inter.');
    write(INVOICES, ledger({ ...FONT, fix: 'Embed Inter.', cause: 'Noto is too wide.' }));
    expect(await prompt('Go on')).toContain('too wide');
    write(INVOICES, ledger({ ...FONT, fix: 'Embed Inter.' }, { fix: 'Round last.' }));
    expect(await start('resumed')).toMatch(/^# .*\n.*\n.*Round last.*$/);
    expect(await prompt('Go on')).toBe('');
  });

  it('gets the workflows that it was in after compaction, but not after a new start', async () => {
    const { touch, start } = await started(FLOWS);
    await touch('Newsletter/a.md');
    expect(await start('compacted')).toMatch(/UTC[^]*Rebuild/);
    expect(await start('compacted')).toMatch(/UTC[^]*Rebuild/);
    expect(await start('new')).not.toContain('Rebuild');
  });

  it('gets the workflow that it went back to after compaction', async () => {
    const names = ['Aaa', 'Bbb', 'Ccc', 'Ddd'];
    const { touch, start } = await started(
      Object.fromEntries(names.map((name) => [`${name}/lessons.md`, `- Mind ${name}.`])),
    );
    for (const name of [...names, 'Aaa']) await touch(name);
    expect((await start('compacted')).match(/Mind \w+/g)).toEqual(['Mind Aaa', 'Mind Ddd', 'Mind Ccc']);
  });

  it('gets one copy of everything with each prompt, if the agent forgets', async () => {
    const { prompt } = await started(FLOWS, '', { forgetsEachTurn: true });
    await prompt(ASK);
    await prompt('Send the newsletter');
    expect((await prompt('Go on')).match(/UTC|Noto|Rebuild/g)).toEqual(['UTC', 'Rebuild', 'Noto']);
  });

  it('stays within a cap in bytes, with every kind of section at once', async () => {
    const many = (name) => ledger(...reports(60, (at) => `${name}${at}を先に確認する。`.repeat(20)));
    const files = Object.fromEntries(
      ['', 'Aaa/', 'Bbb/', 'Ccc/'].map((at) => [`${at}MISTAKE_LEDGER.md`, many(at)]),
    );
    const quirks = { briefingCap: 8000, sizeOf: (text) => Buffer.byteLength(text), forgetsEachTurn: true };
    const { prompt } = await started(files, '', quirks);
    for (const at of [7, 8]) {
      const text = await prompt(
        `No, that is wrong. In Aaa, Bbb and Ccc, report ${at} had its columns swapped`,
      );
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
      expect(text).toContain(`Report ${at} had`);
    }
  });
});

it('previews what a prompt brings, and why', async () => {
  const vault = withIndex(makeVault(FLOWS).vault);
  expect(await previewPrompt(vault, '', ASK)).toMatchObject({
    text: expect.stringContaining('Noto'),
    matches: [{ lesson: { title: FONT.title }, words: ['euro', 'sign', 'PDF'], cameAtStart: false }],
  });
  expect(await previewPrompt(vault, '03.Invoices', ASK)).toMatchObject({
    text: '',
    matches: [{ cameAtStart: true }],
  });
});
