import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findLesson, loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { promote } from '../../../src/core/lessons/promotion/promote.ts';
import { sourcesOf } from '../../../src/core/lessons/catalog/provenance.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { sharedCorpus } from '../../support/shared.ts';
import { parse, withoutIds } from '../../support/lessons.ts';
import {
  INTRODUCTIONS,
  readings,
  unaccounted,
  withCopies,
  withIntroductions,
} from '../../support/steadiness.ts';
import { makeVault } from '../../support/vault.ts';

const corpus = sharedCorpus('lessons');
const expected = corpus ? readFileSync(join(corpus, 'expected.tsv'), 'utf8').trim().split('\n').slice(1) : [];

describe.skipIf(!corpus).each(corpus ? expected.map((row) => row.split('\t')) : [['corpus']])(
  '%s',
  (path, count, clearCut) => {
    const open = () => makeVault({ [path]: readFileSync(join(corpus, path)) });

    it.runIf(clearCut === 'yes')(`holds ${count} lessons`, async () => {
      expect((await loadCatalog(open().vault)).lessons).toHaveLength(Number(count));
    });

    it('has a reason for every line that is in no lesson', () => {
      expect(unaccounted(parse(path, open().read(path)))).toEqual([]);
    });

    it.runIf(count !== '0')('reads the same with an introduction, or with one more entry', () => {
      const text = open().read(path);
      const before = readings(path, text);
      for (const changed of withIntroductions(path, text, INTRODUCTIONS[0]).slice(0, 5))
        expect(readings(path, changed)).toEqual(before);
      for (const { text: changed, added } of withCopies(path, text).slice(-5))
        expect(readings(path, changed).toSpliced(added, 1)).toEqual(before);
    });

    it.runIf(count !== '0')('survives retiring, restoring and promoting', async () => {
      const { vault, read } = open();
      const before = read(path);
      const catalog = await loadCatalog(vault);
      const sample = catalog.lessons.filter((_, index, all) => index % Math.ceil(all.length / 15) === 0);
      for (const lesson of sample) {
        const retired = await retireLesson(vault, catalog, lesson, 'No longer so');
        expect(retired).toMatchObject({
          status: 'retired',
          title: lesson.title,
          date: lesson.date,
          fix: lesson.fix,
        });
        const restored = await restoreLesson(vault, catalog, retired);
        expect([restored.id, withoutIds(restored.version)]).toEqual([lesson.id, lesson.version]);
        if (lesson.format !== 'lessons-md') expect(withoutIds(read(path))).toBe(before);
      }
      const reloaded = await loadCatalog(vault);
      const sources = sample.map(({ id }) => findLesson(reloaded, id));
      await promote(vault, { sources, file: 'AGENTS.md', rule: 'Mind all this.' });
      const after = await loadCatalog(vault);
      const rule = after.lessons.find(({ format }) => format === 'rule');
      expect(sourcesOf(after, rule).map(({ id }) => id)).toEqual(sample.map(({ id }) => id));
      expect(after.lessons).toHaveLength(catalog.lessons.length + 1);
    });
  },
);
