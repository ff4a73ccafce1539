import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadCatalog } from '../../../../src/core/lessons/catalog/catalog.ts';
import { findCandidates } from '../../../../src/core/review/repeats/candidates.ts';
import { judgePair } from '../../../../src/core/review/repeats/judge.ts';
import { labelled, oneWorkflowEach, scoreRepeats } from '../../../support/repeats.ts';
import { makeVault } from '../../../support/vault.ts';

const { verdicts } = JSON.parse(
  readFileSync(new URL('../../../fixtures/repeats/held-out-verdicts.json', import.meta.url), 'utf8'),
);

// The level that docs/performance.md reports. The aim is 75% found at 90% right.
test("with a model's verdicts on the candidates, 88% of the held-out repeats are found, and every proposal is right", async () => {
  const lessons = labelled('held-out');
  const files = oneWorkflowEach(lessons);
  const { vault, read } = makeVault(files);
  const catalog = await loadCatalog(vault);
  const given = new Map(verdicts.map((each) => [each.lessons.toSorted().join(), each]));
  for (const { lessons: pair, fingerprint } of await findCandidates(catalog, vault.yieldToUi)) {
    const { verdict, reason = '' } =
      given.get(
        pair
          .map(({ workflow }) => workflow)
          .sort()
          .join(),
      ) ?? {};
    if (verdict) await judgePair(vault, catalog, { lessons: pair, answer: verdict, reason }, fingerprint);
  }

  const judged = Object.fromEntries(Object.keys(files).map((path) => [path, read(path)]));
  const { repeats, found, proposals, right } = await scoreRepeats(lessons, judged);
  expect(found / repeats).toBeGreaterThanOrEqual(0.88);
  expect(right).toBe(proposals);
}, 120_000);
