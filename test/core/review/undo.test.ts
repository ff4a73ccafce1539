import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { finishDraft, sendToDrafts } from '../../../src/core/lessons/changes/drafts.ts';
import { recordRecurrence } from '../../../src/core/lessons/changes/history.ts';
import { mergeLessons } from '../../../src/core/lessons/changes/merge.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { undoChanges } from '../../../src/core/review/undo.ts';
import { Refusal } from '../../../src/core/refusal.ts';
import { applyEdits } from '../../../src/core/vault/edits.ts';
import { ledger, ledgerEntry, look, SAVED_AS, SHAPES } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

const LEDGER = 'MISTAKE_LEDGER.md';
const PAIR = { [LEDGER]: ledger({ title: 'Kept' }, { title: 'Twin' }) };

async function merge(vault, from = 'Twin', into = 'Kept') {
  const [[catalog, duplicate], [, survivor]] = [await look(vault, from), await look(vault, into)];
  return (await mergeLessons(vault, catalog, { duplicate, survivor, wording: 'survivor' })).changes;
}

it.each(Object.keys(SHAPES))('gives back every byte of %s, and refuses a second time', async (path) => {
  const files = { [path]: SAVED_AS['with CRLF and a BOM'](SHAPES[path]) };
  const { vault, snapshot } = makeVault(files);
  const changes = await merge(vault, 'Last', 'Quote paths');
  expect(snapshot()).not.toEqual(files);
  await undoChanges(vault, changes);
  await expect(undoChanges(vault, changes)).rejects.toThrow('Nothing was undone');
  expect(snapshot()).toEqual(files);
});

it.each(Object.keys(SAVED_AS))('keeps what was written elsewhere in a file saved %s', async (saved) => {
  const editedSince = (text) =>
    SAVED_AS[saved](
      `${text.replace('# Mistake Ledger', '# Ours\n\nRead these.')}\n${ledgerEntry({ title: 'New' })}`,
    );
  const { vault, read, write } = makeVault(PAIR);
  const changes = await merge(vault);
  write(LEDGER, editedSince(read(LEDGER)));
  await undoChanges(vault, changes);
  expect(read(LEDGER)).toBe(editedSince(PAIR[LEDGER]));
});

it('changes no file when a later edit is in the way in one of them', async () => {
  const { vault, snapshot } = makeVault({
    [LEDGER]: ledger({ title: 'Kept' }),
    'A/MISTAKE_LEDGER.md': ledger({ title: 'Twin' }),
  });
  const changes = await merge(vault);
  await recordRecurrence(vault, (await look(vault, 'Kept'))[1], 'Precious');
  const before = snapshot();
  await expect(undoChanges(vault, changes)).rejects.toThrow(`would lose an edit made to ${LEDGER}`);
  expect(snapshot()).toEqual(before);
});

it('does not take its id from a lesson that has been renamed since', async () => {
  const { vault, read, write } = makeVault(PAIR);
  const changes = [];
  const recording = { ...vault, onEdited: (written) => changes.push(...written) };
  await recordRecurrence(recording, (await look(vault, 'Twin'))[1]);
  const renamed = read(LEDGER).replace('Twin', 'Sibling');
  write(LEDGER, renamed);
  await expect(undoChanges(vault, changes)).rejects.toThrow('"Sibling" has been renamed');
  expect(read(LEDGER)).toBe(renamed);
});

it('does not bring back a file that has been moved', async () => {
  const { vault, root, snapshot } = makeVault(PAIR);
  const changes = await merge(vault);
  rmSync(join(root, LEDGER));
  await expect(undoChanges(vault, changes)).rejects.toThrow('moved or deleted');
  expect(snapshot()).toEqual({});
});

it.each([
  ['a new drafts file', {}],
  ['a drafts file that was there', { 'MISTAKE_DRAFTS.md': ledger({ title: 'Waiting', date: '2020-01-01' }) }],
])('does not double a lesson that has moved on from %s', async (_, drafts) => {
  const { vault, snapshot } = makeVault({ ...PAIR, ...drafts, 'A/note.md': 'Text.' });
  const changes = [];
  const recording = { ...vault, onEdited: (written) => changes.push(...written) };
  const draft = await sendToDrafts(recording, (await look(vault, 'Twin'))[1]);
  await finishDraft(vault, draft, {}, 'A');
  const before = snapshot();
  await expect(undoChanges(vault, changes)).rejects.toThrow(/Nothing was undone.*MISTAKE_DRAFTS/);
  expect(snapshot()).toEqual(before);
});

it('removes a file that the change made, unless it has been added to', async () => {
  const { vault, read, write, snapshot } = makeVault(PAIR);
  const promoteKept = async () => {
    const sources = [(await look(vault, 'Kept'))[1]];
    return (await promote(vault, { sources, file: 'AGENTS.md', rule: 'Check.' })).changes;
  };
  await undoChanges(vault, await promoteKept());
  expect(snapshot()).toEqual(PAIR);

  const changes = await promoteKept();
  write('AGENTS.md', `${read('AGENTS.md')}\n## Mine\n`);
  await undoChanges(vault, changes);
  expect(snapshot()).toEqual({ ...PAIR, 'AGENTS.md': '\n## Mine\n' });
});

it('either refuses, or leaves just what the later edits would have made of the old text', async () => {
  const { vault, read, write } = makeVault();
  const edits = fc.dictionary(fc.nat(11).map(String), fc.constantFrom('add', 'change', 'remove'), {
    maxKeys: 3,
  });
  const old = Array.from({ length: 12 }, (_, at) => `line ${at}`);
  const edited = (...sides) =>
    old
      .flatMap((line, at) =>
        sides.reduce(
          (lines, [name, how]) =>
            ({ add: [...lines, `${name} ${at}`], change: [`${name} ${at}`], remove: [] })[how[at]] ?? lines,
          [line],
        ),
      )
      .join('\n') + '\n';
  let undone = 0;
  await fc.assert(
    fc.asyncProperty(edits, edits, async (ours, later) => {
      fc.pre(Object.keys(later).every((at) => !(at in ours)));
      const now = edited(['ours', ours], ['later', later]);
      write('Note.md', now);
      const change = { file: 'Note.md', before: edited(), after: edited(['ours', ours]) };
      const error = await undoChanges(vault, [change]).catch((thrown) => thrown);
      if (error) expect(error).toBeInstanceOf(Refusal);
      else undone++;
      expect(read('Note.md')).toBe(error ? now : edited(['later', later]));
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(undone).toBeGreaterThan(100);
});

it('goes on from the file where a failed write cut it short, and keeps a later edit', async () => {
  const { vault, read, write } = makeVault({ 'a.md': 'one\n\n\nend\n', 'b.md': 'two\n' });
  const changes = await applyEdits(
    vault,
    ['b.md', 'a.md'].map((path) => ({ path, change: (text) => `new\n${text}` })),
  );
  write('a.md', 'one\n\n\nend, edited\n');
  await undoChanges(vault, changes);
  expect([read('a.md'), read('b.md')]).toEqual(['one\n\n\nend, edited\n', 'two\n']);
});
