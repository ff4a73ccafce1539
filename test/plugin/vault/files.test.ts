import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../../host/harness.ts';
import {
  field,
  fill,
  FILES,
  formClosed,
  formError,
  LEDGER,
  record,
  STORY,
} from '../lessons/form-fixtures.ts';

const TEXT = FILES[LEDGER];

async function logInto(app, workflow: string) {
  await app.openFileMenu(workflow);
  await app.page.getByRole('menuitem', { name: 'Log a mistake' }).click();
  await field(app.page, 'title').waitFor();
}

test('a write keeps the byte order mark and CRLF, and goes into the ledger as the disk spells it', async () => {
  const path = 'Newsletter/Mistake_Ledger.md';
  const before = `\ufeff${TEXT.replaceAll('\n', '\r\n')}`;
  const app = await openApp({ files: { [path]: before }, now: '2026-05-01T12:00:00Z' });
  await logInto(app, 'Newsletter');
  await record(app.page, STORY);
  await formClosed(app.page);

  const after = app.read(path);
  expect(after.slice(0, before.length)).toBe(before);
  expect(after.slice(before.length)).toContain(STORY.title);
  expect(after.replaceAll('\r\n', '')).not.toMatch(/[\r\n]/);
  expect(after.lastIndexOf('\ufeff')).toBe(0);
  expect(Object.keys(app.snapshot()).filter((each) => /ledger\.md$/i.test(each))).toEqual([path]);
});

test('a file that is read-only or not UTF-8 is refused by name, and keeps every byte', async () => {
  const cases = [
    { workflow: 'Locked', bytes: Buffer.from(TEXT), cause: 'read-only' },
    { workflow: 'Legacy', bytes: Buffer.from(`${TEXT}\nCafé\n`, 'latin1'), cause: 'not valid UTF-8' },
    { workflow: 'Wide', bytes: Buffer.from(`\ufeff${TEXT}`, 'utf16le'), cause: 'save it as UTF-8' },
  ].map((each) => ({ ...each, path: `${each.workflow}/MISTAKE_LEDGER.md` }));
  const app = await openApp({ files: Object.fromEntries(cases.map(({ path, bytes }) => [path, bytes])) });
  app.makeReadOnly('Locked/MISTAKE_LEDGER.md');
  await logInto(app, 'Locked');

  for (const { workflow, path, bytes, cause } of cases) {
    await fill(app.page, { workflow });
    await record(app.page, STORY);
    await expect.poll(() => formError(app.page), { timeout: 10_000 }).toContain(path);
    expect(await formError(app.page)).toContain(cause);
    expect(readFileSync(join(app.root, path))).toEqual(bytes);
  }
});
