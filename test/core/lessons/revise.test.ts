import { expect, test } from 'vitest';
import { addGuard } from '../../../src/core/guards/add.ts';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { confirmLessons } from '../../../src/core/lessons/changes/history.ts';
import { reviseLesson, wasRevised } from '../../../src/core/lessons/changes/revise.ts';
import { adviceOf } from '../../../src/core/lessons/lesson.ts';
import { ledger, look, NOTES, SEVEN_FIELDS, SHAPES, TABLE } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'A/MISTAKE_LEDGER.md';
const GUARD = { action: 'block', on: 'command', pattern: 'rm', stops: ['rm a'], allows: ['ls'] } as const;
const earlier = ({ fields }) => fields.filter(({ key }) => key === 'earlier').map(({ value }) => value);
const stored = (lesson, wanted) => lesson.fields.find(({ key }) => key === wanted)?.value;

// An instruction file cannot keep the old words, so an edit is refused there.
const EDITABLE = Object.entries({ ...SHAPES, ...NOTES, '.claude/napkin.md': TABLE }).filter(
  ([path]) => path !== 'CLAUDE.md',
);

test.each(EDITABLE)(
  'in %s, an edit keeps the id and the old words, and is unconfirmed until a person confirms it',
  async (path, text) => {
    const { vault, read } = makeVault({ [path]: text });
    const [, original] = await look(vault, 'Quote paths');
    const now = async () => findLesson(await loadCatalog(vault), original.id);
    await confirmLessons(vault, [original]);
    const values = { fix: 'Use an array.', applies: 'Any shell.' };
    await reviseLesson(vault, await now(), values);

    const revised = await now();
    expect(revised).toMatchObject({ ...values, confirmed: null, status: 'active', date: original.date });
    expect(adviceOf(revised)).toBe(values.fix);
    expect(wasRevised(revised)).toBe(true);
    if (original.fix) expect(earlier(revised)).toContain(`Verified fix: ${original.fix}`);
    const once = read(path);
    expect((await reviseLesson(vault, revised, values)).changed).toEqual([]);
    expect(read(path)).toBe(once);

    await confirmLessons(vault, [revised]);
    expect([wasRevised(await now()), (await now()).confirmed]).toEqual([false, '2026-03-14']);
    await addGuard(vault, await now(), GUARD);
    expect([wasRevised(await now()), (await now()).confirmed]).toEqual([true, null]);
    expect((await addGuard(vault, await now(), GUARD)).isNew).toBe(false);
  },
);

test('a new title takes the links along, and a DO NOT entry keeps its first words', async () => {
  const { vault, read } = makeVault({
    'LESSONS.md': SHAPES['LESSONS.md'],
    'a.md': '[[LESSONS#DO NOT guess]]\n',
  });
  const { revised } = await reviseLesson(vault, (await look(vault, 'guess'))[1], { title: 'assume' });
  expect([revised.title, earlier(revised)]).toEqual(['DO NOT assume', ['Title: DO NOT guess']]);
  expect(read('a.md')).toBe('[[LESSONS#DO NOT assume]]\n');
  expect((await reviseLesson(vault, revised, { title: 'assume' })).changed).toEqual([]);
});

test('only a new recheck renews the fingerprint of a watched note', async () => {
  const { vault, write } = makeVault({ 'Template.md': 'One\n' });
  const values = { ...SEVEN_FIELDS, recheck: 'When [[Template]] changes.' };
  const lesson = await addLesson(vault, { workflow: 'A', values, draft: false, confirmed: true });
  write('Template.md', 'Two\n');
  const { revised } = await reviseLesson(vault, lesson, { fix: 'Build it anew.' });
  expect(stored(revised, 'watching')).toBe(stored(lesson, 'watching'));
  const again = await reviseLesson(vault, revised, { recheck: 'If [[Template]] is edited.' });
  expect(stored(again.revised, 'watching')).not.toBe(stored(lesson, 'watching'));
});

test('an edit that takes a secret out does not keep it among the earlier words', async () => {
  const token = `ghp_${'aB3'.repeat(12)}`;
  const { vault, read } = makeVault({ [LEDGER]: ledger({ fix: `Log in with ${token}.` }) });
  await reviseLesson(vault, (await look(vault, 'stale'))[1], { fix: 'Log in with the key from the vault.' });
  expect(read(LEDGER)).toContain('**Earlier wording:** Verified fix: Log in with ');
  expect(read(LEDGER)).not.toContain(token);
});
