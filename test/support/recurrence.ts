// A vault with one confirmed lesson, for mistakes that come back.
import { loadCatalog } from '../../src/core/lessons/catalog/catalog.ts';
import { planPromotion } from '../../src/core/lessons/promotion/promote.ts';
import { reviewQueue } from '../../src/core/review/queue.ts';
import { reportRecurrence } from '../../src/core/review/report-recurrence.ts';
import { applyEdits } from '../../src/core/vault/edits.ts';
import { ledger } from './lessons.ts';
import { makeVault } from './vault.ts';

export const TODAY = '2026-03-14';
export const ID = 'k3v7q2m5xa';
export const OTHER = 'p4d6w2n7cd';
export const LEDGER = 'Team/News/MISTAKE_LEDGER.md';

export function open(files = {}, lines = []) {
  const folder = makeVault({
    [LEDGER]: ledger({
      title: 'Stale links',
      date: '2026-01-05',
      lines: ['**Confirmed:** 2026-01-05', ...lines, `**Id:** ${ID}`],
    }),
    'Team/Sales/01.instructions.md': 'Sell.\n',
    ...files,
  });
  const { vault } = folder;
  const source = async () => (await loadCatalog(vault)).lessons.find(({ id }) => id === ID);
  return {
    ...folder,
    source,
    again: async (report = {}) => reportRecurrence(vault, await loadCatalog(vault), await source(), report),
    items: async (...kinds) =>
      (await reviewQueue(vault, await loadCatalog(vault))).filter(({ kind }) =>
        (kinds.length > 0 ? kinds : ['recurred', 'scope']).includes(kind),
      ),
    promote: async (file) =>
      applyEdits(
        vault,
        await planPromotion(vault, { sources: [await source()], file, rule: 'Open every link first.' }),
      ),
    add: (more) => Object.entries(more).forEach(([path, text]) => folder.write(path, text)),
  };
}
