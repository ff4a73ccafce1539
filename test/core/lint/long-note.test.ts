import { expect, test } from 'vitest';
import { loadNote } from '../../../src/core/lint/note.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';

async function readLog(lineCount) {
  const events = Array.from({ length: lineCount }, (_, at) => `- [FIX] Repaired [[Note ${at}]]`);
  const text = ['## [2025-01-05] Structural Lint', ...events, 'A stray line'].join('\n');
  let pauses = 0;
  const vault = {
    settings: DEFAULT_SETTINGS,
    files: { read: async () => text },
    yieldToUi: () => void pauses++,
  };
  return { note: await loadNote(vault, 'Logs/2025.md'), pauses };
}

test('a long log is read whole, with pauses for the interface that a short one does without', async () => {
  const [short, long] = [await readLog(10), await readLog(20_000)];
  expect(long.note.links).toHaveLength(20_000);
  expect(long.note.links.at(-1)).toMatchObject({ path: 'Note 19999', line: 20_001 });
  expect(long.note.faults.at(-1)).toMatchObject({ type: 'invalid-log', line: 20_002 });
  expect(short.pauses).toBeLessThan(3);
  expect(long.pauses).toBeGreaterThan(50);
});
