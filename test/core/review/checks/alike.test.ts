import { describe, expect, test } from 'vitest';
import { ledger, SEVEN_FIELDS } from '../../../support/lessons.ts';
import { alikeItems, labelled, REWORDED } from '../../../support/repeats.ts';

/** Each item as its kind and the size of its group. */
const found = async (files) =>
  (await alikeItems(files)).map(({ kind, lessons }) => `${kind} of ${lessons.length}`);
const apart = (...entries) =>
  Object.fromEntries(entries.map((entry, at) => [`${at}/MISTAKE_LEDGER.md`, ledger(entry)]));
const together = (...entries) => ({ 'News/MISTAKE_LEDGER.md': ledger(...entries) });
const bullets = (...lines) => ({
  'App/lessons.md': `# Lessons\n\n${lines.map((line) => `- ${line}\n`).join('')}`,
});

const UNRELATED = [
  {
    title: 'Night shift paged',
    wentWrong: 'An alarm woke the team.',
    cause: 'A runner had drifted.',
    task: 'Mend the pipeline.',
  },
  {
    title: 'Brochure misprinted',
    wentWrong: 'The printer returned our order.',
    cause: 'Nobody proofed it.',
    task: 'Order stationery.',
  },
];

describe('the same lesson', () => {
  test.each([
    ['word for word', {}],
    ['with one word changed', { cause: 'The draft was copied from the final output.' }],
    ['in other words', REWORDED],
    [
      'in other words under the same title',
      { ...REWORDED, title: SEVEN_FIELDS.title, fix: 'Start each draft from the input.' },
    ],
    [
      'in other words with the same symptom',
      { ...REWORDED, wentWrong: SEVEN_FIELDS.wentWrong, fix: 'Start each draft from the input.' },
    ],
  ])('is found %s, in a vault of two', async (_, other) => {
    expect(await found(apart({}, other))).toEqual(['repeat of 2']);
    expect(await found(together({}, { ...other, date: '2026-03-15' }))).toEqual(['duplicate of 2']);
  });

  test.each([20, 300])('is one item when it was copied into %i workflows', async (count) => {
    const copies = Array.from({ length: count }, () => ({}));
    expect(await found(apart(...copies, REWORDED))).toEqual([`repeat of ${count + 1}`]);
    const edited = copies.map((_, at) => ({ title: `${SEVEN_FIELDS.title} to list${at}` }));
    expect(await found(apart(...edited))).toEqual([`repeat of ${count}`]);
  });

  test('is merged within a workflow, and promoted from the oldest of each', async () => {
    const items = await alikeItems({ ...together({}, { date: '2026-01-01' }), ...apart(REWORDED) });
    expect(items.map(({ kind, lessons }) => [kind, ...lessons.map(({ date }) => date)])).toEqual([
      ['duplicate', '2026-01-01', '2026-03-14'],
      ['repeat', '2026-01-01', '2026-03-14'],
    ]);
  });

  test('is found among short bullets, where a shared word or two is not enough', async () => {
    expect(
      await found(
        bullets(
          'Quote paths in commands; a space splits them.',
          'Always quote file paths, because spaces split them.',
        ),
      ),
    ).toEqual(['duplicate of 2']);
    expect(
      await found(bullets('Compress backups with zstd.', 'Encrypt backups.', 'Restore backups monthly.')),
    ).toEqual([]);
  });

  test('is not a look-alike with the same symptom and another cause', async () => {
    const lookAlike = {
      title: 'Sent with dead links',
      cause: 'The shop moved its pages.',
      fix: 'Open each address before mailing.',
    };
    expect(await found(apart({}, lookAlike))).toEqual([]);
    expect(await found(apart({}, REWORDED, lookAlike))).toEqual(['repeat of 2']);
  });
});

test.each(['tuning-1', 'tuning-2', 'tuning-3', 'tuning-4'])(
  'in %s, a third lesson that says the same never withdraws a proposal',
  async (set) => {
    const lessons = labelled(set).map((lesson) => ({ task: null, ...lesson }));
    let tried = 0;
    for (const group of new Set(lessons.map((lesson) => lesson.group))) {
      const same = lessons.filter((lesson) => lesson.group === group);
      const unrelated = lessons.filter((lesson) => lesson.group !== group).slice(0, 12);
      for (const [one, other] of same.flatMap((each, at) => same.slice(at + 1).map((next) => [each, next]))) {
        const isProposed = async (...more) =>
          (await alikeItems(apart(one, other, ...unrelated, ...more))).some((item) =>
            ['0', '1'].every((folder) => item.lessons.some(({ workflow }) => workflow === folder)),
          );
        if (!(await isProposed())) continue;
        for (const third of [
          ...same.filter((lesson) => lesson !== one && lesson !== other),
          { ...one, title: `${one.title} again` },
          { ...other, cause: one.cause, fix: one.fix },
        ]) {
          expect(await isProposed(third), `${one.title} | ${other.title} | ${third.title}`).toBe(true);
          tried++;
        }
      }
    }
    expect(tried).toBeGreaterThan(20);
  },
  60_000,
);

describe.each([
  ['Use pnpm, not npm.', 'Use npm, not pnpm.'],
  ['Use A, not B.', 'Use B, not A.'],
  ['Use tabs not spaces in the generated build files.', 'Use spaces not tabs in the generated build files.'],
  ['Store dates in UTC rather than local time.', 'Store dates in local time instead of UTC.'],
  ['Use rebase. Do not use merge.', 'Use merge. Never rebase.'],
  ['Prefer JSON over YAML.', 'Prefer YAML to JSON.'],
  ['Replace Moment with Luxon.', 'Use Moment, not Luxon.'],
  ['Always squash commits.', 'Never squash commits.'],
  [
    'Don’t cache the price list, because it changes hourly.',
    'Cache the price list so that pages load quickly.',
  ],
  ['You shouldn’t retry failed uploads.', 'Retry failed uploads. Log each attempt in the journal.'],
  ['Never squash commits.', 'Always squash commits when merging.'],
  [
    'Use pnpm, not npm. It saves disk space on every laptop.',
    'Use npm, not pnpm. Our hosting understands nothing else.',
  ],
  ['Enable compression on the proxy.', 'Disable compression on the proxy.'],
  ['Resize images before uploading.', 'Resize images after uploading.'],
  ['Lint before formatting.', 'Never lint before formatting.'],
  ['使用制表符，不要使用空格。', '使用空格，不要使用制表符。'],
  ['用pnpm而不是npm。', '用npm而不是pnpm。'],
  ['必须缓存价格表。', '禁止缓存价格表。'],
  ['タブではなくスペースを使う。', 'スペースではなくタブを使う。'],
  ['npmを使わず、pnpmを使う。', 'pnpmの代わりにnpmを使う。'],
  ['必ず価格表をキャッシュする。', '価格表をキャッシュしない。'],
])('"%s" and "%s" are a conflict and nothing else', (one, other) => {
  test('when the rest is the same', async () => {
    expect(await found(together({ fix: one }, { fix: other }))).toEqual(['conflict of 2']);
    expect(await found(apart({ fix: one }, { fix: other }))).toEqual(['conflict of 2']);
  });

  test('when the rest has nothing in common', async () => {
    expect(await found(apart({ ...UNRELATED[0], fix: one }, { ...UNRELATED[1], fix: other }))).toEqual([
      'conflict of 2',
    ]);
  });

  test('as bullets', async () => {
    expect(await found(bullets(one, other))).toEqual(['conflict of 2']);
  });
});

test.each([
  ['Use pnpm, not npm.', 'Never use npm; use pnpm.'],
  ['Use pnpm, not npm.', 'Replace npm with pnpm.'],
  ['Use pnpm, not npm.', 'Use Bun, not npm.'],
  ['Prefer JSON over YAML.', 'Use JSON instead of YAML.'],
  ['Never send without approval.', 'Always send with approval.'],
  ['Do not forget to attach the invoice.', 'Attach the invoice.'],
  ['Never skip the tests.', 'Always run the tests.'],
  ['Never commit before testing.', 'Test before committing.'],
  ['Resize images before uploading.', 'Upload images after resizing.'],
  ['Never cache passwords.', 'Always cache thumbnails.'],
  ['Never commit secrets.', 'Rotate secrets every month.'],
  ['Do not edit the template.', 'Copy the template and edit the copy.'],
  ['Never publish on Friday.', 'Do not publish on Friday.'],
  ['不要忘记备份数据库。', '必须备份数据库。'],
  ['使用制表符，不要使用空格。', '用制表符而不是空格。'],
  ['宛先を確認せずに送信しない。', '必ず宛先を確認して送信する。'],
  ['原本を保存しなければならない。', '原本を保存する。'],
])('"%s" and "%s" are no conflict', async (one, other) => {
  expect(await found(together({ fix: one }, { fix: other }))).not.toContain('conflict of 2');
  expect(await found(bullets(one, other))).not.toContain('conflict of 2');
});

test('advice that adds detail to what the same story forbids is a conflict', async () => {
  const fixes = ['Never cache prices.', 'Always cache prices on the edge server for an hour.'];
  expect(await found(apart(...fixes.map((fix) => ({ fix }))))).toEqual(['conflict of 2']);
});

test('opposites are not joined through a lesson that is like both', async () => {
  const fixes = [
    'Build links with the script, not by hand.',
    'Build links by hand, not with the script.',
    'Build links carefully.',
  ];
  const items = await alikeItems(apart(...fixes.map((fix) => ({ fix }))));
  const withBoth = items.filter(({ lessons }) =>
    fixes.slice(0, 2).every((fix) => lessons.some((lesson) => lesson.fix === fix)),
  );
  expect(withBoth.map(({ kind }) => kind)).toEqual(['conflict']);
});
