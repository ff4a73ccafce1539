import { expect, test } from 'vitest';
import { makeCli } from '../../support/cli.ts';
import { ledger } from '../../support/lessons.ts';
import { records, run } from '../../support/usage.ts';

const [LINKS, COVER] = ['k3v7q2m5xa', 'p4d6w2n7cd'];
const FILES = {
  'Blog/MISTAKE_LEDGER.md': ledger({ title: 'Blurry cover', lines: [`**Id:** ${COVER}`] }),
  'News/MISTAKE_LEDGER.md': ledger({ title: 'Stale links', lines: [`**Id:** ${LINKS}`] }),
};
const USED = {
  ...FILES,
  ...records('2026-03-14', [...run([LINKS], { named: [LINKS] }), { event: 'blocked', ids: [LINKS] }]),
};

test('usage lists the lessons, the most delivered first, or one, or those of a workflow', async () => {
  const { json, run: cli } = makeCli(USED);
  expect(await json(['usage'])).toMatchObject([
    {
      id: LINKS,
      delivered: 1,
      answered: 1,
      named: 1,
      blocked: 1,
      warned: 0,
      lastDelivered: '2026-03-14T08:00:01.000Z',
    },
    { id: COVER, delivered: 0, named: 0, blocked: 0, warned: 0, lastDelivered: null },
  ]);
  expect(await json(['usage', '--workflow', 'Blog'])).toMatchObject([{ id: COVER }]);
  expect((await cli(['usage', LINKS])).stdout).toBe(
    `${LINKS} "Stale links" (News/MISTAKE_LEDGER.md:3)\n  Delivered 1 time, named 1, blocked 1\n`,
  );
});

test('usage says why it has nothing, and refuses what does not exist', async () => {
  const { run: cli, refusal } = makeCli(FILES);
  expect((await cli(['usage'])).stderr).toContain('No hook has recorded anything yet');
  expect(await refusal(['usage', 'zzzzzzzzzz'])).toContain('zzzzzzzzzz');
  expect(await refusal(['usage', '--workflow', 'Nwes'])).toContain('There is no folder Nwes');
});

test.each(['usage', 'review', 'outcomes', 'dispatch'])(
  '%s reports a torn file, and goes on',
  async (verb) => {
    const { run: cli, read } = makeCli({ ...USED, 'Logs/usage/device-bbbbbbbbbb.md': '# Lesson usage on' });
    expect(await cli([verb])).toMatchObject({
      exit: 0,
      stderr: expect.stringContaining('bbbbbbbbbb.md is cut short'),
    });
    for (const [path, text] of Object.entries(FILES)) expect(read(path)).toBe(text);
  },
);

test('again and review say why the mistake came back', async () => {
  const { json, run: cli } = makeCli(USED);
  expect((await cli(['again', LINKS])).stderr).toContain('It was named and happened anyway');
  expect(await json(['again', COVER, '--workflow', 'News'])).toMatchObject({
    diagnosis: 'not-delivered',
    seenAgain: [{ date: '2026-03-14', note: '', workflow: 'News' }],
  });
  expect((await json(['review'])).filter((item) => item.diagnosis)).toMatchObject([
    { kind: 'recurred', ids: [LINKS], diagnosis: 'named' },
    { kind: 'scope', ids: [COVER], diagnosis: 'not-delivered', folder: 'News' },
  ]);
});

test('outcomes shows tests, blocks and what the lessons cost', async () => {
  const { run: cli, json } = makeCli(USED);
  const size = (await json(['usage'])).reduce((sum, each) => sum + each.size, 0);
  const { stdout } = await cli(['outcomes']);
  expect(stdout).toContain('Delivered 1 time, named 1, blocked 1.');
  expect(stdout).toContain('No next-run test is recorded.');
  expect(stdout).toContain(
    `The active lessons take ${size} characters in full. In the last 30 days, a run was given 100 on average.`,
  );
});

test('a skill takes no room in a briefing', async () => {
  const { run: cli, json, write } = makeCli(USED);
  const cost = async () => /take [\d,]+ characters/.exec((await cli(['outcomes'])).stdout)[0];
  const before = await cost();
  write(
    '.claude/skills/send-issue/SKILL.md',
    '---\nname: send-issue\ndescription: Checked steps.\n---\n\n# Send issue\n\n1. Open every link.\n\n## From lessons\n\n- [[News/MISTAKE_LEDGER#2026-03-14 Stale links|News]]\n',
  );
  const others = (await json(['usage'])).filter(({ id }) => id !== LINKS && id !== COVER);
  expect(others).toMatchObject([{ size: 0 }]);
  expect(await cost()).toBe(before);
});

test('a merge gives the kept lesson the blocks of its duplicate, and counts no run twice', async () => {
  const { run: cli, json } = makeCli({
    ...FILES,
    ...records('2026-03-14', [
      ...run([LINKS, 'a2b3c4d5ef'], { named: [LINKS] }),
      { event: 'blocked', ids: [LINKS] },
    ]),
    'MISTAKE_LEDGER.md': ledger({ title: 'Old links', lines: ['**Id:** a2b3c4d5ef'] }),
  });
  await json(['merge', LINKS, '--into', 'a2b3c4d5ef']);
  expect(await json(['usage'])).toMatchObject([
    { id: 'a2b3c4d5ef', delivered: 1, named: 0, blocked: 1 },
    { id: LINKS, delivered: 1, named: 1, blocked: 1 },
    { id: COVER, delivered: 0 },
  ]);
  expect((await cli(['usage', LINKS])).stdout).toContain('Retired. Delivered 1 time');
  expect((await cli(['outcomes'])).stdout).toContain('Delivered 2 times, named 1, blocked 1.');
});
