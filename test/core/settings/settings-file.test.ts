import { expect, test } from 'vitest';
import { isLessonPath } from '../../../src/core/lessons/catalog/lesson-files.ts';
import { usableSettings } from '../../../src/core/lessons/catalog/usable-settings.ts';
import { readSettingsFile } from '../../../src/core/settings/settings-file.ts';

const read = (text: string) => usableSettings([readSettingsFile('data.json', Buffer.from(text))], {}, null);

test.each([
  '{"ledgerFile":"New.md","formerNames":{"ledgerFile":["Old.md","Oops.md"]},}',
  '{"formerNames":{"ledgerFile":["Oops.md"]},}',
  "{'ledgerFile':'Oops.md','addAsDraft':true}",
  '{“ledgerFile”: “Oops.md”}',
  '{ledgerFile: Oops.md, addAsDraft: true}',
  '{"ledgerFile" "Oops.md"}',
  '{"ledgerFile":"Oops.md,"addAsDraft":true}',
  '{\r\n  "ledgerFile": "\\u004fops.md" // ours\r\n',
  '{"ledgerFile":"Oops.md","ledgerFile":"New.md"}',
  '{\n<<<<<<< HEAD\n"ledgerFile": "New.md"\n=======\n"ledgerFile": "Oops.md"\n>>>>>>> b\n}',
  "{'lessonFiles': ['Notes.md', 'Oops.md']}",
])('%j is in doubt, and still names the ledger', (text) => {
  const { settings, doubt } = read(text);
  expect([isLessonPath(settings, 'News/Oops.md'), doubt]).toEqual([
    true,
    expect.stringContaining('data.json'),
  ]);
});

test.each([
  `{"ignoredPaths": ["Dana's, old [2]", "**/x"], "jobs": [{"name": "News"}], "logsFolder": "My logs",}`,
  `{'ignoredPaths': ['Dana's, old [2]','**/x'], 'jobs': [{'name': 'News'}], 'logsFolder': 'My logs'}`,
])('%j still says what is ignored, and no more', (text) => {
  expect(read(text).settings).toMatchObject({
    ignoredPaths: ["Dana's, old [2]", '**/x'],
    logsFolder: 'My logs',
  });
});
