import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fill, formClosed, openLogForm, record, runOn, STORY, submit } from '../lessons/form-fixtures.ts';
import { cliFor } from './built-cli.ts';

const COMMAND = 'mailer send --skip-preview';

test('a mistake that is logged and guarded is blocked in its workflow alone, until it is retired', async () => {
  const app = await openLogForm();
  const { page } = app;
  const cli = cliFor(app.root);
  const hook = (folder: string, command = COMMAND) => {
    const cwd = join(app.root, folder);
    const event = { hook_event_name: 'PreToolUse', cwd, tool_name: 'Bash', tool_input: { command } };
    return cli(['hook', 'claude-code'], { cwd, input: JSON.stringify(event) });
  };
  const passed = { exit: 0, stdout: '', stderr: '' };

  await record(page, STORY);
  await formClosed(page);
  expect(hook('Newsletter')).toEqual(passed);

  await runOn(app, 'Add guard', 'Preview text');
  await fill(page, { pattern: '--skip-preview', stops: COMMAND, allows: 'mailer send' });
  await submit(page);
  await formClosed(page);
  const { exit, stderr } = hook('Newsletter');
  expect(exit).toBe(2);
  for (const said of [STORY.title, STORY.cause, STORY.fix]) expect(stderr).toContain(said);
  expect(hook('Newsletter', 'mailer send')).toEqual(passed);
  expect(hook('Research')).toEqual(passed);

  await runOn(app, 'Retire lesson', 'Preview text');
  await fill(page, { reason: 'The template fills it now' });
  await submit(page);
  await formClosed(page);
  expect(hook('Newsletter')).toEqual(passed);
});
