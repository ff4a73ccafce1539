// Random sequences of every operation. MODEL_SEED=7 MODEL_RUNS=2000 tries other and more of them.
// MODEL_SHRINK=1 looks for the shortest form of a failure, which takes minutes.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTo } from '../../../src/core/maps.ts';
import { BY_HAND } from './by-hand.ts';
import { RENAMING_FILES, SETTING_A_NAME } from './file-names.ts';
import { OPERATIONS } from './operations.ts';
import { newModel, step } from './step.ts';
import { ON_TWO_MACHINES } from './two-machines.ts';

const RUNS = {
  seed: Number(process.env.MODEL_SEED ?? 20260314),
  endOnFailure: !process.env.MODEL_SHRINK,
  numRuns: Number(process.env.MODEL_RUNS ?? 120),
};
const WRITING = { ...OPERATIONS, ...RENAMING_FILES };
const ON_ONE_MACHINE = { ...WRITING, ...BY_HAND, ...SETTING_A_NAME };
/** These work only soon after a merge or a new name, so they are drawn more often than the rest. */
const OFTENER = [
  ...Array<string>(5).fill('undo a merge'),
  ...Object.keys({ ...SETTING_A_NAME, ...RENAMING_FILES }),
];

const small = fc.noBias(fc.nat(59));
const failure = fc.record({
  write: small,
  lasts: fc.boolean(),
  next: fc.constantFrom('try again', 'correct the text', 'give up'),
});
const choice = {
  one: small,
  other: small,
  folder: small,
  title: small,
  either: fc.boolean(),
  script: fc.boolean(),
  failure: fc.option(failure, { freq: 2 }),
};
const stepsApart = fc.array(fc.record({ ...choice, operation: small }), { minLength: 1, maxLength: 4 });

test(
  'no sequence of operations loses a sentence, narrows a lesson or misreports',
  { timeout: 0 },
  async () => {
    const endings = new Map<string, string[]>();
    const command = (name, choices, run) =>
      fc.record(choices).map((chosen) => ({
        check: () => true,
        run: async (model) => addTo(endings, name, await run(model, chosen)),
        toString: () => name,
      }));
    const commands = [
      ...[...Object.keys(ON_ONE_MACHINE), ...OFTENER].map((name) =>
        command(name, choice, (model, chosen) => step(model, name, ON_ONE_MACHINE[name], chosen)),
      ),
      ...Object.entries(ON_TWO_MACHINES).map(([name, sync]) =>
        command(name, { ...choice, ours: stepsApart, theirs: stepsApart }, (model, chosen) =>
          sync(model, chosen, OPERATIONS),
        ),
      ),
    ];
    await fc.assert(
      fc.asyncProperty(fc.commands(commands, { maxCommands: 50, size: 'max' }), async (sequence) => {
        const model = await newModel();
        await fc
          .asyncModelRun(() => ({ model, real: null }), sequence)
          .catch((error) => {
            const files = [...model.world.texts].map(([path, text]) => `==> ${path}\n${text}`);
            error.message = [error.message, '', ...model.story, '', ...files].join('\n');
            throw error;
          });
      }),
      RUNS,
    );

    // An operation that is always refused would keep every promise.
    const never = (names, ending) =>
      Object.keys(names).filter((name) => !endings.get(name)?.includes(ending));
    expect(never({ ...ON_ONE_MACHINE, ...ON_TWO_MACHINES }, 'done')).toEqual([]);
    expect(never(WRITING, 'finished by a second try')).toEqual([]);
  },
);
