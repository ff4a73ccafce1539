// What every row of the two tables has to keep. A new format or field is tested here without being named.
import { expect, test } from 'vitest';
import { loadCatalog } from '../../../src/core/lessons/catalog/catalog.ts';
import { fileRule } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { addLesson } from '../../../src/core/lessons/changes/add.ts';
import { editableFields, editLesson } from '../../../src/core/lessons/changes/edit-fields.ts';
import { restoreLesson, retireLesson } from '../../../src/core/lessons/changes/retire.ts';
import { keyOfLabel } from '../../../src/core/lessons/entries/labels.ts';
import { FIELD_KEYS, FIELDS, TEXT_KEYS } from '../../../src/core/lessons/fields.ts';
import { fileRules } from '../../../src/core/lessons/formats/file-names.ts';
import { FORMATS, KINDS } from '../../../src/core/lessons/formats/index.ts';
import { lessonJson } from '../../../src/core/lessons/json.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { SEVEN_FIELDS } from '../../support/lessons.ts';
import { makeVault } from '../../support/vault.ts';

test('no two formats or kinds have the same name', () => {
  for (const names of [FORMATS.map(({ name }) => name), KINDS.map(({ id }) => id)])
    expect(names).toEqual([...new Set(names)]);
});

test('every file rule names a format, and every format but a table, a whole note and a skill has one', () => {
  const named = fileRules(DEFAULT_SETTINGS).map(({ format }) => format);
  expect(new Set([...named, 'table', 'note', 'skill'])).toEqual(new Set(FORMATS.map(({ name }) => name)));
});

test.each(FORMATS)('the format $name is not hidden by one that stands before it', (format) => {
  const isClaimed = ({ names, folder = '' }) =>
    names.some((name) =>
      ['News', 'Fleet'].some((workflow) => {
        const path = [workflow, folder, typeof name === 'string' ? name : 'LESSONS.md']
          .filter(Boolean)
          .join('/');
        return fileRule(DEFAULT_SETTINGS, path)?.format === format.name;
      }),
    );
  // Formats may share a file such as MEMORY.md, in which each reads its own section.
  const own = fileRules(DEFAULT_SETTINGS).filter(
    (rule) => rule.format === format.name && rule.role !== 'memory',
  );
  expect(own.filter((rule) => !isClaimed(rule))).toEqual([]);
});

test.each(KINDS)('a $name is recorded in its own format, found, retired and restored', async (kind) => {
  const { vault, read } = makeVault();
  const added = await addLesson(vault, { workflow: 'News', kind: kind.id, values: SEVEN_FIELDS });
  const written = read(added.file);
  const catalog = await loadCatalog(vault);
  expect(catalog.lessons).toMatchObject([{ format: kind.format.name, workflow: 'News', status: 'active' }]);

  const retired = await retireLesson(vault, catalog, added, 'Old');
  expect(retired).toMatchObject({ id: added.id, status: 'retired', retired: { note: 'Old' } });
  await restoreLesson(vault, await loadCatalog(vault), retired);
  expect(read(added.file)).toBe(written);
});

test.each(FIELD_KEYS)('no other field has a label of the field %s', (key) => {
  const labels = FIELDS[key].labels.split('|');
  expect(labels.filter((label) => keyOfLabel(label) !== key)).toEqual([]);
});

test.each(TEXT_KEYS)('the field %s is written, offered for editing, edited and printed', async (key) => {
  const { vault } = makeVault();
  const added = await addLesson(vault, { workflow: 'News', values: { ...SEVEN_FIELDS, [key]: 'Before.' } });
  expect(lessonJson(added)[key]).toBe('Before.');
  expect(editableFields(added).map((field) => field.key)).toContain(key);
  await editLesson(vault, added, { [key]: 'After.' });
  expect((await loadCatalog(vault)).lessons[0][key]).toBe('After.');
});
