// Random sequences of every operation. MODEL_SEED=7 MODEL_RUNS=2000 tries other and more of them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTo } from '../../../src/core/maps.ts';
import { BY_HAND } from './by-hand.ts';
import { OPERATIONS } from './operations.ts';
import { newModel, step } from './step.ts';

const RUNS = { seed: Number(process.env.MODEL_SEED ?? 20260314), numRuns: Number(process.env.MODEL_RUNS ?? 120) };
const ALL = { ...OPERATIONS, ...BY_HAND };

const small = fc.noBias(fc.nat(59));
const choices = fc.record({
  one: small,
  other: small,
  folder: small,
  title: small,
  either: fc.boolean(),
  script: fc.boolean(),
  failure: fc.option(fc.record({ write: small, lasts: fc.boolean(), next: fc.constantFrom('try again', 'correct the text', 'give up') }), { freq: 2 }),
});

test('no sequence of operations loses a sentence, narrows a lesson or misreports', { timeout: 0 }, async () => {
  const endings = new Map<string, string[]>();
  const commands = Object.entries(ALL).map(([name, operation]) =>
    choices.map((choice) => ({
      check: () => true,
      run: async (model) => addTo(endings, name, await step(model, name, operation, choice)),
      toString: () => name,
    })),
  );
  await fc.assert(
    fc.asyncProperty(fc.commands(commands, { maxCommands: 50, size: 'max' }), async (sequence) => {
      const model = await newModel();
      await fc.asyncModelRun(() => ({ model, real: null }), sequence).catch((error) => {
        const files = [...model.world.texts].map(([path, text]) => `==> ${path}\n${text}`);
        error.message = [error.message, '', ...model.story, '', ...files].join('\n');
        throw error;
      });
    }),
    RUNS,
  );

  // An operation that is always refused would keep every promise.
  const never = (names, ending) => Object.keys(names).filter((name) => !endings.get(name)?.includes(ending));
  expect(never(ALL, 'done')).toEqual([]);
  expect(never(OPERATIONS, 'finished by a second try')).toEqual([]);
});
