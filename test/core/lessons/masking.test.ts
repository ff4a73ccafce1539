import { expect, test } from 'vitest';
import { checkAction } from '../../../src/core/guards/check.ts';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { sourcesOf } from '../../../src/core/lessons/catalog/provenance.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { finishDraft, sendToDrafts } from '../../../src/core/lessons/changes/drafts.ts';
import { editLesson, valuesOf } from '../../../src/core/lessons/changes/edit-fields.ts';
import { recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { redactSecrets } from '../../../src/core/lessons/changes/redact.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { freeId } from '../../../src/core/lessons/entries/ids.ts';
import { FORMATS } from '../../../src/core/lessons/formats/index.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { findCredentials, fingerprintOf } from '../../../src/core/text/secrets.ts';
import { ledger, look, parse, SEVEN_FIELDS } from '../../support/lessons.ts';
import { CARD, DOUBTFUL, KEY, PASSWORD, TOKEN, WORD } from '../../support/secrets.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'W/MISTAKE_LEDGER.md';
const SECRET_FIX = `Run mysql -p${WORD} first, then refund ${CARD} with ${TOKEN}.`;
const MASKED_FIX = 'Run mysql -p[redacted] first, then refund [redacted] with [redacted].';
const everything = (folder) => Object.values(folder.snapshot()).join('\n');
const notSecret = (text) => findCredentials(text).map(fingerprintOf).join(' ');

test('a lesson holds no secret, has the id of its real title, and changes version with the secret', () => {
  const read = (word) =>
    parse(LEDGER, ledger({ title: `Used ${TOKEN}`, lines: [`**Password:** ${word}`] })).lessons[0];
  const lesson = read(WORD);
  expect(JSON.stringify(lesson)).not.toMatch(new RegExp(`${WORD}|${KEY}`));
  expect(lesson).toMatchObject({ title: 'Used [redacted]', fix: SEVEN_FIELDS.fix });
  expect(lesson.id).toBe(freeId(LEDGER, SEVEN_FIELDS.date, `Used ${TOKEN}`, () => false));
  expect(read(PASSWORD).version).not.toBe(lesson.version);
});

test('a lesson is masked even if its secret shapes the layout', () => {
  const text = `%% password="a %% ${WORD}"\n\n- Second, with password=${PASSWORD}\n\n%%\n`;
  const { lessons } = parse('lessons.md', text);
  expect(lessons.at(-1).title).toBe('Second, with password=[redacted]');
  expect(JSON.stringify(lessons)).not.toMatch(new RegExp(`${WORD}|${PASSWORD}`));
});

test.each([
  ['another field', { task: 'Log in.' }, SECRET_FIX],
  [
    'the words around the masks',
    { fix: MASKED_FIX.replace('first', 'at once') },
    SECRET_FIX.replace('first', 'at once'),
  ],
  [
    'one mask away',
    { fix: MASKED_FIX.replace(' refund [redacted]', ' go on') },
    SECRET_FIX.replace(` refund ${CARD}`, ' go on'),
  ],
  ['all masks away', { fix: 'Use the keychain.' }, 'Use the keychain.'],
])('editing %s keeps the secrets that were left', async (_name, typed, fix) => {
  const { vault, read } = makeVault({ [LEDGER]: ledger({ fix: SECRET_FIX }) });
  const [, lesson] = await look(vault, 'stale');
  expect(lesson.fix).toBe(MASKED_FIX);
  await editLesson(vault, lesson, { ...valuesOf(lesson), ...typed });
  expect(read(LEDGER)).toContain(`**Verified fix:** ${fix}\n`);
  expect(read(LEDGER)).not.toContain('redacted');
});

test.each([
  [MASKED_FIX.replace('mysql -p', ''), 'would no longer be masked'],
  [`${MASKED_FIX} The password is ${PASSWORD}.`, 'seems to hold a password'],
])('the edit %j is refused', async (fix, message) => {
  const { vault, read } = makeVault({ [LEDGER]: ledger({ fix: SECRET_FIX }) });
  await expect(editLesson(vault, (await look(vault, 'stale'))[1], { fix })).rejects.toThrow(message);
  expect(read(LEDGER)).toBe(ledger({ fix: SECRET_FIX }));
});

test('a lesson keeps its secrets through drafts and into another workflow', async () => {
  const folder = makeVault({ [LEDGER]: ledger({ title: `Used ${TOKEN}`, fix: SECRET_FIX }), 'X/a.md': '' });
  const draft = await sendToDrafts(folder.vault, (await look(folder.vault, 'Used'))[1]);
  await finishDraft(folder.vault, draft, { ...valuesOf(draft), task: 'Log in.' }, 'X');
  expect(folder.read('X/MISTAKE_LEDGER.md')).toContain(SECRET_FIX);
  expect(everything(folder)).not.toContain('redacted');
});

test('a drafted row is finished with its own words', async () => {
  const folder = makeVault({
    'Fleet/MISTAKE_DRAFTS.md': `LESSON\ndate: 2026-03-01\nrule: ${SECRET_FIX}\nwhy: It failed.\n`,
  });
  const [, draft] = await look(folder.vault, 'Run');
  await finishDraft(folder.vault, draft, {
    ...valuesOf(draft),
    applies: 'Always.',
    scope: 'all',
    source: 'A run',
  });
  expect(folder.read('Fleet/lessons.md')).toContain(SECRET_FIX);
  expect(everything(folder)).not.toContain('redacted');
});

test.each(['survivor', 'duplicate'])(
  'a merge with the %s’s wording keeps both lessons’ secrets masked',
  async (wording) => {
    const folder = makeVault({
      [LEDGER]: ledger(
        { title: 'Older', fix: SECRET_FIX },
        { title: 'Newer', lines: [`**Password:** ${WORD}2`] },
      ),
    });
    const [catalog, survivor] = await look(folder.vault, 'Older');
    await mergeLessons(folder.vault, catalog, { survivor, duplicate: catalog.lessons[1], wording });
    expect(folder.read(LEDGER)).toContain(SECRET_FIX);
    expect(folder.read(LEDGER)).not.toContain('redacted');
    expect(JSON.stringify((await loadCatalog(folder.vault)).lessons)).not.toContain(WORD);
  },
);

test.each([' (From [[W/MISTAKE_LEDGER#2026-03-14 Sent with stale links|W]])', ''])(
  'a rule with a secret is retired and restored in its own words: %j',
  async (from) => {
    const folder = makeVault({
      [LEDGER]: ledger({}),
      'AGENTS.md': `## Rules from lessons\n\n- ${SECRET_FIX}${from}\n`,
    });
    await retireLesson(folder.vault, ...(await look(folder.vault, 'Run mysql')), 'Old');
    expect(JSON.stringify((await loadCatalog(folder.vault)).lessons)).not.toContain(WORD);
    await restoreLesson(folder.vault, ...(await look(folder.vault, 'Run mysql')));
    expect(folder.read('AGENTS.md')).toContain(SECRET_FIX);
    expect(everything(folder)).not.toContain('redacted');
  },
);

test('a link that holds a secret is followed, and still is once both are redacted', async () => {
  const { vault } = makeVault({
    [LEDGER]: ledger({ title: `Used ${TOKEN}` }),
    'AGENTS.md': `## Rules from lessons\n\n- Be careful. (From [[W/MISTAKE_LEDGER#2026-03-14 Used ${TOKEN}|W]])\n`,
  });
  const sources = async () => sourcesOf(...(await look(vault, 'careful'))).map(({ id }) => id);
  const { id } = (await look(vault, 'Used'))[1];
  expect(await sources()).toEqual([id]);
  for (const path of [LEDGER, 'AGENTS.md']) await redactSecrets(vault, path);
  expect(await sources()).toEqual([id]);
});

test('redacting a lesson takes its password out of the others too, and leaves the rest', async () => {
  const text = (password) =>
    ledger(
      { title: 'One', fix: `Password: ${password}`, task: CARD },
      { title: 'Two', fix: `Type ${password}, not ${TOKEN}` },
    );
  const { vault, read } = makeVault({ [LEDGER]: text(PASSWORD) });
  await redactSecrets(vault, LEDGER, (await look(vault, 'One'))[1]);
  expect(read(LEDGER)).toBe(text('[redacted]'));
});

test('a guard whose pattern holds a secret matches that secret', async () => {
  const guard = `**Guard:** block command \`${TOKEN}\`\n- stops: \`echo ${TOKEN}\`\n- allows: \`ls\``;
  const { vault } = makeVault({ [LEDGER]: ledger({ lines: [guard] }) });
  const blocks = async (command) =>
    (await checkAction(vault, { places: ['W'], command, writes: [], tags: [] })).blocks;
  expect(await blocks(`curl ${TOKEN}`)).toHaveLength(1);
  expect(await blocks('cat readme')).toEqual([]);
});

test.each(FORMATS.flatMap(({ kinds }) => kinds.map(({ id }) => id)))(
  'a %s keeps what a person called no secret, as a fingerprint',
  async (kind) => {
    const { vault } = makeVault({ 'W/a.md': '' });
    const values = {
      ...SEVEN_FIELDS,
      fix: DOUBTFUL,
      text: DOUBTFUL,
      scope: 'all',
      source: 'A run',
      tags: 'a',
    };
    const add = (more) =>
      addLesson(vault, {
        workflow: 'W',
        kind,
        values: { ...values, ...more },
        draft: false,
        confirmed: true,
      });
    await expect(add({})).rejects.toThrow('seems to hold a password');
    const lesson = await add({ notSecret: `${notSecret(DOUBTFUL)} 0123456789` });
    expect(JSON.stringify(lesson)).not.toContain('redacted');
    expect(lesson.fields.filter(({ key }) => key === 'notSecret')).toMatchObject([
      { value: notSecret(DOUBTFUL) },
    ]);
  },
);

test('a false alarm in a file is lifted by typing its words and calling them no secret', async () => {
  const { vault } = makeVault({ [LEDGER]: ledger({ fix: DOUBTFUL }) });
  const typed = { fix: DOUBTFUL, notSecret: notSecret(DOUBTFUL) };
  expect((await editLesson(vault, (await look(vault, 'stale'))[1], typed)).fix).toBe(DOUBTFUL);
});

test('a sure match cannot be called no secret', async () => {
  const { vault } = makeVault({ [LEDGER]: ledger({}) });
  const typed = { fix: `Password: ${TOKEN}`, notSecret: notSecret(TOKEN) };
  await expect(editLesson(vault, (await look(vault, 'stale'))[1], typed)).rejects.toThrow('a GitHub token');
});

test('"Not a secret" goes with the words: into an edit, a repeat, a merge and a rule', async () => {
  const other = 'Password: utf7x9';
  const folder = makeVault({
    [LEDGER]: ledger({}),
    'MISTAKE_LEDGER.md': ledger({ title: 'Wide' }),
    'AGENTS.md': '',
  });
  const { vault } = folder;
  let [, lesson] = await look(vault, 'stale');
  lesson = await editLesson(vault, lesson, { fix: DOUBTFUL, notSecret: notSecret(DOUBTFUL) });
  lesson = await editLesson(vault, lesson, { fix: `${DOUBTFUL} Decode it.` });
  lesson = await recordRecurrence(vault, lesson, other, notSecret(other));
  for (const file of ['AGENTS.md', 'LESSONS.md']) {
    await promote(vault, { sources: [lesson], file, rule: lesson.fix });
    [, lesson] = await look(vault, 'stale');
  }
  const [catalog, survivor] = await look(vault, 'Wide');
  await mergeLessons(vault, catalog, { survivor, duplicate: lesson, wording: 'duplicate' });
  const { lessons } = await loadCatalog(vault);
  expect(lessons.filter(({ version }) => version.includes(DOUBTFUL))).toHaveLength(4);
  expect(JSON.stringify(lessons)).not.toContain('redacted');
});
